"""A run's life: previewed, then applied or discarded, and perhaps rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from entities.chunks import chunks
from entities.errors import Problem
from entities.progress import Progress, unseen
from newsgroups.accounts.models import User
from newsgroups.archive.calendar import local_day
from newsgroups.archive.leases import WRITER, wait_for_lease
from newsgroups.archive.models import Articles
from newsgroups.archive.turns import take_turn
from newsgroups.stories.applying import carry_out, remember, take_back
from newsgroups.stories.catching_up import caught_up
from newsgroups.stories.groupers import archive_grouper
from newsgroups.stories.models import Membership, Run
from newsgroups.stories.planning import plan_moves
from newsgroups.stories.proposing import Proposal, propose
from newsgroups.stories.reclustering.changes import describe
from newsgroups.stories.reclustering.defaults import Settings
from newsgroups.stories.surroundings import ready
from newsgroups.stories.threads import reopen_sequels


def runs() -> QuerySet[Run]:
    """Newest first, without the columns that grow with the archive."""
    light = Run.objects.defer("proposal", "moves", "emptied", "changes")
    return light.select_related("by", "applied_by", "undone_by").order_by("-pk")


def articles_on(first: date, last: date) -> Articles:
    """Raises Problem if there is nothing to recluster."""
    if first > last:
        raise Problem("The first day is after the last.")
    if not (articles := ready().on_days(first, last)).exists():
        raise Problem("There are no analysed articles on those days.")
    return articles


def preview_run(first: date, last: date, settings: Settings, *, by: User | None, progress: Progress = unseen) -> Run:
    """Changes no story and holds no lease, so it keeps nobody waiting."""
    from newsgroups.stories.reclustering.scoring import gold_verdicts

    run = Run(method=settings.method, options=settings.options, by=by)
    rows = list(articles_on(first, last).values_list("pk", "shown_at", "date_only"))
    days = {local_day(moment, date_only) for _, moment, date_only in rows}
    proposal = propose([pk for pk, *_ in rows], archive_grouper(*settings, progress), progress)
    progress("Comparing with the stories", 0, None)
    moves = plan_moves(caught_up(proposal, run.created)).moves
    describe(run, moves)
    run.scores = gold_verdicts(proposal, moves, settings, progress)
    run.first_day, run.last_day, run.articles, run.proposal = min(days), max(days), len(proposal), [*proposal.items()]
    progress("Comparing with the stories", 1, 1)
    run.save()
    return run


def apply_run(run: Run, *, by: User | None, progress: Progress = unseen) -> Run:
    """All or nothing. The run's figures become those of what it really did."""
    with writing("Applying", progress):
        run = Run.objects.get(pk=run.pk)
        check_can_apply(run)
        run.applied_by = by
        write_run(run, dict(run.proposal))
    return run


def write_run(run: Run, proposal: Proposal) -> None:
    """In a transaction that has its turn, under the writer's lease."""
    run.state, run.applied_at, run.articles, run.proposal = Run.State.APPLIED, timezone.now(), len(proposal), []
    plan = plan_moves(caught_up(proposal, run.created))
    describe(run, plan.moves)
    moves = carry_out(plan, grouped=proposal)
    remember(run, {pk: (old, new) for pk, (old, new) in moves.items() if old})
    run.save()
    placed = set(moves)
    for some in chunks(proposal):
        provisional = Membership.objects.filter(pk__in=some, regroup_at__isnull=False)
        placed.update(provisional.values_list("pk", flat=True))
        provisional.update(regroup_at=None)
    reopen_sequels(placed)


def roll_back_run(run: Run, *, by: User | None, progress: Progress = unseen) -> Run:
    """Its articles return to their former stories, under their former ids. Corrections made since still hold."""
    with writing("Rolling back", progress):
        run = Run.objects.get(pk=run.pk)
        check_can_roll_back(run)
        take_back(run)
        run.state, run.undone_at, run.undone_by, run.moves = Run.State.ROLLED_BACK, timezone.now(), by, []
        # Or the next night would do again what has just been taken back.
        run.default_since = None
        run.save()
    return run


def discard_run(run: Run) -> None:
    if not Run.objects.filter(pk=run.pk, state=Run.State.PREVIEW).update(state=Run.State.DISCARDED, proposal=[]):
        raise Problem("Only a preview can be discarded.")


def next_to_roll_back() -> Run | None:
    """A run that moved nothing stands in no one's way."""
    return runs().filter(state=Run.State.APPLIED, moved__gt=0).order_by("-applied_at").first()


def check_can_apply(run: Run) -> None:
    if run.state != Run.State.PREVIEW:
        raise Problem(f"Run {run.pk} was {run.get_state_display().lower()} already. Make a new preview.")


def check_can_roll_back(run: Run) -> None:
    if run.state != Run.State.APPLIED:
        raise Problem(f"Run {run.pk} is not in force, so there is nothing to roll back.")
    if (newest := next_to_roll_back()) and newest.happened_at > run.happened_at:
        raise Problem(f"Runs are rolled back newest first. Roll back run {newest.pk} before this one.")


@contextmanager
def writing(step: str, progress: Progress) -> Iterator[None]:
    progress("Waiting for other grouping to finish", 0, None)
    with wait_for_lease(WRITER) as held:
        progress(step, 0, None)
        with transaction.atomic():
            held.confirm()
            take_turn()
            yield
            # The last chance for a cancelled job to stop, and it takes the whole transaction with it.
            progress("Saving", 1, 1)
