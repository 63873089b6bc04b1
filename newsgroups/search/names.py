"""Finds entities and publishers by what people type."""

import re
from collections.abc import Iterable

from django.db import connection
from django.db.models import Q, QuerySet

from entities.models import Alias, Entity
from entities.readings import Kind
from entities.spelling import name_key
from newsgroups.archive.models import Publisher
from newsgroups.archive.publishers import outlet
from newsgroups.search.parsing import UNREADABLE, written_filter

SHORTEST_START = 2
TICKER = re.compile(r"(?:[A-Za-z]+: ?)?\$?([A-Za-z0-9][A-Za-z0-9.-]{0,11})")
NUMBERED = re.compile(r".*#(\d{1,15})")


def shown_entities() -> QuerySet[Entity]:
    return Entity.objects.filter(merged_into=None, ignored=False)


def key_starts(start: str) -> Q:
    """SQLite's LIKE ignores case and so cannot use the index. A range on PostgreSQL would depend on its locale."""
    if connection.vendor == "postgresql":
        return Q(key__startswith=start)
    return Q(key__gte=start, key__lt=start + "\U0010ffff")


def with_alias(condition: Q) -> QuerySet[Entity]:
    return shown_entities().filter(pk__in=Alias.objects.filter(condition).values("entity")).order_by("-seen", "pk")


def with_ticker(text: str) -> list[Entity]:
    """AAPL, $AAPL, NASDAQ:AAPL and AAPL.O are all one."""
    if not (ticker := TICKER.fullmatch(text)):
        return []
    symbol = ticker[1].upper()
    condition = key_starts(f"${symbol} ") | key_starts(f"${symbol}.") | key_starts(f"${symbol.partition('.')[0]} ")
    return list(with_alias(condition)[:10])


def find_entities(text: str) -> list[Entity]:
    """Those with exactly this name, alias or ticker, the likeliest first. A name that ends in #12 is entity 12."""
    text = UNREADABLE.sub(" ", text).strip()
    if numbered := NUMBERED.fullmatch(text):
        entity = Entity.objects.filter(pk=numbered[1]).first()
        while entity and entity.merged_into:
            entity = entity.merged_into
        return [entity] if entity and not entity.ignored else []
    key = name_key(text)
    aliases = Alias.objects.filter(key=key, entity__merged_into=None, entity__ignored=False).select_related("entity")
    ranked = sorted(aliases, key=lambda alias: (-times_meant(alias), alias.entity_id))
    named, listed = [alias.entity for alias in ranked], with_ticker(text)
    is_symbol = text.startswith("$") or (text.isupper() and listed and not (named and named[0].seen > listed[0].seen))
    return list(dict.fromkeys([*listed, *named] if is_symbol else [*named, *listed]))


def times_meant(alias: Alias) -> int:
    """A short form that an entity merely might go by counts for nothing beside one that is in use."""
    is_its_name = not alias.is_short or alias.key == name_key(alias.entity.name)
    return alias.entity.seen if is_its_name else alias.uses + alias.uses_alone


def find_entity(text: str) -> Entity | None:
    return next(iter(find_entities(text)), None)


def complete_entities(start: str, limit: int = 8, kinds: Iterable[Kind] = Kind) -> list[Entity]:
    """Those with a name or alias that begins so, or with this ticker. The best known come first, exact ones sooner."""
    start = UNREADABLE.sub(" ", start).strip()
    types = [kind.value for kind in kinds]
    exact = [entity for entity in find_entities(start) if entity.type in types]
    # A key loses a last word that looks like a legal form, and "fed" becomes the Federal Reserve.
    key = name_key(f"{start}x")[:-1]
    begun = with_alias(key_starts(key)).filter(type__in=types)[:limit] if len(key) >= SHORTEST_START else []
    found = dict.fromkeys([*exact, *begun])
    return sorted(found, key=lambda entity: -entity.seen * (10 if entity in exact[:1] else 1))[:limit]


def entity_filter(entity: Entity) -> str:
    """What to write in a query to mean this entity and no namesake."""
    is_plain = find_entity(entity.name) == entity
    return written_filter("entity", entity.name if is_plain else f"{entity.name}#{entity.pk}")


def find_publishers(name: str) -> list[int]:
    return list(
        Publisher.objects.filter(Q(key=outlet(name, "")[0]) | Q(name__iexact=name)).values_list("pk", flat=True)
    )
