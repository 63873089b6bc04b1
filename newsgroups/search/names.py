"""Finds entities, publishers and folders by what people type."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from entities.directory import Directory
from entities.linking.company_lists import current_directory
from entities.linking.company_rows import company_rows
from entities.linking.identifiers import ruled_identifiers, symbol_start
from entities.models import Alias, Entity
from entities.readings import Kind
from entities.text.name_keys import name_key
from newsgroups.archive.models import Publisher
from newsgroups.archive.publishers import outlet
from newsgroups.base.lookups import checked
from newsgroups.intake.models import Feed
from newsgroups.search.aliases import has_symbol, key_starts, live_aliases, times_meant
from newsgroups.search.meanings import NUMBERED, Meanings, distinct
from newsgroups.search.parser import QUOTES, UNREADABLE
from newsgroups.search.query_edits import written_filter

SHORTEST_START = 2


def shown_entities() -> QuerySet[Entity]:
    return Entity.objects.filter(checked(Q(merged_into=None) & Q(seen__gt=0)), ignored=False)


def with_alias(condition: Q) -> QuerySet[Entity]:
    return shown_entities().filter(pk__in=Alias.objects.filter(condition).values("entity")).order_by("-seen", "pk")


def find_entities(text: str) -> list[Entity]:
    """Those with exactly this name, alias, ticker or ISIN, the likeliest first.

    If the likeliest is a company that the archive lacks, no other listed company stands in for it.
    """
    meanings = Meanings()
    found = meanings.of(text)
    if found and not found[0].pk:
        return distinct([*meanings.bearers(found[0]), *(each for each in found if not each.company)])
    return [entity for entity in found if entity.pk]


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
    listed = current_directory().complete(start, 5 * limit) if len(key) >= SHORTEST_START else []
    rows = distinct(company_rows(company.id for company in listed).values())
    found = dict.fromkeys([*exact, *begun, *(entity for entity in rows if entity.type in types)])
    return sorted(found, key=lambda entity: -entity.seen * (10 if entity in exact[:1] else 1))[:limit]


def entity_filter(entity: Entity, field: str = "entity") -> str:
    """What to write in a query to mean this entity and no namesake."""
    return entity_filters([entity], field)[0]


def entity_filters(entities: Sequence[Entity], field: str = "entity") -> list[str]:
    """In three queries. A name that another entity has a claim to, or has as its ticker, gets its number."""
    keys = [name_key(entity.name) for entity in entities]
    tickers = (has_symbol(entity.name) for entity in entities if entity.name.isupper())
    claims: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for alias in live_aliases().filter(reduce(or_, tickers, Q(key__in=keys))):
        key = name_key(alias.key.split()[0][1:]) if alias.key.startswith("$") else alias.key
        claims[key][alias.entity_id] = max(claims[key].get(alias.entity_id, 0), times_meant(alias))
    for pk, identifiers in ruled_identifiers().items():
        for identifier in identifiers:
            claims[name_key(symbol_start(identifier)[1:])].setdefault(pk, sys.maxsize)
    directory, filters = current_directory(), []
    for entity, key in zip(entities, keys, strict=True):
        is_clear = all(times < claims[key].get(entity.pk, 0) for pk, times in claims[key].items() if pk != entity.pk)
        is_clear = is_clear and leads_to(entity, directory, has_alias=entity.pk in claims[key])
        is_plain = is_clear and not re.search(r"^\$|#|^all$", entity.name, re.IGNORECASE)
        filters.append(written_filter(field, entity.name if is_plain else f"{entity.name}#{entity.pk}"))
    return filters


def leads_to(entity: Entity, directory: Directory, has_alias: bool) -> bool:
    """Whether the directory leaves the entity its name."""
    holders = directory.with_symbol(entity.name) if entity.name.isupper() or entity.name.isdigit() else []
    named = directory.identify(entity.name)
    if named and named.id == entity.company:
        return named.is_curated or holders[:1] in ([], [named])
    return has_alias and not named and not holders


def publisher_filter(publisher: Publisher) -> str:
    """What to write in a query to mean this publisher and no namesake."""
    is_plain = find_publishers(publisher.name) == [publisher.pk] and not re.search(f"[{QUOTES}]", publisher.name)
    return written_filter("publisher", publisher.name if is_plain else f"{publisher.name}#{publisher.pk}")


def find_publishers(name: str) -> list[int]:
    if numbered := NUMBERED.fullmatch(name):
        return list(Publisher.objects.filter(Q(pk=numbered[1]) | Q(name=name)).values_list("pk", flat=True))
    return list(
        Publisher.objects.filter(Q(key=outlet(name, "")[0]) | Q(name__iexact=name)).values_list("pk", flat=True)
    )


def find_sources(folder: str) -> list[int]:
    """Case is folded here, since SQLite folds only ASCII."""
    feeds = Feed.objects.exclude(folder="").values_list("pk", "folder")
    return [pk for pk, name in feeds if name.casefold() == folder.casefold()]
