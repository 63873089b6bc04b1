"""What is trending in a period: stories by coverage and pace, companies by their rise."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest
from statistics import fmean

from django.db.models import Count, Exists, OuterRef, Q

from entities.models import Entity
from newsgroups.archive.models import Article, Articles, Listing, Source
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


def timely(start: datetime, end: datetime) -> Articles:
    """Articles of the period that can be placed in it. An undated one can only if a feed brought it then."""
    from_feed = Exists(Listing.objects.filter(article=OuterRef("pk"), source__kind=Source.Kind.FEED))
    articles = Article.objects.filter(Q(published__isnull=False) | from_feed, shown_at__gt=start, shown_at__lte=end)
    return articles.filter(date_only=False) if end - start < PERIODS["day"] else articles


def latest_moment(now: datetime, period: timedelta) -> datetime:
    """Now or, if the period up to now has no news, the time of the last article."""
    if timely(now - period, now).exists():
        return now
    dated = Article.objects.filter(shown_at__lte=now, published__isnull=False)
    return dated.order_by("-shown_at").values_list("shown_at", flat=True).first() or now


def trending_stories(end: datetime, period: timedelta) -> list[StoryTrend]:
    articles = timely(end - period, end).filter(membership__isnull=False)
    counts = defaultdict(list)
    by_publisher = articles.filter(copy_of=None).values("membership__story", "publisher").annotate(reports=Count("pk"))
    for story, reports in by_publisher.values_list("membership__story", "reports"):
        counts[story].append(reports)
    several = [story for story, reports in counts.items() if sum(reports) > 1]
    considered = nlargest(CONSIDERED, several, key=lambda story: coverage(counts[story]))

    pickups: defaultdict[int, dict[int | None, Pickup]] = defaultdict(dict)
    reprints: Counter[int] = Counter()
    members = articles.filter(membership__story__in=considered).order_by("shown_at", "pk")
    for story, pk, at, publisher, copy_of in members.values_list(
        "membership__story", "pk", "shown_at", "publisher", "copy_of"
    ):
        if copy_of:
            reprints[story] += 1
        else:
            pickups[story].setdefault(publisher, Pickup(at, pk))
    usual = fmean(map(len, counts.values())) if counts else 0
    trends = []
    for story, firsts in pickups.items():
        score = heat(counts[story], [1 - (end - pickup.at) / period for pickup in firsts.values()])
        trends.append(StoryTrend(story, score, list(firsts.values()), sum(counts[story]), reprints[story], usual))
    return nlargest(STORIES, trends, key=lambda trend: trend.score)


def trending_companies(end: datetime, period: timedelta) -> list[CompanyTrend]:
    start = end - period
    recent, earlier = (timely(*span).filter(copy_of=None) for span in ((start, end), (start - USUAL, start)))
    now = reports_on_companies(recent.filter(membership__story__companies__isnull=False))
    several = [company for company, reports in now.items() if len(reports) > 1]
    considered = nlargest(CONSIDERED, several, key=lambda company: coverage(now[company].values()))
    # A story that began before the period ends within a few days of it, and the bounds let the index find it.
    theirs = {"entity__in": considered, "last_at__range": (start - USUAL, start + PERIODS["week"])}
    before = reports_on_companies(
        earlier.filter(**{f"membership__story__companies__{k}": v for k, v in theirs.items()})
    )
    all_now, all_before = reports_by_publisher(recent), reports_by_publisher(earlier)
    rises = {company: rise(now[company], all_now, before[company], all_before) for company in considered}
    rising = [company for company in considered if rises[company].score > MIN_RISE and rises[company].publishers > 1]
    companies = Entity.objects.filter(pk__in=rising, ignored=False)
    trends = [CompanyTrend(each, rises[each.pk], now[each.pk].total(), bool(all_before)) for each in companies]
    return sorted(trends, key=lambda trend: (-trend.rise.score, trend.company.name))[:COMPANIES]


def reports_on_companies(articles: Articles) -> defaultdict[int, Counter[int | None]]:
    found: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    rows = articles.values_list("membership__story__companies__entity", "publisher").annotate(Count("pk"))
    for company, publisher, reports in rows:
        found[company][publisher] = reports
    return found


def reports_by_publisher(articles: Articles) -> dict[int | None, int]:
    return dict(articles.values_list("publisher").annotate(Count("pk")))
