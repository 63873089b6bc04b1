"""Ranks the entities of an event from the archive's articles."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from entities.readings import Kind
from newsgroups.events.background import Background
from newsgroups.events.findings import Involved, Part, Quote, total
from newsgroups.events.quoting import Quoter, first_quotes
from newsgroups.events.reports import Report
from newsgroups.stories.cast import majority_types

MOST_ENTITIES = 100


def involved_in(reports: Sequence[Report], language: Mapping[str, float], background: Background) -> list[Involved]:
    """By salience, scaled down for what is named in all sorts of news. `reports` holds no reprints."""
    cast, weights = Cast(reports), story_weights(reports)
    saliences = {pk: sum(weights[one] * one.saliences[pk] for one in naming) for pk, naming in cast.naming.items()}
    likely = sorted(saliences, key=lambda pk: -saliences[pk])[: 2 * MOST_ENTITIES]
    everywhere, parts = background.articles_naming(likely), {}
    for pk in likely:
        naming = cast.naming[pk]
        others, stories = max(0, everywhere.get(pk, 0) - len(naming)), len({report.story for report in naming})
        named = f"named in {len(naming):,} of {len(reports):,} articles, in {stories:,} of the stories"
        common = f"also in {others:,} of the {background.size:,} articles of that time"
        parts[pk] = [
            Part(name="Salience", detail=named, points=saliences[pk]),
            Part(name="Distinctiveness", detail=common, points=saliences[pk] * (background.rarity(others) - 1)),
        ]
    quoter, best = Quoter(language), sorted(likely, key=lambda pk: -total(parts[pk]))[:MOST_ENTITIES]
    return [cast.involved(pk, parts[pk], quoter.explain(pk, cast.naming[pk])) for pk in best]


def most_named(reports: Sequence[Report]) -> list[Involved]:
    """The `news` baseline, after Stics: the entities that the most matching articles name."""
    cast, found = Cast(reports), []
    for pk, naming in sorted(cast.naming.items(), key=lambda pair: -len(pair[1]))[:MOST_ENTITIES]:
        part = Part(name="Articles", detail=f"named in {len(naming):,} of {len(reports):,}", points=len(naming))
        found.append(cast.involved(pk, [part], first_quotes(pk, naming)))
    return found


def story_weights(reports: Sequence[Report]) -> dict[Report, float]:
    """They sum to 1. A story counts as the root of its size, so that one much-repeated turn does not drown the rest."""
    sizes = Counter(report.story for report in reports)
    whole = sum(map(math.sqrt, sizes.values()))
    return {report: 1 / math.sqrt(sizes[report.story]) / whole for report in reports}


class Cast:
    def __init__(self, reports: Sequence[Report]) -> None:
        self.types: dict[int, Kind] = majority_types(report.appearances for report in reports)
        self.names = {seen.entity: seen.entity_name for report in reports for seen in report.appearances}
        self.naming: defaultdict[int, list[Report]] = defaultdict(list)
        for report in reports:
            for pk in report.saliences:
                self.naming[pk].append(report)

    def involved(self, pk: int, parts: list[Part], quotes: list[Quote]) -> Involved:
        return Involved(
            name=self.names[pk],
            type=self.types[pk].value,
            score=total(parts),
            parts=parts,
            quotes=quotes,
            is_introduction=False,
            entity=pk,
            wiki_url="",
        )
