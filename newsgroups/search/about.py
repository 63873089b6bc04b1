"""An entity's news. An article is about an entity if its salience there passes a threshold."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from newsgroups.archive.calendar import local_day, midnight
from newsgroups.archive.models import Mention

SALIENT = 0.3


def mentions_of(entity_ids: Collection[int], *, passing: bool = False) -> QuerySet[Mention]:
    """Read from one index alone, as long as only the entity, time, salience and article are used."""
    mentions = Mention.objects.filter(entity__in=entity_ids)
    return mentions if passing else mentions.filter(salience__gte=SALIENT)


def entity_articles(
    entity_id: int, *, limit: int, since: datetime | None = None, until: datetime | None = None, passing: bool = False
) -> list[int]:
    """The newest first, from `since` up to but not including `until`."""
    mentions = mentions_of([entity_id], passing=passing).filter(article__is_junk=False)
    mentions = mentions.filter(shown_at__gte=since) if since else mentions
    mentions = mentions.filter(shown_at__lt=until) if until else mentions
    return list(dict.fromkeys(mentions.order_by("-shown_at", "-article").values_list("article", flat=True)[:limit]))


def daily_counts(
    entity_ids: Collection[int], first: date, last: date, *, passing: bool = False
) -> dict[int, list[int]]:
    """For each entity, its number of articles on each day from the first to the last, in the current time zone."""
    margin = timedelta(days=1)
    mentions = mentions_of(entity_ids, passing=passing).filter(article__is_junk=False)
    mentions = mentions.filter(shown_at__range=(midnight(first - margin), midnight(last + 2 * margin)))
    counts: defaultdict[int, Counter[date]] = defaultdict(Counter)
    for entity, _, moment, date_only in set(
        mentions.values_list("entity", "article", "shown_at", "article__date_only")
    ):
        counts[entity][local_day(moment, date_only)] += 1
    days = [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
    return {entity: [counts[entity][day] for day in days] for entity in entity_ids}
