"""Workers: on a single machine, one child process of `serve` that also keeps the schedule."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.conf import settings

from entities.errors import Problem
from newsgroups.archive.children import end_with_parent

RESTART_SECONDS = 2


def brokered_app() -> Any:
    from newsgroups.site.celery import app

    if settings.ONE_MACHINE:
        raise Problem("Set CELERY_BROKER_URL first. On one machine, `newsgroups serve` does all the work itself.")
    return app


def work() -> None:
    end_with_parent()
    import django

    django.setup()
    from celery.beat import EmbeddedService

    from newsgroups.archive.chores import QUEUES
    from newsgroups.site.celery import app

    # The memory transport lives inside one process, so the beat must be a thread here.
    EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler).start()
    app.WorkController(
        pool_cls="threads", concurrency=8, queues=QUEUES, without_gossip=True, without_mingle=True
    ).start()


@contextmanager
def child_worker() -> Iterator[None]:
    """Keeps a worker running. Stopping it at any moment loses nothing, since the database holds its work."""
    stopping, context = Event(), multiprocessing.get_context("spawn")

    def supervise() -> None:
        while not stopping.is_set():
            child = context.Process(target=work, name="worker")
            child.start()
            while child.is_alive() and not stopping.wait(0.2):
                pass
            child.kill()
            child.join()
            stopping.wait(RESTART_SECONDS)

    supervisor = Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
