"""Resolves names to the entities of the archive. There is one writer."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Window
from django.db.models.functions import RowNumber

from entities.chunks import chunks
from entities.models import Alias, Entity
from entities.readings import Name
from entities.register import Entry, Register, keys_of
from entities.spelling import name_key

VALUES_PER_QUERY = 20_000
RIVALS = 5
COUNTED = ["is_short", "uses", "uses_alone"]
LEARNT = ["name", "full_name", "type", "ticker", "votes", "seen", "stated"]


@transaction.atomic
def resolve(texts: Sequence[Sequence[Name]]) -> list[list[int]]:
    """The entity id of each name of each text. Two names of one text may share an id.

    An entity found to be the same as another gets `merged_into` and loses its aliases to it.
    """
    names = [name for text in texts for name in text]
    aliases = _aliases({key for name in names for key in keys_of(name)})
    stored = {_state(alias, alias.entity_id) for alias in aliases}
    register = Register(aliases)
    entries = {id(name): register.enter(name) for name in sorted(names, key=_fullest_first)}
    register.merge_respellings()
    register.merge_short_names()
    _save(list(register.touched), stored)
    return [[entries[id(name)].final().entity.pk for name in text] for text in texts]


def _fullest_first(name: Name) -> tuple[int, int, str]:
    return -name_key(name.name).count(" "), -name.evidence, name.name


def _aliases(keys: set[str]) -> list[Alias]:
    """With their entities locked, so that saving cannot overwrite what a person changes meanwhile."""
    holders = {pk for some in chunks(sorted(keys), VALUES_PER_QUERY) for pk in _strongest_holders(some)}
    aliases = Alias.objects.select_related("entity").select_for_update()
    # Filtered here: given a second condition, SQLite may scan the index of that one instead.
    found = (alias for some in chunks(sorted(holders), VALUES_PER_QUERY) for alias in aliases.filter(entity__in=some))
    live = [alias for alias in found if alias.key in keys and alias.entity.merged_into_id is None]
    return sorted(live, key=lambda alias: alias.pk)


def _strongest_holders(keys: Sequence[str]) -> Iterable[int]:
    """A large archive has thousands of Smiths, of whom only the best known could be meant by "Smith"."""
    rank = Window(RowNumber(), partition_by=["key", "is_short"], order_by=["-uses", "pk"])
    ranked = Alias.objects.filter(key__in=keys).annotate(rank=rank)
    return ranked.filter(rank__lte=RIVALS).values_list("entity", flat=True)


def _state(alias: Alias, entity_id: int) -> tuple[object, ...]:
    return entity_id, alias.key, *(getattr(alias, name) for name in COUNTED)


def _save(entries: list[Entry], stored: set[tuple[object, ...]]) -> None:
    kept = [entry for entry in entries if not entry.winner]
    known, new = [e.entity for e in kept if e.entity.pk], [e.entity for e in kept if not e.entity.pk]
    Entity.objects.bulk_create(known, update_conflicts=True, unique_fields=["id"], update_fields=LEARNT)
    Entity.objects.bulk_create(new)
    held = [(alias, entry.entity.pk) for entry in kept for alias in entry.aliases.values()]
    aliases = [_copy(*each) for each in held if _state(*each) not in stored]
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
