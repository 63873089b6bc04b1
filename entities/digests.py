"""Digests: diaries and round-ups of unrelated stories. One joins no story, so doubt counts against it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from entities.focus import MARKET_REPORT, Candidate
from entities.readings import Evidence, Kind, Span

ANNOUNCED = re.compile(
    r"\b(?:press digest|news digest|(?:morning|evening|daily|weekend) (?:news )?(?:briefing|call|digest)(?! [a-z])|"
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
    actors = [candidate for candidate in candidates if _is_actor(candidate)]
    if MARKET_REPORT.search(sentences[0]) or any(c.opening[0] == 0 and _is_subject(c) for c in candidates):
        return False
    parts = segments(map(_reach, (c for c in candidates if c.kind != Kind.OTHER and c.opening[0])))
    openings = {c.opening[0] for c in actors if c.opening[1] < 40}
    starts = [start for start, _ in parts if start in openings]
    lengths = [after - before for before, after in pairwise([1, *starts, len(sentences)])]
    return len(starts) >= FEWEST_ITEMS and max(lengths) <= LONGEST_ITEM * len(sentences)


def _is_actor(candidate: Candidate) -> bool:
    is_body = candidate.kind in (Kind.COMPANY, Kind.ORGANISATION, Kind.PLACE)
    return is_body and (candidate.evidence > Evidence.GUESSED or candidate.kind == Kind.COMPANY)


def _is_subject(candidate: Candidate) -> bool:
    """Whether a name in the headline is one that the text could be about."""
    return candidate.kind != Kind.OTHER or len(candidate.referent.mentions) > 2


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
