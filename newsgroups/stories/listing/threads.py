"""Links each story to the earlier one that it continues. Shared names find candidates, and link_model judges them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from newsgroups.archive.models import Article, Mention, Stage
from newsgroups.archive.stored import stored_readings
from newsgroups.base.chunks import chunks, sized_chunks
from newsgroups.stories.models import Story, ThreadLink
from newsgroups.stories.summary.appearances import summary_costs
from newsgroups.stories.summary.stored_profiles import stored_gists, stored_profiles
from newsgroups.work.leases import WRITER, try_lease
from newsgroups.work.write_lock import take_write_lock

MEMORY = timedelta(days=14)
LONG_STORY = timedelta(days=4)
"""How long after the start of its first day a story's headline article may come."""
LEAST_SALIENCE = 0.15
"""Of a name that leads to candidates. It is low, since a wreck or a storm may share only a place with its sequel."""
CANDIDATES = 60
"""The latest earlier articles that are tried for each name."""
SCORED = 6
LEAST_SIMILARITY = 0.35
"""The model judges so many of a story's candidates, if their gists are at least so alike."""
BATCH = 3000
"""In stories of ordinary articles. Neighbours share their candidates, so a large batch reads fewer for each."""
STEPS, MOST_RELATIVES, SHOWN = 60, 2000, 60
T = TypeVar("T")


class Earlier(NamedTuple):
    at: datetime
    article: int
    story: int


class Pair(NamedTuple):
    """A story, its headline article, and an article that it may continue."""

    story: int
    article: int
    earlier: Earlier
    similarity: float
    gap: timedelta


def is_due() -> bool:
    """Whether stories wait to be threaded. Linking and grouping new articles goes first."""
    waiting = Article.objects.filter(stage__range=(Stage.ANALYSED, Stage.RESOLVED))
    return Story.objects.filter(is_threaded=False).exists() and not waiting.exists()


def thread_stories() -> int:
    with try_lease(WRITER) as held:
        if held is None:
            return 0
        stories = list(Story.objects.filter(is_threaded=False).order_by("-last_at")[:BATCH])
        costs = summary_costs([story.headline_id or 0 for story in stories])
        stories = next(sized_chunks(stories, lambda story: costs[story.headline_id or 0], BATCH), [])
        links = best_links([story for story in stories if story.articles])
        with transaction.atomic():
            held.confirm()
            take_write_lock()
            # A story that a person has changed meanwhile is left for the next round.
            now = set(Story.objects.filter(pk__in=[story.pk for story in stories]).values_list("pk", "articles"))
            same = {story.pk for story in stories if (story.pk, story.articles) in now}
            ThreadLink.objects.filter(story__in=same).delete()
            ThreadLink.objects.bulk_create(link for link in links if link.story_id in same)
            Story.objects.filter(pk__in=same).update(is_threaded=True)
        return len(stories)


def main_mentions() -> QuerySet[Mention]:
    return Mention.objects.filter(salience__gte=LEAST_SALIENCE, entity__ignored=False)


def by_period(timed: Iterable[tuple[T, datetime]]) -> Iterable[list[tuple[T, datetime]]]:
    """In periods as long as MEMORY, so that a few far-flung dates do not have all the years between them read."""
    periods: defaultdict[float, list[tuple[T, datetime]]] = defaultdict(list)
    for item, time in timed:
        periods[time.timestamp() // MEMORY.total_seconds()].append((item, time))
    return periods.values()


def reopen_threads(article_ids: Iterable[int]) -> None:
    """Later stories with one of their main names may continue a story that has only now come about."""
    rows = (main_mentions().filter(article__in=ids).values_list("entity", "shown_at") for ids in chunks(article_ids))
    for period in by_period(chain.from_iterable(rows)):
        names, times = zip(*period, strict=True)
        span = min(times), max(times) + MEMORY + LONG_STORY
        for entities in chunks(set(names)):
            later = main_mentions().filter(entity__in=entities, shown_at__range=span)
            Story.objects.filter(is_threaded=True, headline__in=later.values("article")).update(is_threaded=False)


def best_links(stories: Sequence[Story]) -> list[ThreadLink]:
    from newsgroups.stories.listing import link_model

    best: dict[int, tuple[float, int]] = {}
    for period in by_period((story, story.first_at) for story in stories if story.first_at and story.headline_id):
        pairs = likeliest([story for story, _ in period])
        readings = stored_readings({pk for pair in pairs for pk in (pair.article, pair.earlier.article)})
        outlines = {
            pk: link_model.outline(readings[pk], each) for pk, each in zip(*stored_profiles(readings), strict=True)
        }
        pairs = [pair for pair in pairs if pair.article in outlines and pair.earlier.article in outlines]
        features = [
            link_model.features(outlines[pair.article], outlines[pair.earlier.article], pair.similarity, pair.gap)
            for pair in pairs
        ]
        for pair, chance in zip(pairs, link_model.probabilities(features), strict=True):
            best[pair.story] = max(best.get(pair.story, (0, 0)), (chance, pair.earlier.story))
    return [
        ThreadLink(story_id=pk, follows_id=follows, similarity=chance)
        for pk, (chance, follows) in best.items()
        if chance >= link_model.THRESHOLD
    ]


def likeliest(stories: Sequence[Story]) -> list[Pair]:
    """For each story, the few candidates whose gist is most like that of its headline article."""
    found = candidates(stories)
    wanted = {story.headline_id for story in found} | {each.article for some in found.values() for each in some}
    profiled, vectors = stored_gists(filter(None, wanted))
    rows = {pk: row for row, pk in enumerate(profiled)}
    pairs = []
    for story, some in found.items():
        if story.first_at and (article := story.headline_id) and article in rows:
            known = sorted(each for each in some if each.article in rows)
            cosines = (vectors[[rows[each.article] for each in known]] @ vectors[rows[article]]).tolist()
            for cosine, each in sorted(zip(cosines, known, strict=True), reverse=True)[:SCORED]:
                if cosine >= LEAST_SIMILARITY:
                    pairs.append(Pair(story.pk, article, each, cosine, story.first_at - each.at))
    return pairs


def candidates(stories: Sequence[Story]) -> dict[Story, set[Earlier]]:
    """For each story, the articles from before it began that share a main name with its headline article."""
    starts = {story.headline_id: (story, story.first_at) for story in stories if story.first_at}
    main = main_mentions()
    names = list(main.filter(article__in=list(filter(None, starts))).values_list("article", "entity"))
    times = [start for _, start in starts.values()]
    span, history = (min(times) - MEMORY, max(times)), defaultdict(list)
    for ids in chunks({entity for _, entity in names}):
        seen = main.filter(
            entity__in=ids, shown_at__range=span, article__copy_of=None, article__membership__isnull=False
        )
        columns = ["entity", "shown_at", "article", "article__membership__story"]
        for entity, *row in seen.order_by("shown_at", "article").values_list(*columns):
            history[entity].append(Earlier(*row))
    found = defaultdict(set)
    for headline, entity in names:
        story, start = starts[headline]
        first, last = (bisect_left(history[entity], at, key=lambda each: each.at) for at in (start - MEMORY, start))
        found[story].update(history[entity][max(first, last - CANDIDATES) : last])
    return found


RELATIVES = f"""
WITH RECURSIVE
  up(id, steps) AS (
    SELECT CAST(%s AS bigint), 0
    UNION SELECT follows_id, steps + 1 FROM stories_threadlink JOIN up ON story_id = id WHERE steps < {STEPS}),
  down(id) AS (
    SELECT id FROM up
    UNION SELECT story_id FROM stories_threadlink JOIN down ON follows_id = id)
SELECT id FROM down LIMIT {MOST_RELATIVES}
"""


def thread_of(story: Story) -> list[Story]:
    """The linked stories in time order, this one among them, or those around it if many. Empty if it is alone."""
    related = Story.objects.filter(pk__in=RawSQL(RELATIVES, [story.pk]), articles__gt=0).order_by("first_at", "pk")
    ids = list(related.values_list("pk", flat=True))
    if len(ids) < 2 or story.pk not in ids:
        return []
    start = max(0, min(ids.index(story.pk) - SHOWN // 2, len(ids) - SHOWN))
    shown = Story.objects.filter(pk__in=ids[start : start + SHOWN]).select_related("headline").defer("headline__text")
    return list(shown.order_by("first_at", "pk"))
