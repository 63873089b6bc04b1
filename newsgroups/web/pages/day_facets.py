"""The choices of a day's filters. The leading ones are listed, and any other can be found by name."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.http import urlencode
from django.utils.text import slugify

from entities.models import Entity
from newsgroups.archive.models import Publisher
from newsgroups.base.chunks import chunks
from newsgroups.search.names import find_entities
from newsgroups.stories.listing.days import Day
from newsgroups.stories.listing.tags import TagFilter

LISTED = 14
MOST_FOUND = 50
LONGEST_NAME = 200


@dataclass(frozen=True)
class Choice:
    name: str
    stories: int
    url: str
    is_current: bool


@dataclass(frozen=True)
class Facet:
    field: str
    plural: str
    choices: list[Choice]
    total: int
    """How many there are to choose from, listed or not."""


def day_facets(request: HttpRequest, whole: Day, company: int, publisher: int, tags: TagFilter) -> dict[str, Any]:
    """Each filter's choices are counted as they would be with the other filter as it stands."""
    text = request.GET.get("find", "").strip()[:LONGEST_NAME]
    chosen: dict[str, Any] = {"company": company, "publisher": publisher, **asdict(tags)}
    in_force = {field: value for field, value in chosen.items() if value}
    kept = in_force | ({"order": order} if (order := request.GET.get("order")) else {})

    def facet(
        field: str, plural: str, rows: QuerySet[Any], stories: Mapping[int, int], exact: Collection[int]
    ) -> Facet:
        current, is_whole = in_force.get(field), request.GET.get("all") == field
        ids = [pk for at, pk in enumerate(stories) if text or is_whole or at < LISTED or pk == current]
        names = {pk: name for some in chunks(ids) for pk, name in rows.filter(pk__in=some).values_list("pk", "name")}
        if text:
            ids = [pk for pk in ids if pk in exact or folded(text) in folded(names[pk])]
        shown = sorted(ids[:MOST_FOUND] if text and not is_whole else ids, key=lambda pk: -stories[pk])
        choices = [Choice(names[pk], stories[pk], f"?{urlencode(kept | {field: pk})}", pk == current) for pk in shown]
        return Facet(field, plural, choices, len(ids) if text else len(stories))

    aliased = [entity.pk for entity in find_entities(text)] if text else []
    facets = [
        facet("company", "companies", Entity.objects.all(), whole.only(publisher=publisher).companies(), aliased),
        facet("publisher", "publishers", Publisher.objects.all(), whole.only(company=company).publishers(), ()),
    ]
    return {"find": text, "facets": [each for each in facets if each.total], "in_force": in_force, "kept": kept}


def folded(name: str) -> str:
    """Without case, accents or punctuation. A name in another script only loses its case."""
    return slugify(name).replace("-", "") or name.casefold()
