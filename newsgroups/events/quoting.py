"""Chooses the archive's sentences that say how an entity was involved."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice

from entities.wikipedia.snippets import ENDS_A_SENTENCE, LENGTH
from newsgroups.events.findings import Quote
from newsgroups.events.reports import Report

Place = tuple[Report, int]
MOST_ARTICLES = 25
MOST_SHARED = 0.45
NEARLY_AS_GOOD = 0.7
LEANS_ON_CONTEXT = re.compile(
    r"""["“‘'(]|(?:He|She|They|It|His|Her|Its|Their|This|These|That|Those|But|And|However)\b"""
)


class Quoter:
    """It remembers what it has quoted, so that the entities of one list are not all given the same sentence."""

    def __init__(self, language: Mapping[str, float]) -> None:
        self.language = language
        self.said: list[Set[str]] = []

    def explain(self, entity: int, reports: Sequence[Report]) -> list[Quote]:
        """The best few that do not repeat one another, in time order."""
        telling = sorted(reports, key=lambda report: -report.saliences[entity])[:MOST_ARTICLES]
        merits = {place: self.merit(entity, *place) for place in places_naming(entity, telling)}
        chosen: dict[Place, Set[str]] = {}
        for report, number in sorted(merits, key=lambda place: -merits[place]):
            if len(chosen) == LENGTH or merits[report, number] < NEARLY_AS_GOOD * max(merits.values()):
                break
            if not any(repeats(report.sentence_stems[number].keys(), other) for other in chosen.values()):
                chosen[report, number] = report.sentence_stems[number].keys()
        self.said += chosen.values()
        in_order = sorted(chosen, key=lambda place: (place[0].article.shown_at, place[1]))
        return [report.quote(number, [entity]) for report, number in in_order]

    def merit(self, entity: int, report: Report, number: int) -> float:
        """In the event's language, readable alone, with the entity near its front, and not quoted already."""
        start, found = report.mentions(number, [entity])[0][0], report.sentence_stems[number].keys()
        is_said = any(repeats(found, other) for other in self.said[-30:])
        return passage_merit(report, number, self.language) * (1 + 40 / (40 + start)) * (0.6 if is_said else 1)


def passage_merit(report: Report, number: int, language: Mapping[str, float]) -> float:
    text, found = report.sentences[number], report.sentence_stems[number]
    on_topic = (0.01 + sum(language.get(stem, 0) for stem in found)) / math.sqrt(10 + len(found))
    faults = [LEANS_ON_CONTEXT.match(text), not ENDS_A_SENTENCE.search(text), not 50 <= len(text) <= 360, not number]
    return on_topic * 0.5 ** sum(map(bool, faults))


def repeats(first: Set[str], second: Set[str]) -> bool:
    return len(first & second) >= MOST_SHARED * min(len(first), len(second))


def places_naming(entity: int, reports: Sequence[Report]) -> Iterator[Place]:
    for report in reports:
        starts = [start for seen in report.appearances if seen.entity == entity for start, _ in seen.name.spans]
        for number, (first, last) in enumerate(report.spans):
            if any(first <= start < last for start in starts) and report.mentions(number, [entity]):
                yield report, number


def first_quotes(entity: int, reports: Sequence[Report]) -> list[Quote]:
    """As the paper chooses them from a page."""
    in_text = (report.quote(number, [entity]) for report, number in places_naming(entity, reports) if number)
    return list(islice(in_text, LENGTH))
