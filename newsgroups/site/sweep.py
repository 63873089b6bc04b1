"""Finds the chores that are due, and runs them. The database says what is due; a Celery message only wakes a worker."""

import logging
import time
from contextlib import suppress

from django.db import Error

from newsgroups.archive import analyser, multilingual
from newsgroups.archive import chores as archive
from newsgroups.archive.models import Article, Stage
from newsgroups.base.errors import Problem
from newsgroups.base.progress import Progress, no_progress
from newsgroups.desk import chores as desk
from newsgroups.intake import chores as intake
from newsgroups.search import chores as search
from newsgroups.stories import chores as stories
from newsgroups.stories import live, nightly
from newsgroups.work import heartbeat
from newsgroups.work.leases import release_abandoned
from newsgroups.work.outages import is_outage

CHORES = intake.CHORES | archive.CHORES | stories.CHORES | search.CHORES | desk.CHORES
log = logging.getLogger(__name__)


def due_chores() -> list[str]:
    try:
        release_abandoned()
        return heartbeat.note_sweep([name for name, chore in CHORES.items() if chore.is_due()])
    except Error as error:
        report(heartbeat.SWEEP, error)
        return []


def attempt(name: str) -> int:
    """Do a chore, and note how it went. One that fails stays due."""
    try:
        return perform(name)
    except Exception as error:
        report(name, error)
        with suppress(Error):
            heartbeat.note_failure(name, str(error) or type(error).__name__)
        return 0


def perform(name: str) -> int:
    """Do a chore, and tally what it did for the status page."""
    meter = heartbeat.Meter(name)
    return meter.reach(CHORES[name].run(meter))


def report(name: str, error: Exception) -> None:
    is_bug = not isinstance(error, Problem) and not is_outage(error)
    log.error("The %s work failed: %s", name, " ".join(str(error).split()), exc_info=is_bug)


def finish_articles(progress: Progress = no_progress) -> None:
    """Take every article that is stored now to its story, sharing the work with any running worker.

    It ends with a run over their days, unless they are few among the articles there.
    """
    are_few = live.are_few(Article.objects.filter(stage__range=(Stage.NEW, Stage.RESOLVED)))
    newest = Article.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    may_fetch = True
    while True:
        analyser.analyse_articles(heartbeat.Meter("analyse", progress), between_batches=lambda: perform("resolve"))
        if may_fetch and multilingual.is_wanted():
            may_fetch = False
            try:
                multilingual.catch_up(progress)
            except Problem as problem:
                log.warning("%s", problem)
        perform("resolve")
        if not Article.objects.filter(stage__in=[Stage.NEW, Stage.ANALYSED], pk__lte=newest).exists():
            break
        time.sleep(0.5)
    while are_few and Article.objects.filter(stage=Stage.RESOLVED, pk__lte=newest).exists():
        if not perform("assign"):
            time.sleep(0.2)
    if not are_few or nightly.is_due():
        heartbeat.Meter("nightly").reach(nightly.regroup_new_days(progress))
    for name, chore in CHORES.items():
        while chore.ends_import and chore.is_due():
            if not perform(name):
                time.sleep(0.2)
