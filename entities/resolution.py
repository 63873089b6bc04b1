"""Resolves names to the entities of the archive. There is one writer."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from entities.models import Alias, Entity
from entities.readings import Name
from entities.register import Entry, Register, keys_of
from entities.spelling import name_key

KEYS_PER_QUERY = 20_000
LEARNT = ["name", "type", "ticker", "votes", "seen", "stated"]


@transaction.atomic
def resolve(texts: Sequence[Sequence[Name]]) -> list[list[int]]:
    """The entity id of each name of each text. Two names of one text may share an id.

    An entity found to be the same as another gets `merged_into` and loses its aliases to it.
    """
    names = [name for text in texts for name in text]
    register = Register(_aliases({key for name in names for key in keys_of(name)}))
    entries = {id(name): register.enter(name) for name in sorted(names, key=_fullest_first)}
    register.merge_short_names()
    _save(list(register.touched))
    return [[entries[id(name)].final().entity.pk for name in text] for text in texts]


def _fullest_first(name: Name) -> tuple[int, int, str]:
    return -name_key(name.name).count(" "), -name.evidence, name.name


def _aliases(keys: set[str]) -> Iterator[Alias]:
    """Locked, so that saving cannot overwrite what a person changes meanwhile."""
    ordered = sorted(keys)
    live = Alias.objects.filter(entity__merged_into=None).select_related("entity").select_for_update().order_by("pk")
    for start in range(0, len(ordered), KEYS_PER_QUERY):
        yield from live.filter(key__in=ordered[start : start + KEYS_PER_QUERY])


def _save(entries: list[Entry]) -> None:
    kept = [entry for entry in entries if not entry.winner]
    known, new = [e.entity for e in kept if e.entity.pk], [e.entity for e in kept if not e.entity.pk]
    Entity.objects.bulk_create(known, update_conflicts=True, unique_fields=["id"], update_fields=LEARNT)
    Entity.objects.bulk_create(new)
    aliases = [
        Alias(entity=entry.entity, key=key, spelling=alias.spelling, is_short=alias.is_short, uses=alias.uses)
        for entry in kept
        for key, alias in entry.aliases.items()
    ]
    Alias.objects.bulk_create(
        aliases, update_conflicts=True, unique_fields=["entity", "key"], update_fields=["is_short", "uses"]
    )
    _save_merges({entry.entity.pk: entry.final().entity.pk for entry in entries if entry.winner and entry.entity.pk})


def _save_merges(winners: dict[int, int]) -> None:
    """Losers, and those they had absorbed, point straight at the winner."""
    if not winners:
        return
    absorbed = Entity.objects.filter(merged_into__in=winners).values_list("pk", "merged_into")
    targets = winners | {pk: winners[loser] for pk, loser in absorbed}
    Entity.objects.bulk_update(
        [Entity(pk=pk, merged_into_id=winner) for pk, winner in targets.items()], ["merged_into"]
    )
    aliases = Alias.objects.filter(entity__in=winners)
    moved = [
        Alias(entity_id=winners[a.entity_id], key=a.key, spelling=a.spelling, is_short=a.is_short, uses=a.uses)
        for a in aliases
    ]
    aliases.delete()
    Alias.objects.bulk_create(moved, ignore_conflicts=True)
