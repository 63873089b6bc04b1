"""An entity's news: the mentions that are about it, and their counts over time."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet

from entities.models import Entity
from newsgroups.archive.about import IS_ABOUT
from newsgroups.archive.calendar import midnight, noon
from newsgroups.archive.models import Mention
from newsgroups.base.chunks import chunks
from newsgroups.base.lookups import checked

FEW_MENTIONS = 500
COUNTING = """
WITH period (number, since, until, noon_before, last_noon) AS (VALUES {periods})
SELECT (
    SELECT COUNT(DISTINCT m.article) FROM ({mentions}) m
    WHERE m.shown_at >= since AND m.shown_at <= CASE WHEN last_noon > until THEN last_noon ELSE until END
    AND CASE WHEN m.shown_at IN (noon_before, last_noon)
        THEN (SELECT date_only FROM archive_article WHERE id = m.article) = (m.shown_at = last_noon)
        ELSE m.shown_at < until END
    AND m.article NOT IN (SELECT id FROM archive_article WHERE is_junk)
) FROM period ORDER BY number
"""


def is_about(entity_ids: Collection[int], passing: bool = False) -> Q:
    """A condition on mentions."""
    return Q(entity__in=entity_ids) if passing else Q(checked(IS_ABOUT), entity__in=entity_ids)


def mentions_of(entity_ids: Collection[int], *, passing: bool = False) -> QuerySet[Mention]:
    """Read from one index alone, as long as only the entity, time, salience, focus and article are used."""
    return Mention.objects.filter(is_about(entity_ids, passing))


def ordered_together(entities: Collection[Entity]) -> list[list[int]]:
    """Their ids, as they are best asked for mentions in time order.

    For several at once a database sorts all their mentions, so each common one goes alone and the rare ones together.
    """
    rare = [entity.pk for entity in entities if entity.seen <= FEW_MENTIONS]
    return [*([entity.pk] for entity in entities if entity.seen > FEW_MENTIONS), *chunks(rare)]


def period_counts(
    entity_ids: Collection[int], periods: Sequence[tuple[date, date]], *, passing: bool = False
) -> list[int]:
    """The entities' articles in each range of days, without junk. One query counts them in an index."""
    mentions, thresholds = (
        mentions_of(entity_ids, passing=passing).values("article", "shown_at").query.sql_with_params()
    )
    values = [value for number, period in enumerate(periods) for value in (number, *bounds(*period))]
    statement = COUNTING.format(periods=", ".join(["(%s, %s, %s, %s, %s)"] * len(periods)), mentions=mentions)
    with connection.cursor() as cursor:
        cursor.execute(statement, [*values, *thresholds])
        return [count for (count,) in cursor.fetchall()]


def bounds(first: date, last: date) -> list[Any]:
    """A period's start and end, then the two noons (UTC) that fall on the wrong side of them from UTC+12 on."""
    start, end = midnight(first), midnight(last + timedelta(days=1))
    is_far = end <= noon(last)
    strays = [noon(first - timedelta(days=1)), noon(last)] if is_far else [start - timedelta(days=1)] * 2
    return list(map(connection.ops.adapt_datetimefield_value, [start, end, *strays]))
