"""Which articles count as coverage. Trending, watchlists and the search filter `is:report` all use these conditions."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from newsgroups.archive.about import IS_ABOUT
from newsgroups.archive.models import Article, Mention, is_dated
from newsgroups.archive.periods import Period
from newsgroups.stories.models import Membership

IS_DATED = is_dated()
IS_GROUPED = Q(Exists(Membership.objects.filter(pk=OuterRef("pk"))))
"""The article is in a story, which junk, round-ups and articles that still wait are not."""
IS_REPORT = Q(IS_DATED, IS_GROUPED, copy_of=None)


def reports_about(entity_ids: Collection[int], period: Period) -> defaultdict[int, Counter[int | None]]:
    """Each entity's reports in the period, counted by publisher."""
    mentions = Mention.objects.filter(IS_ABOUT, entity__in=entity_ids, shown_at__range=period.bounds)
    pairs = set(mentions.values_list("entity", "article"))
    articles = Article.objects.filter(period.condition).among({article for _, article in pairs}, IS_REPORT)
    publishers = dict(articles.values_list("pk", "publisher"))
    found: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    for entity, article in pairs:
        if article in publishers:
            found[entity][publishers[article]] += 1
    return found
