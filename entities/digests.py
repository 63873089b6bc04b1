"""Digests: diaries and round-ups of unrelated stories. One joins no story, so doubt counts against it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from entities.focus import MARKET_REPORT, Candidate
from entities.kinds import WIRES_AND_VENUES
from entities.readings import Evidence, Kind, Span

ANNOUNCED = re.compile(
    r"\b(?:press digest|news digest|(?:morning|evening|daily|weekend) (?:news )?(?:briefing|call|digest)(?! [a-z]|:)|"
    r"deals of the day|factors to watch|stocks to watch|news (?:summary|roundup|round-up|in brief|highlights)|"
    r"stocks making the biggest moves|(?:top|most important) stories|what the papers say|"
    r"things (?:you need )?to know (?:today|before the (?:\w+ )*(?:bell|opens)|for \w+day|this morning))\b|"
    r"^(?:diary|highlights) ?[-:]",
    re.IGNORECASE,
)
FEWEST_ITEMS = 4
LONGEST_ITEM = 0.4


def is_digest(sentences: list[str], candidates: list[Candidate]) -> bool:
    """By its headline, or because it falls into several items that share no name, each opened by a new actor."""
    if not sentences or ANNOUNCED.search(sentences[0]):
        return bool(sentences)
    names = [candidate for candidate in candidates if _binds(candidate)]
    if MARKET_REPORT.search(sentences[0]) or any(c.opening[0] == 0 and c.kind != Kind.OTHER for c in candidates):
        return False
    parts = segments(_reach(candidate) for candidate in names if candidate.opening[0])
    openings = {c.opening[0] for c in candidates if _is_actor(c) and c.opening[1] < 40}
    starts = [start for start, _ in parts if start in openings]
    lengths = [after - before for before, after in pairwise([1, *starts, len(sentences)])]
    return len(starts) >= FEWEST_ITEMS and max(lengths) <= LONGEST_ITEM * len(sentences)


def _is_actor(candidate: Candidate) -> bool:
    is_body = candidate.kind in (Kind.COMPANY, Kind.ORGANISATION, Kind.PLACE)
    return is_body and (candidate.evidence > Evidence.GUESSED or candidate.kind == Kind.COMPANY)


def _binds(candidate: Candidate) -> bool:
    """Unrelated items often share a country or a news agency, but the place that the lead names sets the scene."""
    if candidate.kind in (Kind.PLACE, Kind.OTHER):
        return candidate.opening[0] == 1 and len(candidate.referent.mentions) > 2
    return candidate.referent.key not in WIRES_AND_VENUES


def _reach(candidate: Candidate) -> Span:
    mentions = candidate.referent.mentions
    return mentions[0].sentence, mentions[-1].sentence


def segments(reaches: Iterable[Span]) -> list[Span]:
    """The finest split into runs of sentences that share no name, from each name's first and last sentence."""
    runs: list[Span] = []
    for first, last in sorted(reaches):
        if runs and first <= runs[-1][1]:
            runs[-1] = runs[-1][0], max(last, runs[-1][1])
        else:
            runs.append((first, last))
    return runs
