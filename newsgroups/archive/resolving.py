"""The second stage: tie an article's names to entities, and a reprint to its original. It has one writer."""

from collections.abc import Mapping

from django.db import transaction

from entities.models import Entity
from entities.readings import Reading
from entities.resolution import resolve
from newsgroups.archive.copies import mark_copies
from newsgroups.archive.leases import WRITER, try_lease
from newsgroups.archive.models import Analysis, Article, Mention, Stage
from newsgroups.archive.rows import insert_rows
from newsgroups.archive.stored import NAME_COLUMNS, name_row, stored_readings

BATCH = 250


def resolve_articles() -> int:
    done = 0
    with try_lease(WRITER) as held:
        while held:
            with transaction.atomic():
                held.confirm()
                waiting = Article.objects.at(Stage.ANALYSED).select_for_update().order_by("pk")
                if not (ids := list(waiting.values_list("pk", flat=True)[:BATCH])):
                    break
                readings = stored_readings(ids)
                save_mentions(readings)
                mark_copies(readings)
                Article.objects.filter(pk__in=ids).update(stage=Stage.RESOLVED)
            done += len(ids)
    return done


def save_mentions(readings: Mapping[int, Reading]) -> None:
    times = dict(Article.objects.filter(pk__in=readings).values_list("pk", "shown_at"))
    entities = resolve([reading.names for reading in readings.values()])
    rows = [
        (pk, entity, times[pk], *name_row(name))
        for (pk, reading), found in zip(readings.items(), entities, strict=True)
        for name, entity in zip(reading.names, found, strict=True)
    ]
    Mention.objects.filter(article__in=readings).delete()
    insert_rows(Mention, ["article", "entity", "shown_at", *NAME_COLUMNS], rows)
    Analysis.objects.filter(pk__in=readings).update(unresolved=None)
    follow_merges()


def follow_merges() -> None:
    absorbed = Entity.objects.filter(merged_into__gt=0, mentions__isnull=False).values_list("pk", "merged_into")
    for loser, winner in set(absorbed):
        Mention.objects.filter(entity=loser).update(entity=winner)
