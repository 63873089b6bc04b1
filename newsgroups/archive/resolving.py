"""The second stage: tie an article's names to entities, and a reprint to its original. It has one writer."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.db import transaction

from entities.chunks import chunks
from entities.models import Entity, Ruling
from entities.readings import Evidence, Kind, Name, Reading
from entities.resolution import resolve
from entities.spelling import name_key
from newsgroups.archive.copies import mark_copies
from newsgroups.archive.leases import WRITER, try_lease
from newsgroups.archive.models import Analysis, Article, Mention, Stage
from newsgroups.archive.publishers import outlet
from newsgroups.archive.rows import insert_rows
from newsgroups.archive.stored import NAME_COLUMNS, name_row, stored_readings
from newsgroups.archive.turns import take_turn

BATCH = 800
"""Articles share many names, so a large batch costs less for each. It still holds its turn for only a second or two."""


def resolve_articles() -> int:
    done = 0
    with try_lease(WRITER) as held:
        while held:
            with transaction.atomic():
                held.confirm()
                take_turn()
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
    articles = Article.objects.filter(pk__in=readings).values_list("pk", "shown_at", "publisher__key")
    times, publishers = {pk: time for pk, time, _ in articles}, {pk: key for pk, _, key in articles}
    named = [(pk, without_outlet(reading, publishers[pk])) for pk, reading in readings.items()]
    rows = [
        (pk, entity, times[pk], *name_row(name))
        for (pk, names), found in zip(named, resolve_names(named), strict=True)
        for name, entity in zip(names, found, strict=True)
    ]
    Mention.objects.filter(article__in=readings).delete()
    insert_rows(Mention, ["article", "entity", "shown_at", *NAME_COLUMNS], rows)
    Analysis.objects.filter(pk__in=readings).update(unresolved=None)
    follow_merges()


def without_outlet(reading: Reading, publisher_key: str | None) -> list[Name]:
    """An outlet names itself as the source of its news. It stays where it is the news, as on a company's own site."""
    headline_end = reading.sentences[0][1]

    def is_credit(name: Name) -> bool:
        if _as_publisher(name.name) != publisher_key or name.type in (Kind.PERSON, Kind.PLACE):
            return False
        start, end = name.spans[0]
        is_signature = end == headline_end and reading.text[:start].rstrip().endswith(tuple("-–—:|"))
        is_firm = name.type == Kind.COMPANY and name.evidence > Evidence.GUESSED
        return not is_firm and (start >= headline_end or is_signature)

    return [name for name in reading.names if not is_credit(name)]


@lru_cache(maxsize=50_000)
def _as_publisher(name: str) -> str:
    return outlet(name_key(name), "")[0]


def resolve_names(articles: Sequence[tuple[int, Sequence[Name]]]) -> list[list[int]]:
    """The entity of each name of each article. Names that a person has ruled on are not open to resolution."""
    rulings = latest_rulings({name_key(name.name) for _, names in articles for name in names})

    def ruled(article: int, name: Name) -> int:
        return max(rulings.get((name_key(name.name), text), (0, 0)) for text in (article, None))[1]

    decided = [[(name, ruled(pk, name)) for name in names] for pk, names in articles]
    found = map(iter, resolve([[name for name, entity in names if not entity] for names in decided]))
    return [[entity or next(others) for _, entity in names] for names, others in zip(decided, found, strict=True)]


def latest_rulings(keys: set[str]) -> dict[tuple[str, int | None], tuple[int, int]]:
    """By key and article, the ruling's id and its entity."""
    rulings = Ruling.objects.order_by("pk").values_list("key", "text", "pk", "entity", "entity__merged_into")
    rows = (row for some in chunks(keys) for row in rulings.filter(key__in=some))
    return {(key, text): (pk, successor or entity) for key, text, pk, entity, successor in rows}


def follow_merges() -> None:
    absorbed = Entity.objects.filter(merged_into__gt=0, mentions__isnull=False).values_list("pk", "merged_into")
    for loser, winner in set(absorbed):
        Mention.objects.filter(entity=loser).update(entity=winner)
