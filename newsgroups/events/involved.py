"""Ranks the entities of an event from the archive's articles."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from entities.places import NATIONALITIES
from entities.readings import Kind
from newsgroups.events.background import Background
from newsgroups.events.findings import Involved, Part, Quote, total
from newsgroups.events.quoting import Quoter, first_quotes
from newsgroups.events.reports import Report, centre
from newsgroups.stories.cast import majority_types

MOST_ENTITIES = 100
FULL_LENGTH = 6
"""In sentences."""


def involved_in(reports: Sequence[Report], language: Mapping[str, float], background: Background) -> list[Involved]:
    """By salience, scaled down for what few of them name, or all sorts of news. `reports` holds no reprints."""
    cast, weights = Cast(reports), story_weights(reports)
    saliences = {pk: sum(weights[one] * one.saliences[pk] for one in naming) for pk, naming in cast.naming.items()}
    likely = sorted(filter(cast.is_actor, saliences), key=lambda pk: -saliences[pk])[: 2 * MOST_ENTITIES]
    everywhere = background.articles_naming(likely)
    parts = {
        pk: score(saliences[pk], len(cast.naming[pk]), len(reports), everywhere.get(pk, 0), background) for pk in likely
    }
    quoter, best = Quoter(language), sorted(likely, key=lambda pk: -total(parts[pk]))[:MOST_ENTITIES]
    return [cast.involved(pk, parts[pk], quoter.explain(pk, cast.naming[pk])) for pk in best]


def score(salience: float, naming: int, articles: int, everywhere: int, background: Background) -> list[Part]:
    """Salience × corroboration × distinctiveness, with each factor shown as the points that it costs."""
    others = max(0, everywhere - naming)
    corroborated = salience * (1 - 0.6**naming)
    common = f"also in {others:,} of the {background.size:,} articles of that time"
    return [
        Part(name="Salience", detail="its mean over the event’s stories", points=salience),
        Part(
            name="Corroboration", detail=f"named in {naming:,} of {articles:,} articles", points=corroborated - salience
        ),
        Part(name="Distinctiveness", detail=common, points=corroborated * (math.sqrt(background.rarity(others)) - 1)),
    ]


def most_named(reports: Sequence[Report]) -> list[Involved]:
    """The `news` baseline, after Stics: the entities that the most matching articles name."""
    cast, found = Cast(reports), []
    for pk, naming in sorted(cast.naming.items(), key=lambda pair: -len(pair[1]))[:MOST_ENTITIES]:
        part = Part(name="Articles", detail=f"named in {len(naming):,} of {len(reports):,}", points=len(naming))
        found.append(cast.involved(pk, [part], first_quotes(pk, naming)))
    return found


def story_weights(reports: Sequence[Report]) -> dict[Report, float]:
    """They sum to 1. A story counts as the root of its size, so that one much-repeated turn does not drown the rest.

    An article at the edge of the event counts for less, and so does a teaser, in which every name is salient.
    """
    sizes, gist = Counter(report.story for report in reports), centre(dict.fromkeys(reports, 1.0))
    weights = {
        one: float(one.gist @ gist) ** 2 * min(1, len(one.spans) / FULL_LENGTH) / math.sqrt(sizes[one.story])
        for one in reports
    }
    whole = sum(weights.values()) or 1
    return {report: weight / whole for report, weight in weights.items()}


class Cast:
    def __init__(self, reports: Sequence[Report]) -> None:
        self.types: dict[int, Kind] = majority_types(report.appearances for report in reports)
        self.names = {seen.entity: seen.entity_name for report in reports for seen in report.appearances}
        self.naming: defaultdict[int, list[Report]] = defaultdict(list)
        for report in reports:
            for pk in report.saliences:
                self.naming[pk].append(report)

    def is_actor(self, pk: int) -> bool:
        """Not an adjective: "British", or "Republican" beside the Republicans."""
        name = self.names[pk]
        is_adjective = {
            name.lower(),
            name.lower().removesuffix("s"),
        } & NATIONALITIES or f"{name}s" in self.names.values()
        return self.types[pk] != Kind.OTHER or not is_adjective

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
