"""The stories that are new to a user. A report stays in the list until they read it or say that they are caught up.

Articles are numbered in the order of their arrival. What arrives after a visit counts as news unless it was published
long before the latest news of that visit, which keeps an imported archive out of the list. `Visit.windows` holds these
limits, so that neither time nor later news changes what has counted.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Min, Q
from django.utils import timezone

from newsgroups.accounts.models import User
from newsgroups.archive.models import Article, Articles, Stage
from newsgroups.base.lookups import checked
from newsgroups.desk.changes import IN_A_ROW, story_changes
from newsgroups.desk.front_page import Choices, Selection, select
from newsgroups.desk.models import ReadMark, Visit
from newsgroups.desk.read_state import is_read_by, last_article
from newsgroups.stories.importance.standings import COLUMNS, ListedArticle, standings
from newsgroups.stories.summary.key_facts import KeyFact

PAUSE = timedelta(hours=2)
"""Coming back sooner than this continues the same visit."""
FIRST_REACH, LATER_REACH = timedelta(days=1), timedelta(days=7)
"""How long before the latest news a report may have been published: at the first visit, and for later arrivals."""
MOST_WINDOWS = 12
MOST_REPORTS = 20_000
"""The list ranks the latest of the unread reports, and says so if there are more."""

Windows = dict[int, datetime]
"""From an article's id to the time after which the articles that follow it must be published. The ids rise."""


class Snapshot(NamedTuple):
    """Fixes the list, so that reading and arrivals move no story from one of its pages to another."""

    since: int
    """The last article that was there at the visit before."""
    last_article: int
    last_mark: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Snapshot | None":
        parts = text.split("-")
        is_valid = len(parts) == len(cls._fields) and all(part.isdecimal() and len(part) < 16 for part in parts)
        return cls(*map(int, parts)) if is_valid else None


class Unread(NamedTuple):
    reports: int
    is_from_earlier_visit: bool
    """None of them has arrived since the last visit."""


@dataclass(frozen=True)
class News:
    """What is new to a user at one moment."""

    user: User
    windows: Windows
    snapshot: Snapshot
    upto: int
    """Every article as far as this one could be seen."""

    def is_news(self) -> Q:
        ends = [*list(self.windows)[1:], self.snapshot.last_article]
        ranges = zip(self.windows.items(), ends, strict=True)
        within = (Q(pk__gt=after, pk__lte=end, shown_at__gt=start) for (after, start), end in ranges)
        # Only the time may lead to an index. A first visit's range of ids is the whole archive.
        return Q(checked(Q(*within, _connector=Q.OR)), shown_at__gt=min(self.windows.values()))

    def reports(self) -> Articles:
        unread = ~is_read_by(self.user, self.snapshot.last_mark)
        reports = Article.objects.filter(self.is_news(), unread, copy_of=None, membership__isnull=False)
        return reports.order_by("-shown_at", "-pk")

    @cached_property
    def rows(self) -> list[ListedArticle]:
        return list(map(ListedArticle._make, self.reports().values_list(*COLUMNS)[: MOST_REPORTS + 1]))

    def first_left_out(self) -> Article | None:
        """The latest of the unread reports for which the list has no room."""
        return Article.objects.defer("text").get(pk=self.rows[-1][0]) if len(self.rows) > MOST_REPORTS else None

    def stories(self, choices: Choices) -> tuple[dict[int, Unread], Selection]:
        """Those with a report since the last visit come first, and each part is in the chosen order."""
        rows = self.rows[:MOST_REPORTS]
        counts = Counter(row.story for row in rows)
        arrived = {row.story for row in rows if row.pk > self.snapshot.since}
        selection = select(standings(rows), self.user, choices)
        ranked = sorted(selection.stories, key=lambda story: story not in arrived)
        return {story: Unread(counts[story], story not in arrived) for story in ranked}, selection

    def continuing(self, story_ids: Sequence[int]) -> set[int]:
        """Those with an article that the user has read or cleared, or that was old news to them."""
        return set(self.members(story_ids).filter(self.is_known()).values_list("membership__story", flat=True))

    def updates(self, story_ids: Collection[int]) -> dict[int, KeyFact]:
        """For each story whose unread reports say something new, the main thing."""
        found = story_changes(self.members(story_ids), self.is_known(), IN_A_ROW)
        return {story: facts[0] for story, facts in found.items() if facts}

    def members(self, story_ids: Collection[int]) -> Articles:
        return Article.objects.filter(pk__lte=self.snapshot.last_article, membership__story__in=story_ids)

    def is_known(self) -> Q:
        return ~self.is_news() | Q(is_read_by(self.user, self.snapshot.last_mark))


def news_for(user: User, snapshot: Snapshot | None = None) -> News:
    """The first look at any news fixes where the user's list begins."""
    last = last_article()
    visit = Visit.objects.filter(user=user).first() or first_visit(user, last)
    last_mark = ReadMark.objects.aggregate(last=Max("pk"))["last"] or 0
    snapshot = snapshot or Snapshot(previous_visit(visit), last, last_mark)
    return News(user, windows_of(visit), snapshot, last_seen(visit, snapshot.last_article))


def first_visit(user: User, last: int) -> Visit:
    latest = latest_news(last)
    windows = {last: latest - LATER_REACH, 0: latest - FIRST_REACH}
    fields = {"at": timezone.now(), "since": 0, "upto": 0, "windows": stored(windows)}
    return Visit.objects.get_or_create(user=user, defaults=fields)[0] if last else Visit(user=user, **fields)


def previous_visit(visit: Visit) -> int:
    return visit.since if timezone.now() - visit.at < PAUSE else visit.upto


def last_seen(visit: Visit, last: int) -> int:
    """An article that has no story yet could not be seen, so it belongs to the next visit."""
    stages = [Stage.NEW, Stage.ANALYSED, Stage.RESOLVED]
    waiting = Article.objects.filter(stage__in=stages, pk__gt=visit.upto, membership=None)
    first_waiting = waiting.aggregate(first=Min("pk"))["first"]
    return min(first_waiting - 1, last) if first_waiting else last


def latest_news(upto: int) -> datetime:
    times = Article.objects.filter(pk__lte=upto).order_by("-shown_at").values_list("shown_at", flat=True)
    return min(times.first() or timezone.now(), timezone.now())


@transaction.atomic
def record_visit(user: User, upto: int, *, caught_up: bool = False) -> None:
    """The user has seen the list as far as article `upto`. Being caught up clears it that far."""
    if not (last := last_article()):
        return
    visit = Visit.objects.select_for_update().filter(user=user).first() or first_visit(user, last)
    upto = min(upto, last_seen(visit, last))
    windows = with_window(windows_of(visit), upto, latest_news(upto) - LATER_REACH)
    if caught_up:
        windows = {max(after, upto): start for after, start in windows.items()}
    visit.since = max(previous_visit(visit), min(windows))
    visit.at, visit.upto, visit.windows = timezone.now(), max(visit.upto, upto), stored(windows)
    visit.save()


def with_window(windows: Windows, after: int, start: datetime) -> Windows:
    """Adds one if the news has moved on by a day. If that makes too many, two old ones join, which hides nothing."""
    if after <= max(windows) or start - windows[max(windows)] < timedelta(days=1):
        return windows
    windows = windows | {after: start}
    if len(windows) > MOST_WINDOWS:
        _, second, third, *_ = windows
        windows[second] = min(windows[second], windows.pop(third))
    return windows


def windows_of(visit: Visit) -> Windows:
    return {after: datetime.fromisoformat(start) for after, start in visit.windows}


def stored(windows: Windows) -> list[tuple[int, str]]:
    return sorted((after, start.isoformat()) for after, start in windows.items())
