"""What a user has read, and what is new to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, Max, Min, OuterRef, Q
from django.utils import timezone

from newsgroups.accounts.models import User
from newsgroups.archive.models import Article, Articles, Stage
from newsgroups.desk.models import ReadMark, Visit
from newsgroups.stories.models import Membership
from newsgroups.stories.ranking import coverage

PAUSE = timedelta(hours=2)
"""Coming back sooner than this continues the same visit."""
FIRST_VISIT, LONGEST_ABSENCE = timedelta(days=1), timedelta(days=7)
"""How far back from the latest news the list reaches. It keeps an imported archive from flooding it."""


def is_read_by(user: User) -> Exists:
    return Exists(ReadMark.objects.filter(user=user, article=OuterRef("pk")))


def last_article() -> int:
    return Article.objects.aggregate(last=Max("pk"))["last"] or 0


def mark_read(user: User, story_id: int, upto: int | None = None) -> None:
    """`upto` is the last article that there was when the user saw the story, so that later ones stay unread."""
    ids = Membership.objects.filter(story=story_id, pk__lte=upto or last_article()).values_list("pk", flat=True)
    ReadMark.objects.bulk_create([ReadMark(user=user, article_id=pk) for pk in ids], ignore_conflicts=True)


def mark_unread(user: User, story_id: int) -> None:
    ReadMark.objects.filter(user=user, article__membership__story=story_id).delete()


def read_stories(user: User, story_ids: Sequence[int]) -> set[int]:
    """Those with no unread report. A further reprint is nothing new."""
    members = Article.objects.filter(membership__story__in=story_ids).values_list("membership__story")
    tallies = members.annotate(
        read=Count("pk", filter=is_read_by(user)), left=Count("pk", filter=~is_read_by(user) & Q(copy_of=None))
    )
    return {story for story, read, left in tallies if read and not left}


@dataclass(frozen=True)
class News:
    """What is new to a user at one moment."""

    user: User
    since: int
    upto: int
    start: datetime

    def arrivals(self) -> Articles:
        return Article.objects.filter(pk__gt=self.since, shown_at__gt=self.start)

    def stories(self) -> dict[int, int]:
        """The number of unread reports in each story that has any, the most covered first."""
        unread = self.arrivals().filter(~is_read_by(self.user), copy_of=None, membership__isnull=False)
        counts = defaultdict(list)
        for story, _, reports in unread.values_list("membership__story", "publisher").annotate(Count("pk")):
            counts[story].append(reports)
        return {story: sum(counts[story]) for story in sorted(counts, key=lambda pk: (-coverage(counts[pk]), -pk))}

    def continuing(self, story_ids: Sequence[int]) -> set[int]:
        """Those that were there before, or that the user has read."""
        known = Q(pk__lte=self.since) | Q(shown_at__lte=self.start) | is_read_by(self.user)
        members = Article.objects.filter(known, membership__story__in=story_ids)
        return set(members.values_list("membership__story", flat=True))


def news_for(user: User) -> News:
    visit = Visit.objects.filter(user=user).first()
    since = 0 if visit is None else visit.since if timezone.now() - visit.at < PAUSE else visit.upto
    latest = min(Article.objects.aggregate(latest=Max("shown_at"))["latest"] or timezone.now(), timezone.now())
    # An article that has no story yet could not be seen, so it belongs to the next visit.
    waiting = Article.objects.filter(
        stage__in=[Stage.NEW, Stage.ANALYSED, Stage.RESOLVED], pk__gt=since, membership=None
    )
    first_waiting = waiting.aggregate(first=Min("pk"))["first"]
    upto = first_waiting - 1 if first_waiting else last_article()
    return News(user, since, upto, latest - (LONGEST_ABSENCE if since else FIRST_VISIT))


def record_visit(user: User, upto: int, *, caught_up: bool = False) -> None:
    """The user has seen the list as far as article `upto`. Being caught up clears it at once."""
    news = news_for(user)
    upto = max(min(upto, news.upto), news.since)
    fields = {"at": timezone.now(), "since": upto if caught_up else news.since, "upto": upto}
    Visit.objects.update_or_create(user=user, defaults=fields)
