"""Ranks the run-up from stored findings and the analyst's choices. No model runs, so a page can do it at once."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from newsgroups.events.findings import Earlier, Findings, Involved, Part, is_passing, total
from newsgroups.stories.summary.stored_profiles import stored_gists

TICKED_AT_FIRST = 10
LANGUAGE, ENTITIES, CHOICE, VERDICT = 3.0, 0.2, 0.5, 1.0
LIKELY_FROM = 0.85
ALIKE_FROM = 0.5
"""The cosine above which a verdict on one article changes the score of another."""


@dataclass(frozen=True)
class Feedback:
    ticks: Mapping[str, bool] = field(default_factory=dict)
    """By entity name."""
    verdicts: Mapping[int, bool] = field(default_factory=dict)
    """By article: whether it was accepted."""
    stories: Mapping[int, bool] = field(default_factory=dict)
    """By story: whether it was added to the event's own, or dropped."""

    def ticked(self, entities: Sequence[Involved]) -> dict[str, float]:
        """The entities in use, each with a weight that falls with its rank."""
        return {
            one["name"]: 1 / math.sqrt(rank)
            for rank, one in enumerate(entities, 1)
            if self.ticks.get(one["name"], rank <= TICKED_AT_FIRST and not is_passing(one))
        }


@dataclass(frozen=True)
class Ranked:
    earlier: Earlier
    parts: list[Part]

    @property
    def score(self) -> float:
        return total(self.parts)

    @property
    def is_likely(self) -> bool:
        """Two takeovers are worded alike, so the article must also name someone who is in the event."""
        return self.score >= LIKELY_FROM and bool(self.earlier["entities"])


def ranked_run_up(findings: Findings, feedback: Feedback) -> list[Ranked]:
    weights, pulls = feedback.ticked(findings["entities"]), verdict_parts(findings["earlier"], feedback.verdicts)
    ranked = [
        Ranked(one, [*evidence(one, weights), *tick_parts(one, feedback.ticks), *pulls.get(one["article"], [])])
        for one in findings["earlier"]
    ]
    return sorted(ranked, key=lambda one: -one.score)


def evidence(one: Earlier, weights: Mapping[str, float]) -> list[Part]:
    """Entities weigh least: sharing its actors does not make an article part of an event."""
    shared = [name for name in weights if name in one["entities"]]
    overlap = sum(weights[name] * math.sqrt(one["entities"][name]) for name in shared) / (sum(weights.values()) or 1)
    return [
        Part(name="Meaning", detail="how like the event’s reports its opening is", points=one["meaning"]),
        Part(name="Language", detail=", ".join(one["words"]) or "no shared words", points=LANGUAGE * one["language"]),
        Part(name="Entities", detail=", ".join(shared) or "none of those ticked", points=ENTITIES * overlap),
    ]


def tick_parts(one: Earlier, ticks: Mapping[str, bool]) -> list[Part]:
    parts = []
    for name in sorted(ticks.keys() & one["entities"].keys()):
        label, sign = ("You ticked", 1) if ticks[name] else ("You unticked", -1)
        parts.append(Part(name=label, detail=name, points=sign * CHOICE * math.sqrt(one["entities"][name])))
    return parts


def verdict_parts(candidates: Sequence[Earlier], verdicts: Mapping[int, bool]) -> dict[int, list[Part]]:
    """Raises an article's score by its likeness to an accepted article, and lowers it by that to a rejected one."""
    if not verdicts:
        return {}
    gists = dict(zip(*stored_gists({*verdicts, *(one["article"] for one in candidates)}), strict=True))
    parts: dict[int, list[Part]] = {pk: [] for pk in gists}
    for is_accepted, word, sign in ((True, "accepted", 1), (False, "rejected", -1)):
        judged = [gists[pk] for pk in gists if verdicts.get(pk) is is_accepted]
        for pk, gist in gists.items():
            if (likeness := max((float(gist @ other) for other in judged), default=0)) > ALIKE_FROM:
                points = sign * VERDICT * (likeness - ALIKE_FROM)
                parts[pk].append(Part(name="Your verdicts", detail=f"like a story that you {word}", points=points))
    return parts
