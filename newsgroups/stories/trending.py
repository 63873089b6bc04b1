"""What is trending in a period: stories by coverage and pace, companies by their rise."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest

from django.db.models import BigIntegerField, Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from entities.models import Entity
from newsgroups.archive.models import Article, Articles
from newsgroups.stories.models import CompanyReport, Membership
from newsgroups.stories.ranking import Rise, coverage, heat, rise

PERIODS = {"3h": timedelta(hours=3), "6h": timedelta(hours=6), "day": timedelta(days=1), "week": timedelta(days=7)}
USUAL = timedelta(days=14)
"""The time before the period that sets a company's usual level."""
STORIES, COMPANIES = 30, 15
CONSIDERED = 120
MIN_RISE = 1.0


@dataclass(frozen=True)
class Pickup:
    """A publisher's first report of a story in the period."""

    at: datetime
    article: int


@dataclass(frozen=True)
class StoryTrend:
    story: int
    score: float
    pickups: list[Pickup]
    reports: int
    reprints: int
    usual: float
    """The publishers that the period's average story has."""


@dataclass(frozen=True)
class CompanyTrend:
    company: Entity
    rise: Rise
    reports: int
    has_past: bool


def within(start: datetime, end: datetime) -> Q:
    """A date without a time can be placed in a day, but not in a few hours."""
    period = Q(shown_at__gt=start, shown_at__lte=end)
    return period & Q(date_only=False) if end - start < PERIODS["day"] else period


def timely(start: datetime, end: datetime) -> Articles:
    return Article.objects.dated().filter(within(start, end))


def latest_moment(now: datetime, period: timedelta) -> datetime:
    """Now or, if the period up to now has no news, the time of the last article."""
    if timely(now - period, now).exists():
        return now
    dated = Article.objects.filter(shown_at__lte=now, published__isnull=False)
    return dated.order_by("-shown_at").values_list("shown_at", flat=True).first() or now


def trending_stories(end: datetime, period: timedelta) -> list[StoryTrend]:
    articles = timely(end - period, end)
    reports = articles.filter(copy_of=None)
    outlets = Count(Coalesce("publisher", 0, output_field=BigIntegerField()), distinct=True)
    # Given a join, PostgreSQL would read the whole archive's memberships.
    its_story = Subquery(Membership.objects.filter(pk=OuterRef("pk")).values("story"))
    by_story = reports.annotate(story=its_story).values_list("story").annotate(outlets=outlets, reports=Count("pk"))
    several = [row for row in by_story.filter(reports__gt=1) if row[0]]
    if not several:
        return []
    # Counted in the index alone, so a report that still waits for its story is taken to stand alone.
    singles = max(0, reports.filter(is_digest=False).count() - sum(count for _, _, count in several))
    usual = (singles + sum(outlets for _, outlets, _ in several)) / (singles + len(several))
    considered = [story for story, *_ in nlargest(CONSIDERED, several, key=lambda row: even_coverage(*row[1:]))]

    pickups: defaultdict[int, dict[int | None, Pickup]] = defaultdict(dict)
    counts: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    reprints: Counter[int] = Counter()
    members = articles.filter(membership__story__in=considered).order_by("shown_at", "pk")
    for story, pk, at, publisher, copy_of in members.values_list(
        "membership__story", "pk", "shown_at", "publisher", "copy_of"
    ):
        if copy_of:
            reprints[story] += 1
        else:
            counts[story][publisher] += 1
            pickups[story].setdefault(publisher, Pickup(at, pk))
    trends = []
    for story, firsts in pickups.items():
        score = heat(counts[story].values(), [1 - (end - pickup.at) / period for pickup in firsts.values()])
        trends.append(StoryTrend(story, score, list(firsts.values()), counts[story].total(), reprints[story], usual))
    return nlargest(STORIES, trends, key=lambda trend: trend.score)


def even_coverage(publishers: int, reports: int) -> float:
    """The most that a story can have, which is when its reports are spread evenly."""
    return publishers * coverage([reports / publishers])


def trending_companies(end: datetime, period: timedelta) -> list[CompanyTrend]:
    start = end - period
    recent, earlier = (timely(*span).filter(copy_of=None) for span in ((start, end), (start - USUAL, start)))
    now = reports_on_companies(within(start, end))
    several = [company for company, reports in now.items() if len(reports) > 1]
    considered = nlargest(CONSIDERED, several, key=lambda company: coverage(now[company].values()))
    before = reports_on_companies(within(start - USUAL, start) & Q(entity__in=considered))
    all_now, all_before = reports_by_publisher(recent), reports_by_publisher(earlier)
    rises = {company: rise(now[company], all_now, before[company], all_before) for company in considered}
    rising = [company for company in considered if rises[company].score > MIN_RISE and rises[company].publishers > 1]
    companies = Entity.objects.filter(pk__in=rising, ignored=False)
    trends = [CompanyTrend(each, rises[each.pk], now[each.pk].total(), bool(all_before)) for each in companies]
    return sorted(trends, key=lambda trend: (-trend.rise.score, trend.company.name))[:COMPANIES]


def reports_on_companies(condition: Q) -> defaultdict[int, Counter[int | None]]:
    found: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    rows = CompanyReport.objects.filter(condition).values_list("entity", "publisher").annotate(Count("pk"))
    for company, publisher, reports in rows:
        found[company][publisher] = reports
    return found


def reports_by_publisher(articles: Articles) -> dict[int | None, int]:
    return dict(articles.values_list("publisher").annotate(Count("pk")))
