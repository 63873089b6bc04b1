"""The worker and the schedule of a single machine, as one child process of `serve`."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from newsgroups.archive.children import end_with_parent

RESTART_SECONDS = 2


def work() -> None:
    end_with_parent()
    import django

    django.setup()
    from celery.beat import EmbeddedService

    from newsgroups.site.celery import QUEUES, app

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
