"""What is trending in a period: stories by coverage and pace, companies by their rise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from heapq import nlargest

from django.db.models import BigIntegerField, Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from entities.models import Entity
from entities.readings import Kind
from newsgroups.archive.calendar import local_day, midnight
from newsgroups.archive.models import Article, Articles
from newsgroups.archive.periods import DAY, Period
from newsgroups.stories.listing.ranking import Counts, Rise, coverage, heat, rise
from newsgroups.stories.listing.reports import reports_about
from newsgroups.stories.listing.tags import EVERYTHING, TagFilter
from newsgroups.stories.models import CompanyReport, Membership

PERIODS = {"3h": timedelta(hours=3), "6h": timedelta(hours=6), "day": timedelta(days=1), "week": timedelta(days=7)}
USUAL = timedelta(days=14)
"""The time before the period that sets a company's usual level."""
STORIES, COMPANIES = 30, 15
CONSIDERED = 120
RECOUNTED = 20
MINUTE = timedelta(minutes=1)
MIN_RISE = 1.0
OUTLETS = Count(Coalesce("publisher", 0, output_field=BigIntegerField()), distinct=True)


@dataclass(frozen=True)
class Pickup:
    """A publisher's first report of a story in the period."""

    at: datetime
    article: int
    publisher: int | None
    date_only: bool

    @property
    def day(self) -> date:
        return local_day(self.at, self.date_only)


@dataclass(frozen=True)
class StoryTrend:
    story: int
    period: Period
    score: float
    pickups: list[Pickup]
    reports: int
    reprints: int
    usual: float
    """The publishers that the period's average story has."""

    @property
    def publishers(self) -> int:
        return sum(pickup.publisher is not None for pickup in self.pickups)


@dataclass(frozen=True)
class CompanyTrend:
    company: Entity
    period: Period
    earlier_period: Period
    rise: Rise
    publishers: int
    reports: int
    earlier_reports: int
    has_past: bool


def timely(start: datetime, end: datetime) -> Articles:
    return Article.objects.dated().filter(Period(start, end).condition)


def latest_moment(now: datetime, length: timedelta) -> datetime:
    """The end of this minute or, if the period up to then has no news, of the last article's minute or day."""
    period = Period.ending(minute_after(now), length)
    if timely(period.start, period.end).exists():
        return period.end
    dated = Article.objects.filter(shown_at__lte=now, published__isnull=False).order_by("-shown_at")
    at, date_only = dated.values_list("shown_at", "date_only").first() or (now, False)
    return midnight(local_day(at, date_only) + DAY) if date_only else minute_after(at)


def minute_after(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0) + MINUTE


def trending_stories(end: datetime, length: timedelta, tags: TagFilter = EVERYTHING) -> list[StoryTrend]:
    period = Period.ending(end, length)
    articles = timely(period.start, period.end)
    reports = articles.filter(copy_of=None)
    # Given a join, PostgreSQL would read the whole archive's memberships.
    its_story = Subquery(Membership.objects.filter(pk=OuterRef("pk")).values("story"))
    by_story = reports.annotate(story=its_story).values_list("story").annotate(outlets=OUTLETS, reports=Count("pk"))
    several = [row for row in by_story.filter(reports__gt=1) if row[0]]
    if not several:
        return []
    # Counted in the index alone, so a report that still waits for its story is taken to stand alone.
    singles = max(0, reports.filter(is_round_up=False).count() - sum(count for _, _, count in several))
    usual = (singles + sum(outlets for _, outlets, _ in several)) / (singles + len(several))
    if tags:
        passing = set(tags.between(*period.bounds).values())
        several = [row for row in several if row[0] in passing]

    pickups: defaultdict[int, dict[int | None, Pickup]] = defaultdict(dict)
    counts: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    reprints: Counter[int] = Counter()
    members = articles.filter(membership__story__in=most_covered(several)).order_by("shown_at", "pk")
    for story, pk, at, date_only, publisher, copy_of in members.values_list(
        "membership__story", "pk", "shown_at", "date_only", "publisher", "copy_of"
    ):
        if copy_of:
            reprints[story] += 1
        else:
            counts[story][publisher] += 1
            pickups[story].setdefault(publisher, Pickup(at, pk, publisher, date_only))
    trends = []
    for story, firsts in pickups.items():
        score = heat(counts[story].values(), [1 - (period.end - pickup.at) / length for pickup in firsts.values()])
        figures = counts[story].total(), reprints[story], usual
        trends.append(StoryTrend(story, period, score, list(firsts.values()), *figures))
    return nlargest(STORIES, trends, key=lambda trend: trend.score)


def most_covered(counts: Iterable[tuple[int, int, int]]) -> list[int]:
    """Takes ids with their numbers of publishers and of reports, and supposes that the reports are spread evenly."""
    return [pk for pk, *_ in nlargest(CONSIDERED, counts, key=lambda row: row[1] * coverage([row[2] / row[1]]))]


def trending_companies(end: datetime, length: timedelta, tags: TagFilter = EVERYTHING) -> list[CompanyTrend]:
    """CompanyReport gives a shortlist quickly. It can lag, so the figures are counted from the mentions."""
    period = Period.ending(end, length)
    earlier = Period.ending(period.start, USUAL)
    all_now, all_before = (reports_by_publisher(timely(p.start, p.end).filter(copy_of=None)) for p in (period, earlier))

    def rising(now: Mapping[int, Counts], before: Mapping[int, Counts]) -> dict[int, Rise]:
        rises = {company: rise(now[company], all_now, before[company], all_before) for company in now}
        return {company: each for company, each in rises.items() if each.score > MIN_RISE and each.publishers > 1}

    by_company = CompanyReport.objects.filter(period.condition).values_list("entity")
    several = list(by_company.annotate(outlets=OUTLETS, reports=Count("pk")).filter(outlets__gt=1).order_by("entity"))
    if tags:
        passing = tags.companies_between(*period.bounds)
        several = [row for row in several if row[0] in passing]
    considered = Q(entity__in=most_covered(several))
    rises = rising(stored_reports(period.condition & considered), stored_reports(earlier.condition & considered))
    companies = Entity.objects.filter(type=Kind.COMPANY, ignored=False).in_bulk(list(rises))
    shortlist = sorted(companies, key=lambda pk: (-rises[pk].score, companies[pk].name))[:RECOUNTED]

    now, before = reports_about(shortlist, period), reports_about(shortlist, earlier)
    trends = [
        CompanyTrend(
            companies[pk],
            period,
            earlier,
            its_rise,
            publishers=len(now[pk].keys() - {None}),
            reports=now[pk].total(),
            earlier_reports=before[pk].total(),
            has_past=bool(all_before),
        )
        for pk, its_rise in rising(now, before).items()
    ]
    return sorted(trends, key=lambda trend: (-trend.rise.score, trend.company.name))[:COMPANIES]


def stored_reports(condition: Q) -> defaultdict[int, Counter[int | None]]:
    found: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    rows = CompanyReport.objects.filter(condition).values_list("entity", "publisher").annotate(Count("pk"))
    for company, publisher, reports in rows:
        found[company][publisher] = reports
    return found


def reports_by_publisher(articles: Articles) -> dict[int | None, int]:
    return dict(articles.values_list("publisher").annotate(Count("pk")))
