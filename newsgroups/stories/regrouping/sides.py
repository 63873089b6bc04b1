"""What a correction says of articles, and how the corrections that name an article are found.

A correction lists its articles in `Correction.sides`. `Placement` rows are an index to those lists. An article that
many corrections name in passing, as the splits of one large story do, needs a row for only one of them.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from newsgroups.base.chunks import chunks
from newsgroups.base.id_lists import id_list
from newsgroups.base.rows import insert_rows
from newsgroups.stories.models import Correction, Placement


class Side(NamedTuple):
    articles: Sequence[int]
    number: int | None
    """Sides with different numbers stay apart. None if the correction is not about grouping."""
    is_tied: bool = False
    """The articles stay together, and with those of other tied sides of the same number."""
    is_chosen: bool = False
    """The person acted on these articles, and not merely on their neighbours."""
    story: int | None = None
    """The story whose id the tied articles keep."""


def sides_from(stored: Iterable[Mapping[str, Any]]) -> list[Side]:
    return [Side(**side) for side in stored]


def articles_in(sides: Iterable[Side]) -> set[int]:
    return set().union(*(side.articles for side in sides))


def sides_around(article_ids: Iterable[int], known: Collection[int] = ()) -> dict[int, list[Side]]:
    """By correction: those in force that group these articles, and all that overlap with them, except the `known`."""
    index = Placement.objects.filter(side__isnull=False).values_list("correction", flat=True)
    found: dict[int, list[Side]] = {}
    seen = set(article_ids)
    frontier = set(seen)
    while new := set(index.filter(article__in=id_list(frontier))).difference(found, known):
        for ids in chunks(new):
            stored = Correction.objects.filter(pk__in=ids).values_list("pk", "sides")
            found.update((pk, sides_from(sides)) for pk, sides in stored)
        frontier = articles_in(side for pk in new for side in found[pk]) - seen
        seen |= frontier
    return found


def index_sides(corrections: Mapping[int, Sequence[Side]]) -> None:
    """Add the rows by which `sides_around` gets from any article of these corrections to all that name it.

    An article has a row for the oldest correction that names it, and for each that chose it. Besides, each side has
    one row in common with each correction that holds rows for its other articles.
    """
    owners: dict[int, int] = {}
    rows = []
    for correction, sides in sorted(corrections.items()):
        for side in sides:
            linked = set()
            for article in side.articles:
                owner = owners.setdefault(article, correction)
                if side.is_chosen or owner == correction or owner not in linked:
                    linked.add(owner)
                    rows.append((correction, article, side.number, side.is_tied, side.is_chosen))
    stored = Placement.objects.values_list("correction", "article")
    present = {row for ids in chunks(corrections) for row in stored.filter(correction__in=ids)}
    columns = ["correction", "article", "side", "is_tied", "is_chosen"]
    insert_rows(Placement, columns, (row for row in rows if row[:2] not in present))
