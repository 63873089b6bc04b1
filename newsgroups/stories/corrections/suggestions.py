"""The stories that some articles most likely belong with."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from newsgroups.archive.models import Article, Mention
from newsgroups.stories.members import stories_of
from newsgroups.stories.summary.stored_profiles import stored_gists

WINDOW = timedelta(days=14)
SAMPLE = 50
NAMES = 5
PER_NAME = 50
NEARBY = 400
"""On each side in time. They find partners that share no name."""


def likely_stories(article_ids: Collection[int], limit: int = 8) -> dict[int, float]:
    """Other stories, best first, each with the likeness from 0 to 1 of its closest article."""
    sample = sorted(article_ids)[:SAMPLE]
    if not (times := sorted(Article.objects.filter(pk__in=sample).values_list("shown_at", flat=True))):
        return {}
    stories = stories_of({*sample, *candidates(sample, times[len(times) // 2])})
    own = {stories.get(pk) for pk in sample}
    profiled, vectors = stored_gists([*sample, *stories])
    if not (mine := [at for at, pk in enumerate(profiled) if pk in sample]):
        return {}
    likeness = (vectors @ vectors[mine].T).max(axis=1).clip(0, 1).tolist()
    best = {stories.get(pk): alike for alike, pk in sorted(zip(likeness, profiled, strict=True))}
    others = Counter({story: alike for story, alike in best.items() if story and story not in own})
    return dict(others.most_common(limit))


def candidates(article_ids: list[int], moment: datetime) -> set[int]:
    """The nearest in time, of all articles and of those that share a main name."""
    saliences: defaultdict[int, float] = defaultdict(float)
    mentions = Mention.objects.filter(article__in=article_ids, entity__ignored=False)
    for entity, salience in mentions.values_list("entity", "salience"):
        saliences[entity] += salience
    naming = (
        Mention.objects.filter(entity=pk).values_list("article") for pk, _ in Counter(saliences).most_common(NAMES)
    )
    found: set[int] = set()
    for rows, limit in [(Article.objects.values_list("pk"), NEARBY), *((each, PER_NAME) for each in naming)]:
        before = rows.filter(shown_at__range=(moment - WINDOW, moment)).order_by("-shown_at")[:limit]
        after = rows.filter(shown_at__range=(moment, moment + WINDOW)).order_by("shown_at")[:limit]
        found.update(pk for (pk,) in [*before, *after])
    return found
