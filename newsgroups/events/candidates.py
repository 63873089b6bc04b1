"""Finds the articles of a period that may be about an event, at a cost that does not grow with the archive."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from newsgroups.archive.calendar import FIRST_DAY, LAST_DAY, noon
from newsgroups.archive.models import Mention
from newsgroups.events.background import any_number
from newsgroups.events.language import Language
from newsgroups.events.reports import Vector
from newsgroups.search.engines import engine
from newsgroups.search.keys import LAST_ID, article_of, key_of
from newsgroups.stories.summary.stored_profiles import stored_gists

PER_LEAD = 1500
"""How many of the latest articles are taken for each word and entity. A rare one reaches back years."""
LEADING_WORDS, COMPARED = 30, 1500
LEAST_SALIENCE = 0.1


def votes_for(
    language: Language, entities: Collection[int], since: datetime | None, until: datetime | None
) -> dict[int, float]:
    """By article, the weight of the words and entities that it has, from the word index and the mention index."""
    since, until = since or noon(FIRST_DAY), until or noon(LAST_DAY)
    votes: dict[int, float] = defaultdict(float)
    span = key_of(since, 0), key_of(until, LAST_ID)
    for stem, weight in list(language.weights.items())[:LEADING_WORDS]:
        for key in engine().newest(any_number(language.words[stem]), *span, PER_LEAD):
            votes[article_of(key)] += weight
    mentions = Mention.objects.filter(shown_at__gte=since, shown_at__lt=until, salience__gte=LEAST_SALIENCE)
    for entity in entities:
        latest = mentions.filter(entity=entity).order_by("-shown_at")
        for pk, salience in latest.values_list("article", "salience")[:PER_LEAD]:
            votes[pk] += salience / 2
    return votes


def likeliest(votes: dict[int, float], gist: Vector, count: int) -> list[int]:
    """Of the articles with most votes, those that are nearest in meaning."""
    likely = sorted(votes, key=lambda pk: -votes[pk])[:COMPARED]
    gists = zip(*stored_gists(likely), strict=True)
    fits = {pk: float(own @ gist) + 0.3 * votes[pk] / (votes[likely[0]] or 1) for pk, own in gists}
    return sorted(fits, key=lambda pk: -fits[pk])[:count]
