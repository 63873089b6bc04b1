"""How likely an article is to continue the matter of an earlier one. training/threads.py fits the weights."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from entities.facts.labels import NewsType
from entities.readings import Kind, Reading
from entities.text.genres import Genre, genre_of
from entities.text.name_keys import name_key
from entities.text.words import topic_words
from newsgroups.grouping.network import Network
from newsgroups.grouping.overlap import Columns
from newsgroups.grouping.profiles import RARITY, ROLE, Role, field, keys
from newsgroups.stories.summary.story_entities import MAIN_NAME

WEIGHTS = Path(__file__).with_name("link_weights.json")
THRESHOLD = 0.8
OPENING = 3
"""Sentences of the body."""
SHARE_WORDS = topic_words("stock shares price investors NYSE Nasdaq")
"""Headlines about a share have these in common whatever their subject."""
FAMILIES = {
    "routine": (NewsType.RATING, NewsType.NOTICE),
    "opinion": (NewsType.OPINION,),
    "markets": (NewsType.MARKETS,),
    "results": (NewsType.RESULTS,),
    "saga": (NewsType.DEAL, NewsType.LEGAL, NewsType.DISTRESS),
    "public": (NewsType.ECONOMY, NewsType.GENERAL),
}
REACHES = {"headlines": 0, "openings": 40}
"""In terms of the body."""
ROLES = {"words": (Role.WORD,), "places": (Role.PLACE,), "names": (Role.OTHER_NAME, Role.PERSON, Role.ORGANISATION)}

Features = dict[str, float]


class Term(NamedTuple):
    rarity: float
    """From 0 to 1."""
    role: int
    position: int

    @property
    def is_headline_name(self) -> bool:
        return self.position == 0 and Role.OTHER_NAME <= self.role <= Role.COMPANY


@dataclass(frozen=True)
class Outline:
    """What is compared of an article."""

    headline: frozenset[str]
    opening: frozenset[str]
    """The stems of the headline, and of it and the first sentences, without those of its main company."""
    names: dict[str, float]
    """The salience of each name, by its key."""
    companies: frozenset[str]
    """The stems of the companies that it is about."""
    actors: frozenset[str]
    """The stems of its main names other than places."""
    people: frozenset[str]
    amounts: set[float]
    types: dict[NewsType, float]
    teaser: float
    importance: float
    is_about_shares: bool
    is_bare: bool
    is_announcement: bool
    terms: dict[int, Term]
    """Those of its profile, by key."""


def outline(reading: Reading, profile: Any) -> Outline:
    terms, positions = (profile[name][profile["terms"] > 0] for name in ("terms", "positions"))
    described = map(Term, (field(terms, RARITY) / 7).tolist(), field(terms, ROLE).tolist(), positions.tolist())
    facts, main = reading.facts, [name for name in reading.names if name.salience >= MAIN_NAME]
    companies = [topic_words(name_key(name.name)) for name in main if name.type == Kind.COMPANY and name.focus >= 0.5]
    own, headline = companies[0] if companies else frozenset(), topic_words(reading.headline, reading.language)
    return Outline(
        headline=headline - own - SHARE_WORDS,
        opening=topic_words(" ".join([reading.headline, *reading.body[:OPENING]]), reading.language)
        - own
        - SHARE_WORDS,
        names={name.company or name_key(name.name): name.salience for name in reversed(reading.names)},
        companies=frozenset().union(*companies),
        actors=frozenset().union(*(topic_words(name_key(name.name)) for name in main if name.type != Kind.PLACE)),
        people=frozenset(name.company or name_key(name.name) for name in main if name.type == Kind.PERSON),
        amounts={amount.value for amount in facts.amounts if amount.currency} if facts else set(),
        types=dict(zip(NewsType, facts.type_scores, strict=True)) if facts else {NewsType.GENERAL: 1},
        teaser=facts.teaser if facts else 0,
        importance=facts.importance if facts else 1,
        is_about_shares=bool(headline & SHARE_WORDS),
        is_bare=not reading.body,
        is_announcement=genre_of(reading.text, reading.headline) != Genre.REPORT,
        terms=dict(zip(keys(terms).tolist(), described, strict=True)),
    )


def overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / math.sqrt(len(ours) * len(theirs) or 1)


def features(ours: Outline, theirs: Outline, similarity: float, gap: timedelta) -> Features:
    """`similarity` is the cosine of their gists."""
    shared = sorted((min(ours.names[key], theirs.names[key]) for key in ours.names.keys() & theirs.names), reverse=True)
    both_companies = bool(ours.companies and theirs.companies)
    found = {
        "similarity": 5 * (similarity - 0.6),
        "headlines": 3 * overlap(ours.headline, theirs.headline),
        "openings": 3 * overlap(ours.opening, theirs.opening),
        "headline in opening": 3 * overlap(ours.headline, theirs.opening) + 3 * overlap(ours.opening, theirs.headline),
        "same person": not ours.people.isdisjoint(theirs.people),
        "first name": sum(shared[:1]),
        "second name": 2 * sum(shared[1:2]),
        "further names": math.log1p(len(shared[2:])),
        "actors": overlap(ours.actors, theirs.actors),
        "same companies": overlap(ours.companies, theirs.companies),
        "other companies": both_companies and ours.companies.isdisjoint(theirs.companies),
        "no company": not ours.companies and not theirs.companies,
        "one company": bool(ours.companies) != bool(theirs.companies),
        "same amount": bool(ours.amounts & theirs.amounts),
        "same type": sum(score * theirs.types.get(kind, 0) for kind, score in ours.types.items()),
        "teaser": max(ours.teaser, theirs.teaser),
        "importance": min(ours.importance, theirs.importance),
        "either about shares": ours.is_about_shares or theirs.is_about_shares,
        "both about shares": ours.is_about_shares and theirs.is_about_shares,
        "bare": ours.is_bare or theirs.is_bare,
        "announcements": ours.is_announcement and theirs.is_announcement,
        "days": math.log1p(abs(gap) / timedelta(days=1)),
    }
    for family, kinds in FAMILIES.items():
        one, other = (sum(each.types.get(kind, 0) for kind in kinds) for each in (ours, theirs))
        found |= {f"either {family}": max(one, other), f"both {family}": min(one, other)}
    return {name: float(value) for name, value in found.items()} | rare_terms(ours, theirs)


def rare_terms(ours: Outline, theirs: Outline) -> Features:
    """A rare name, such as that of a ship, ties two stories more than a well-known one does."""
    found = {}
    for part, reach in REACHES.items():
        shared = [
            term
            for key, term in ours.terms.items()
            if key in theirs.terms and max(term.position, theirs.terms[key].position) <= reach
        ]
        for name, roles in ROLES.items():
            found[f"rare {name} in {part}"] = math.log1p(sum(term.rarity**2 for term in shared if term.role in roles))
    own = (
        sum(term.rarity for key, term in one.terms.items() if term.is_headline_name and key not in other.terms)
        for one, other in ((ours, theirs), (theirs, ours))
    )
    return found | dict(zip(("least own names", "most own names"), sorted(map(math.sqrt, own)), strict=True))


def as_columns(pairs: Sequence[Features]) -> Columns:
    return {name: np.array([each[name] for each in pairs], np.float32) for name in pairs[0]}


@cache
def network() -> Network:
    return Network.from_data(json.loads(WEIGHTS.read_text()))


def probabilities(pairs: Sequence[Features]) -> list[float]:
    return network().probability(as_columns(pairs)).tolist() if pairs else []
