"""An entity's news. An article is about an entity if its salience there passes a threshold."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet

from entities.companies import LEAST_FOCUS
from entities.models import Entity
from entities.readings import Kind
from newsgroups.archive.calendar import midnight, noon
from newsgroups.archive.models import Mention
from newsgroups.search.lookups import checked

SALIENT = 0.3
IS_COMPANY = Exists(Entity.objects.filter(pk=OuterRef("entity"), type=Kind.COMPANY))
IS_ABOUT = Q(salience__gte=SALIENT) | Q(Q(focus__gte=LEAST_FOCUS), IS_COMPANY)
"""A condition on mentions. One of three partners in a long article has a low salience, yet the story bears its name."""
COUNTING = """
WITH subject (id) AS (VALUES {entities}), period (number, since, until, noon_before, last_noon) AS (VALUES {periods})
SELECT subject.id, number, (
    SELECT COUNT(DISTINCT m.article_id) FROM archive_mention m
    WHERE m.entity_id = subject.id AND (m.salience >= %s OR m.focus >= {focus} AND e.type = '{company}')
    AND m.shown_at >= since AND m.shown_at <= CASE WHEN last_noon > until THEN last_noon ELSE until END
    AND CASE WHEN m.shown_at IN (noon_before, last_noon)
        THEN (SELECT date_only FROM archive_article WHERE id = m.article_id) = (m.shown_at = last_noon)
        ELSE m.shown_at < until END
    AND m.article_id NOT IN (SELECT id FROM archive_article WHERE is_junk)
) FROM subject JOIN entities_entity e ON e.id = subject.id, period
"""


def is_about(entity_ids: Collection[int], passing: bool = False) -> Q:
    """A condition on mentions."""
    return Q(entity__in=entity_ids) if passing else Q(checked(IS_ABOUT), entity__in=entity_ids)


def mentions_of(entity_ids: Collection[int], *, passing: bool = False) -> QuerySet[Mention]:
    """Read from one index alone, as long as only the entity, time, salience, focus and article are used."""
    return Mention.objects.filter(is_about(entity_ids, passing))


def daily_counts(
    entity_ids: Collection[int], first: date, last: date, *, passing: bool = False
) -> dict[int, list[int]]:
    """For each entity, its number of articles on each day from the first to the last, in the current time zone."""
    days = [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
    return period_counts(entity_ids, [(day, day) for day in days], passing=passing)


def period_counts(
    entity_ids: Collection[int], periods: Sequence[tuple[date, date]], *, passing: bool = False
) -> dict[int, list[int]]:
    """One query, which counts in an index rather than reading articles. Junk is left out."""
    counts = {pk: [0] * len(periods) for pk in entity_ids}
    if not counts or not periods:
        return counts
    values = [value for number, period in enumerate(periods) for value in (number, *bounds(*period))]
    statement = COUNTING.format(
        entities=", ".join(["(%s)"] * len(counts)),
        periods=", ".join(["(%s, %s, %s, %s, %s)"] * len(periods)),
        focus=LEAST_FOCUS,
        company=Kind.COMPANY.value,
    )
    with connection.cursor() as cursor:
        cursor.execute(statement, [*counts, *values, 0 if passing else SALIENT])
        for pk, number, count in cursor.fetchall():
            counts[pk][number] = count
    return counts


def bounds(first: date, last: date) -> list[Any]:
    """A period's start and end. Then, for New Zealand and beyond, the noons that fall on the wrong side of them."""
    start, end = midnight(first), midnight(last + timedelta(days=1))
    is_far = end <= noon(last)
    strays = [noon(first - timedelta(days=1)), noon(last)] if is_far else [start - timedelta(days=1)] * 2
    return list(map(connection.ops.adapt_datetimefield_value, [start, end, *strays]))
