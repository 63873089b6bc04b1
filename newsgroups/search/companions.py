"""The entities that appear with an entity, each with a sentence that names both."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q

from entities.models import Entity
from entities.readings import Span
from newsgroups.archive.models import Mention
from newsgroups.base.lookups import checked
from newsgroups.search.names import shown_entities
from newsgroups.search.snippets import Snippet, snippets

SAMPLE = 200
ARTICLES_TRIED = 8
SENTENCES_TRIED = 2


@dataclass(frozen=True)
class Companion:
    entity: Entity
    stories: int
    snippet: Snippet


def companions(entity: Entity, stories: Mapping[int, int], limit: int = 10) -> list[Companion]:
    """From the first SAMPLE of some articles, given with their stories. The closest first."""
    saliences: defaultdict[int, dict[int, float]] = defaultdict(dict)
    mentions = Mention.objects.filter(article__in=list(stories)[:SAMPLE])
    for other, article, salience in mentions.values_list("entity", "article", "salience"):
        saliences[other][article] = salience
    saliences.pop(entity.pk, None)
    ranked = closest(saliences, stories)[: 2 * limit]
    tried = {other.pk: strongest(saliences[other.pk])[:ARTICLES_TRIED] for other in ranked}
    quotes = shared_sentences(entity.pk, tried)
    found = [other for other in ranked if other.pk in quotes][:limit]
    return [Companion(other, len({stories[pk] for pk in saliences[other.pk]}), quotes[other.pk]) for other in found]


def strongest(weights: Mapping[int, float]) -> list[int]:
    return sorted(weights, key=lambda pk: (-weights[pk], -pk))


def closest(saliences: Mapping[int, Mapping[int, float]], stories: Mapping[int, int]) -> list[Entity]:
    """Each story counts once, and a name that is all over the news, such as a large country's, counts for less."""
    weights = {}
    for other, by_article in saliences.items():
        weights[other] = sum(
            {stories[pk]: by_article[pk] for pk in sorted(by_article, key=by_article.__getitem__)}.values()
        )
    known = shown_entities().in_bulk(strongest(weights)[:100])
    scores = {
        pk: weights[pk] * recurrence(saliences[pk], stories) / math.log2(4 + other.seen / len(saliences[pk]))
        for pk, other in known.items()
    }
    return [known[pk] for pk in strongest(scores)]


def recurrence(articles: Iterable[int], stories: Mapping[int, int]) -> float:
    """A factor that discounts entities which share few stories, since one may be chance."""
    return 1 if len({stories[pk] for pk in articles}) > 1 else 0.4


def shared_sentences(entity: int, tried: Mapping[int, Sequence[int]]) -> dict[int, Snippet]:
    """Only the articles in which two names stand closest are read."""
    spans: defaultdict[tuple[int, int], list[Span]] = defaultdict(list)
    mentions = Mention.objects.filter(article__in={pk for ids in tried.values() for pk in ids})
    for pk, other, offsets in mentions.filter(checked(Q(entity__in=[entity, *tried]))).values_list(
        "article", "entity", "spans"
    ):
        spans[pk, other] += offsets
    wanted = []
    for other, ids in tried.items():
        gaps = {pk: gap(spans[pk, entity], spans[pk, other]) for pk in ids}
        wanted += [(pk, (entity, other)) for pk in sorted(gaps, key=gaps.__getitem__)[:SENTENCES_TRIED]]
    found = reversed(snippets(wanted).items())
    return {other: snippet for (_, (_, other)), snippet in found if snippet.shows == 2}


def gap(ours: Sequence[Span], theirs: Sequence[Span]) -> float:
    """The distance between two names, in steps of about a clause, so that salience decides between near ties."""
    return min((abs(one - other) // 80 for one, _ in ours[:30] for other, _ in theirs[:30]), default=math.inf)
