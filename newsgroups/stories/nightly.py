"""Regroups, with hindsight, the days that have gained articles. A missed night is due until it is made up."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from newsgroups.archive.calendar import local_day, midnight
from newsgroups.archive.chunks import chunks
from newsgroups.archive.leases import WRITER, Held, try_lease, wait_for_lease
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.progress import Progress, unseen
from newsgroups.grouping.methods import grouper
from newsgroups.stories.applying import apply_proposal
from newsgroups.stories.models import Membership, Run, Story
from newsgroups.stories.proposing import propose, ready
from newsgroups.stories.threads import MEMORY

NIGHT = time(3)
HINDSIGHT = timedelta(days=2)
"""New articles can show how those of the days just before belong together."""
IMPORT_BACKLOG = 200


def next_night(now: datetime) -> datetime:
    tonight = datetime.combine(now.date(), NIGHT, now.tzinfo)
    return tonight if tonight > now else tonight + timedelta(days=1)


def overdue() -> QuerySet[Membership]:
    return Membership.objects.filter(regroup_at__lte=timezone.now(), article__stage__gte=Stage.RESOLVED)


def is_due() -> bool:
    """Not in the middle of an import, which would only need it again."""
    backlog = Article.objects.filter(stage__range=(Stage.NEW, Stage.RESOLVED))
    return overdue().exists() and not backlog[IMPORT_BACKLOG:].exists()


def run_nightly() -> int:
    with try_lease(WRITER) as held:
        return regroup(days_of(overdue()), held, unseen) if held else 0


def regroup_new_days(progress: Progress = unseen) -> int:
    """What the nightly run would do, now, and also for articles that have joined no story yet."""
    with wait_for_lease(WRITER) as held:
        waiting = Article.objects.at(Stage.RESOLVED).values_list("shown_at", "date_only")
        return regroup(days_of(overdue()) | {local_day(*row) for row in waiting.iterator()}, held, progress)


def days_of(members: QuerySet[Membership]) -> set[date]:
    return {local_day(*row) for row in members.values_list("article__shown_at", "article__date_only").iterator()}


def regroup(days: set[date], held: Held, progress: Progress) -> int:
    if not days:
        return 0
    ids = [pk for span in spans(days) for pk in ready().on_days(*span).values_list("pk", flat=True)]
    proposal = propose(ids, grouper(), progress)
    with transaction.atomic():
        held.confirm()
        moves = apply_proposal(proposal)
        for some in chunks(proposal):
            Membership.objects.filter(pk__in=some, regroup_at__isnull=False).update(regroup_at=None)
        # Later stories may continue one that has only now come in.
        later = midnight(min(days)), midnight(max(days) + timedelta(days=1)) + MEMORY
        Story.objects.filter(last_at__range=later).update(is_threaded=False)
        Run.objects.create(
            first_day=min(days) - HINDSIGHT, last_day=max(days), articles=len(proposal), moved=len(moves)
        )
    return len(proposal)


def spans(days: Iterable[date]) -> Iterator[tuple[date, date]]:
    """The days, each with its hindsight, as ranges that do not overlap."""
    first, *rest = sorted(days)
    last = first
    for day in rest:
        if day - HINDSIGHT > last + timedelta(days=1):
            yield first - HINDSIGHT, last
            first = day
        last = day
    yield first - HINDSIGHT, last
