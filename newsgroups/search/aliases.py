"""Queries on the entities' aliases."""

from django.db import connection
from django.db.models import Q, QuerySet

from entities.linking.identifiers import normal_identifier, symbol_start
from entities.models import Alias
from entities.text.name_keys import name_key
from newsgroups.base.lookups import checked


def live_aliases() -> QuerySet[Alias]:
    return Alias.objects.filter(checked(Q(entity__merged_into=None)), entity__ignored=False).select_related("entity")


def key_starts(start: str) -> Q:
    """SQLite's LIKE ignores case and so cannot use the index. A range on PostgreSQL would depend on its locale."""
    if connection.vendor == "postgresql":
        return Q(key__startswith=start)
    return Q(key__gte=start, key__lt=start + "\U0010ffff")


def has_symbol(text: str) -> Q:
    """The learnt listings that may be this one, on any exchange and in any share class."""
    if not normal_identifier(text):
        return Q(pk__in=[])
    start = symbol_start(text).partition(".")[0]
    return key_starts(f"{start} ") | key_starts(f"{start}.")


def times_meant(alias: Alias) -> int:
    """A short form that an entity merely might go by counts for nothing beside one that is in use."""
    is_its_name = not alias.is_short or alias.key == name_key(alias.entity.name)
    return alias.entity.seen if is_its_name else alias.uses + alias.uses_alone
