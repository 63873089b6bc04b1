"""Leases: one holder at a time across processes and machines, and none for long after a crash."""

import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from threading import Event, Thread

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from entities.errors import Problem
from newsgroups.archive.models import Lease

TERM = timedelta(seconds=30)
WRITER = "writer"
"""The lease of whoever is changing mentions, copies or stories."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Held:
    name: str
    holder: str

    def renew(self) -> bool:
        return Lease.objects.filter(name=self.name, holder=self.holder).update(until=timezone.now() + TERM) == 1

    def confirm(self) -> None:
        """Call inside a transaction, so that a holder who slept through the term writes nothing."""
        if not self.renew():
            raise Problem("Another process took over this work while this one was paused.")


def live_leases() -> QuerySet[Lease]:
    return Lease.objects.filter(until__gt=timezone.now())


def is_held(name: str) -> bool:
    return live_leases().filter(name=name).exists()


@contextmanager
def try_lease(name: str) -> Iterator[Held | None]:
    """The lease, or None if someone else has it."""
    held = Held(name, uuid.uuid4().hex)
    if not take(held):
        yield None
        return
    released = Event()
    Thread(target=keep_renewing, args=[held, released], daemon=True).start()
    try:
        yield held
    finally:
        released.set()
        Lease.objects.filter(name=name, holder=held.holder).delete()


@contextmanager
def wait_for_lease(name: str) -> Iterator[Held]:
    while True:
        with try_lease(name) as held:
            if held:
                yield held
                return
        time.sleep(0.2)


def take(held: Held) -> bool:
    if is_held(held.name):
        return False
    now = timezone.now()
    Lease.objects.bulk_create([Lease(name=held.name, holder="", until=now)], ignore_conflicts=True)
    lapsed = Lease.objects.filter(name=held.name, until__lte=timezone.now())
    return lapsed.update(holder=held.holder, until=timezone.now() + TERM) == 1


def keep_renewing(held: Held, released: Event) -> None:
    while not released.wait(TERM.total_seconds() / 4):
        try:
            held.renew()
        except DatabaseError as error:
            log.warning("Could not renew the lease on %s: %s", held.name, error)
        finally:
            connection.close()
