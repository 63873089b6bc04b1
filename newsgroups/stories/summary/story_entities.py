"""Who a story is about, from the mentions in its articles."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from entities.readings import Evidence, Kind, Name
from entities.salience.companies import agreed_type, salient_companies

MAX_COMPANIES = 4
MIN_SHARE_OF_ARTICLES = 0.3
MAIN_NAME = 0.3
"""The least salience of a name that matters to an article."""


@dataclass(frozen=True)
class Appearance:
    """A mention, with what the archive knows of its entity."""

    entity: int
    entity_name: str
    entity_type: Kind
    type_is_fixed: bool
    name: Name


@dataclass(frozen=True)
class StoryEntity:
    """An entity, with its type and salience in one story."""

    entity: int
    name: str
    type: Kind
    salience: float
    """The mean over the story's articles, counting 0 where it is absent."""
    articles: int


def ranked_entities(articles: Sequence[Sequence[Appearance]]) -> list[StoryEntity]:
    """Most salient first."""
    saliences: defaultdict[int, list[float]] = defaultdict(list)
    known = {}
    for appearances in articles:
        for appearance in {appearance.entity: appearance for appearance in reversed(appearances)}.values():
            saliences[appearance.entity].append(appearance.name.salience)
            known[appearance.entity] = appearance.entity_name, appearance.entity_type
    found = [StoryEntity(pk, *known[pk], sum(seen) / len(articles), len(seen)) for pk, seen in saliences.items()]
    return sorted(found, key=lambda part: (-part.salience, part.name))


def clear_entities(articles: Sequence[Sequence[Appearance]]) -> list[StoryEntity]:
    """Without the lesser names of no clear kind, which are mostly jargon and adjectives: "Book Value", "British"."""
    clear = {seen.entity for appearances in articles for seen in appearances if _is_clear(seen)}
    return [part for part in ranked_entities(articles) if part.entity in clear]


def _is_clear(seen: Appearance) -> bool:
    kind = seen.entity_type
    is_vague = kind == Kind.OTHER or (kind == Kind.ORGANISATION and seen.name.evidence == Evidence.GUESSED)
    return not is_vague or seen.type_is_fixed or seen.name.salience >= MAIN_NAME


def article_companies(appearances: Sequence[Appearance]) -> list[Appearance]:
    """An article's salient companies."""
    candidates = [
        (seen.name, seen.entity_type if seen.type_is_fixed else agreed_type(seen.name, seen.entity_type))
        for seen in appearances
    ]
    return list({appearances[at].entity: appearances[at] for at in salient_companies(candidates)}.values())


def story_companies(articles: Sequence[Sequence[Appearance]]) -> list[int]:
    """The entities that a fair share of the articles are mainly about, most salient first.

    A name that only one of three articles has at all is mostly that outlet's own angle, or a misreading.
    """
    naming = Counter(entity for appearances in articles for entity in {seen.entity for seen in appearances})
    votes: Counter[int] = Counter()
    salience: defaultdict[int, float] = defaultdict(float)
    for appearances in articles:
        for company in article_companies(appearances):
            votes[company.entity] += 1
            salience[company.entity] += company.name.salience
    kept = [
        entity
        for entity, count in votes.items()
        if count >= MIN_SHARE_OF_ARTICLES * len(articles) and (naming[entity] > 1 or len(articles) < 3)
    ]
    return sorted(kept, key=lambda entity: (-salience[entity], entity))[:MAX_COMPANIES]
