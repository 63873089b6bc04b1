"""A watchlist's grid: for each name and search, its stories, its change from the usual, and its best sentence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from entities.models import Entity
from newsgroups.accounts.languages import reading_languages
from newsgroups.archive.calendar import FIRST_DAY, local_day, midnight
from newsgroups.archive.models import Article
from newsgroups.base.errors import Problem
from newsgroups.base.id_lists import id_list
from newsgroups.base.lookups import checked
from newsgroups.desk.models import Watch, Watchlist
from newsgroups.desk.watchlists.change import Change, change
from newsgroups.desk.watchlists.lists import watches_of
from newsgroups.desk.watchlists.snippets import showing_sentences
from newsgroups.desk.watchlists.tones import tone_subjects
from newsgroups.desk.watchlists.units import watched_ids, watched_units
from newsgroups.search.about import mentions_of
from newsgroups.search.finder import Finder
from newsgroups.search.names import entity_filters
from newsgroups.search.parser import parse_query
from newsgroups.search.query_edits import days_filter, narrowed, with_units
from newsgroups.search.snippets import Snippet
from newsgroups.stories.importance.order import by_score
from newsgroups.stories.importance.standings import COLUMNS, ListedArticle, standings
from newsgroups.stories.listing.days import latest_day
from newsgroups.stories.listing.reports import IS_DATED, IS_GROUPED
from newsgroups.stories.listing.tags import BAD_NEWS, EVERYTHING, TagFilter, tags_for, tags_on
from newsgroups.stories.listing.trending import USUAL, reports_by_publisher

PERIODS = {1: "Day", 3: "3 days", 7: "Week"}
DEFAULT_DAYS, MOST_DAYS = 3, 3660
MOST_MATCHES = 5000
"""Of one search, in the period and the two weeks before it."""
MARGIN = timedelta(hours=3)
"""In New Zealand, the noon in UTC that stands for a date lies in the next day."""


@dataclass
class Line:
    watch: Watch
    stories: list[int]
    """The most important first."""
    bad_stories: list[int]
    """Those that are bad news for it."""
    articles: int
    matches: int
    """All that were found, in the two weeks before and in no story too."""
    daily: list[int]
    """Its articles on each day of the period and the two weeks before."""
    change: Change | None
    """None if there is no earlier news to compare with, or too much."""
    is_complete: bool
    query: str
    """The search that lists its stories."""
    earlier_query: str
    """The same search over the two weeks before."""
    quotable: list[int]
    """The articles of its first story, those that show it best first."""
    units: list[Entity]
    snippet: Snippet | None = None

    @property
    def is_known(self) -> bool:
        """False for a name that the news has not mentioned yet."""
        return self.watch.is_search or self.watch.subject is not None

    @property
    def rank(self) -> tuple[bool, bool, float, int, str]:
        score = self.change.score if self.change and self.stories else 0
        return not self.is_known, not self.stories, -score, -len(self.stories), str(self.watch).casefold()


class Grid:
    """From `first`, or else for so many days, up to `last`, which is the latest day with news unless it is given."""

    def __init__(
        self,
        watchlist: Watchlist,
        days: int = DEFAULT_DAYS,
        last: date | None = None,
        first: date | None = None,
        tags: TagFilter = EVERYTHING,
    ) -> None:
        today = timezone.localdate()
        self.last = last or max(min(latest_day() or today, today), first or FIRST_DAY)
        self.first = first or self.last - timedelta(days=days - 1)
        self.days, self.tags = (self.last - self.first).days + 1, tags
        if not 1 <= self.days <= MOST_DAYS:
            raise Problem("A period must end on or after its first day, and can last ten years at most.")
        self.start = self.first - USUAL
        self.all_now = volume(self.first, self.last)
        self.all_before = volume(self.start, self.first - timedelta(days=1))
        watches = list(watches_of([watchlist]))
        subjects = [watch.subject for watch in watches if watch.subject]
        self.filters = dict(zip(subjects, entity_filters(subjects), strict=True))
        self.units = watched_units(watches)
        watched = watched_ids(self.units)
        found = matching(watched, midnight(self.start), midnight(self.last + timedelta(days=1)) + MARGIN)
        ids = {pk for weights in found.values() for pk in weights}
        self.day_of, self.reporter_of = days_and_reporters(ids, self.start, self.last, tags)
        self.listed = listed_articles(pk for pk, day in self.day_of.items() if day >= USUAL.days)
        self.tagged = tags_on(self.day_of) if tags else tags_on(self.listed, only=BAD_NEWS)
        lines = (self.line(watch, found[watch], tone_subjects(watch, watched[watch])) for watch in watches)
        self.lines = sorted(lines, key=lambda line: line.rank)
        quote([line for line in self.lines if line.quotable], watched)

    def line(self, watch: Watch, weights: dict[int, float], subjects: Collection[int]) -> Line:
        ids = weights.keys() & self.day_of.keys()
        if self.tags:
            ids = {pk for pk in ids if self.tags.passes(self.tagged[pk], subjects)}
        by_day = Counter(map(self.day_of.__getitem__, ids))
        now = [self.listed[pk] for pk in sorted(ids & self.listed.keys(), key=lambda pk: (-self.day_of[pk], -pk))]
        is_complete = not watch.is_search or len(weights) < MOST_MATCHES
        can_compare = is_complete and self.all_before and self.all_now
        stories = by_score(standings(now))
        leading = [each for each in now if each.story == stories[0]]
        bad = (each for each in now if BAD_NEWS in tags_for(self.tagged[each.pk], subjects))
        reports, earlier = self.reports(ids & self.listed.keys()), self.reports(ids - self.listed.keys())
        return Line(
            watch,
            stories,
            bad_stories=by_score(standings(bad)),
            articles=len(now),
            matches=len(weights),
            daily=[by_day[day] for day in range(USUAL.days + self.days)],
            change=change(reports, self.all_now, earlier, self.all_before) if can_compare else None,
            is_complete=is_complete,
            query=self.query(watch, self.first, self.last),
            earlier_query=self.query(watch, self.start, self.first - timedelta(days=1)),
            quotable=[each.pk for each in sorted(leading, key=lambda each: (bool(each.copy_of), -weights[each.pk]))],
            units=self.units[watch],
        )

    def reports(self, ids: set[int]) -> Counter[int | None]:
        return Counter(map(self.reporter_of.__getitem__, ids & self.reporter_of.keys()))

    def query(self, watch: Watch, first: date, last: date) -> str:
        subject = with_units(self.filters[watch.subject], watch.with_units) if watch.subject else watch.text
        return narrowed(subject, *self.tags.tags, days_filter(first, last))


def volume(first: date, last: date) -> dict[int | None, int]:
    return reports_by_publisher(Article.objects.dated().on_days(first, last).filter(copy_of=None))


def matching(
    watches: Mapping[Watch, tuple[int, ...]], since: datetime, until: datetime
) -> dict[Watch, dict[int, float]]:
    """Each watch's articles, with its salience in them."""
    by_entity: defaultdict[int, dict[int, float]] = defaultdict(dict)
    mentions = mentions_of({pk for ids in watches.values() for pk in ids})
    for entity, pk, salience in mentions.filter(shown_at__range=(since, until)).values_list(
        "entity", "article", "salience"
    ):
        by_entity[entity][pk] = salience
    found = {
        watch: dict(pair for pk in reversed(ids) for pair in by_entity[pk].items()) for watch, ids in watches.items()
    }
    for watch in watches:
        if watch.is_search:
            found[watch] = dict.fromkeys(Finder(parse_query(watch.text), since, until).articles(MOST_MATCHES), 1.0)
    return found


def days_and_reporters(
    ids: Collection[int], first: date, last: date, tags: TagFilter
) -> tuple[dict[int, int], dict[int, int | None]]:
    """The day of each article, counted from `first`, and the publisher of each that counts as a report.

    Junk and round-ups are in no story, and so are left out.
    """
    is_wanted = Q(IS_GROUPED, language=tags.language) if tags.language else IS_GROUPED
    articles = Article.objects.on_days(first, last).among(ids, is_wanted).annotate(is_report=Q(IS_DATED, copy_of=None))
    rows = list(articles.values_list("pk", "shown_at", "date_only", "publisher", "is_report"))
    zone = timezone.get_current_timezone()
    days = {pk: (local_day(at, date_only, zone) - first).days for pk, at, date_only, _, _ in rows}
    return days, {pk: publisher for pk, _, _, publisher, is_report in rows if is_report}


def listed_articles(ids: Iterable[int]) -> dict[int, ListedArticle]:
    rows = Article.objects.filter(pk__in=id_list(ids)).values_list(*COLUMNS)
    return {row[0]: ListedArticle._make(row) for row in rows}


def quote(lines: Sequence[Line], watched: Mapping[Watch, tuple[int, ...]]) -> None:
    """From an article in one of the reader's languages, if the story has one."""
    articles = Article.objects.filter(pk__in=id_list(pk for line in lines for pk in line.quotable))
    readable = set(articles.filter(checked(Q(language__in=reading_languages()))).values_list("pk", flat=True))
    wanted = [(line.watch, max(line.quotable, key=readable.__contains__)) for line in lines]
    found = showing_sentences(wanted, watched)
    for line, key in zip(lines, wanted, strict=True):
        line.snippet = found.get(key)
