"""Resolves names to the entities of the archive. There is one writer."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from entities.models import Alias, Entity
from entities.readings import Name
from entities.register import Entry, Register, keys_of
from entities.spelling import name_key

KEYS_PER_QUERY = 20_000
COUNTED = ["is_short", "uses", "uses_alone"]
LEARNT = ["name", "full_name", "type", "ticker", "votes", "seen", "stated"]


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
    aliases = Alias.objects.select_related("entity").select_for_update()
    for start in range(0, len(ordered), KEYS_PER_QUERY):
        # Filtering on `merged_into` here would lead SQLite to scan that index instead of the keys'.
        found = sorted(aliases.filter(key__in=ordered[start : start + KEYS_PER_QUERY]), key=lambda alias: alias.pk)
        yield from (alias for alias in found if alias.entity.merged_into_id is None)


def _save(entries: list[Entry]) -> None:
    kept = [entry for entry in entries if not entry.winner]
    known, new = [e.entity for e in kept if e.entity.pk], [e.entity for e in kept if not e.entity.pk]
    Entity.objects.bulk_create(known, update_conflicts=True, unique_fields=["id"], update_fields=LEARNT)
    Entity.objects.bulk_create(new)
    aliases = [_copy(alias, entry.entity.pk) for entry in kept for alias in entry.aliases.values()]
    Alias.objects.bulk_create(aliases, update_conflicts=True, unique_fields=["entity", "key"], update_fields=COUNTED)
    _save_merges({entry.entity.pk: entry.final().entity.pk for entry in entries if entry.winner and entry.entity.pk})


def _copy(alias: Alias, entity_id: int) -> Alias:
    counts = {name: getattr(alias, name) for name in COUNTED}
    return Alias(entity_id=entity_id, key=alias.key, spelling=alias.spelling, **counts)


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
    moved = [_copy(alias, winners[alias.entity_id]) for alias in aliases]
    aliases.delete()
    Alias.objects.bulk_create(moved, ignore_conflicts=True)
