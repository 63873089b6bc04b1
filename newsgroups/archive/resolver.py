"""The second stage: link an article's names to entities, and a reprint to its original. It has one writer."""

from newsgroups.archive.copies import mark_copies
from newsgroups.archive.mentions import save_mentions
from newsgroups.archive.models import Analysis, Article, Stage
from newsgroups.archive.scores import save_scores
from newsgroups.archive.stored import stored_readings
from newsgroups.work.batch_writes import batch_write
from newsgroups.work.leases import WRITER, try_lease
from newsgroups.work.write_lock import take_write_lock

BATCH, CHARACTERS = 800, 1_000_000
"""Articles share many names, so a large batch costs less for each. But it holds the write lock."""


def resolve_articles() -> int:
    done = 0
    with try_lease(WRITER) as held:
        while held:
            with batch_write(held):
                take_write_lock()
                waiting = Article.objects.at(Stage.ANALYSED).select_for_update().order_by("pk")
                if not (ids := waiting.batch(BATCH, CHARACTERS)):
                    break
                readings = stored_readings(ids)
                save_mentions(readings)
                save_scores(readings)
                mark_copies(readings)
                Analysis.objects.filter(pk__in=ids).update(unresolved=None)
                Article.objects.filter(pk__in=ids).update(stage=Stage.RESOLVED)
            done += len(ids)
    return done
