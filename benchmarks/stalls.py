"""Inputs of awkward shapes, each added to the scratch archive in NEWSGROUPS_HOME or DATABASE_URL.

    python -m benchmarks.stalls story 2825     # makes one story of that many of the archive's articles, and splits it
    python -m benchmarks.stalls long 300       # that many articles of 100 kB, made from the archive's sentences
    python -m benchmarks.stalls table 1        # that many tables of 900 kB
    python -m benchmarks.stalls names 1        # that many lists of names of 900 kB

It prints CPU time: in all, and of the longest transaction, which is how long another write may have to wait.
"""

import os
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "newsgroups.site.settings")
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from entities.models import Entity  # noqa: E402
from newsgroups.accounts.models import Role, User  # noqa: E402
from newsgroups.archive.models import Article  # noqa: E402
from newsgroups.stories.corrections.stories import split_story  # noqa: E402
from newsgroups.stories.models import Story  # noqa: E402
from newsgroups.stories.regrouping.apply import apply_proposal  # noqa: E402
from newsgroups.stories.regrouping.pieces import pieces  # noqa: E402
from newsgroups.stories.regrouping.proposal import Proposal  # noqa: E402
from tests import news, shapes  # noqa: E402

transactions: list[tuple[float, str]] = []


def time_transactions() -> None:
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def entered(self: Any) -> None:
        if not connection.in_atomic_block:
            connection.began = time.thread_time()
        enter(self)

    def left(self: Any, *details: Any) -> None:
        leave(self, *details)
        if not connection.in_atomic_block:
            caller = sys._getframe(3 if sys._getframe(1).f_code.co_name == "batch_write" else 1)
            where = getattr(caller.f_locals.get("func"), "__name__", caller.f_code.co_name)
            transactions.append((time.thread_time() - connection.began, where))

    transaction.Atomic.__enter__, transaction.Atomic.__exit__ = entered, left


@contextmanager
def measured(label: str) -> Iterator[list[str]]:
    transactions.clear()
    start, notes = time.process_time(), []
    yield notes
    longest = {where: seconds for seconds, where in sorted(transactions) if seconds > 0.05}
    worst = ", ".join(f"{where} {longest[where]:.2f} s" for where in sorted(longest, key=longest.get, reverse=True)[:4])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{label:24} {time.process_time() - start:6.2f} s {peak:5} MB  {' '.join(notes)} {worst}", flush=True)


def show(*paths: str) -> None:
    client = Client(HTTP_HOST="localhost")
    client.force_login(User.objects.get_or_create(username="stall-benchmark", role=Role.ADMIN)[0])
    for path in paths:
        client.get(path)
        with measured(path) as notes:
            reply = client.get(path)
            assert reply.status_code == 200, path
            notes.append(f"{len(reply.content) // 1000:,} kB")


def large_story(size: int) -> None:
    ids = list(Article.objects.filter(is_round_up=False).order_by("-shown_at").values_list("pk", flat=True)[:size])
    story = Story.objects.create()
    for label, some in ((f"A story of {len(ids):,}", ids[1:]), ("One more article", ids[:1])):
        with measured(label):
            for piece in pieces(Proposal(dict.fromkeys(some, story.pk), since=story.first_at)):
                apply_proposal(piece)
    originals = story.members.filter(article__copy_of=None).values_list("pk", flat=True)
    for number, pk in enumerate(list(originals[:28]), 1):
        if number in (1, 28):
            with measured(f"Split {number}"):
                split_story(story=story, articles=[pk], by=None)
        else:
            split_story(story=story, articles=[pk], by=None)
    show(f"/stories/{story.pk}/", f"/api/stories/{story.pk}/")


def long_text() -> str:
    texts = Article.objects.filter(pk__in=random.sample(range(1, 4000), 150)).values_list("text", flat=True)
    lines = [line for text in texts for line in text.splitlines()]
    return "\n".join(random.sample(lines, len(lines)))[:100_000]


def ingest(text: Callable[[], str], count: int) -> None:
    records = [news.record(f"shape-{n}", n / 100, "Northwire", f"Filing number {n}", text()) for n in range(count)]
    entities = Entity.objects.count()
    with measured(f"Ingest {count}") as notes:
        news.ingest(records)
        notes.append(f"{Entity.objects.count() - entities:,} new entities;")
    last = Article.objects.latest("pk")
    stories = [each.get_absolute_url() for each in Story.objects.filter(members__article=last)]
    show(f"/articles/{last.pk}/", f"/api/articles/{last.pk}/", *stories, "/search/?q=filing+number")


if __name__ == "__main__":
    random.seed(1)
    time_transactions()
    shape, size = sys.argv[1], int(sys.argv[2])
    texts = {"long": long_text, "table": lambda: shapes.table(900_000), "names": lambda: shapes.names(900_000)}
    large_story(size) if shape == "story" else ingest(texts[shape], size)
