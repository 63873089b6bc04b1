"""Finds the corrections that bear on some articles."""

from collections.abc import Iterable

from entities.chunks import chunks
from newsgroups.stories.corrections.bonds import Bonds, Said
from newsgroups.stories.models import Placement


def bonds_around(article_ids: Iterable[int]) -> Bonds:
    """Of every correction that they are in, and of all that overlap with those and so may override them."""
    binding = Placement.objects.filter(side__isnull=False)
    said: list[Said] = []
    known: set[int] = set()
    seen = set(article_ids)
    frontier = set(seen)
    while frontier:
        naming = (binding.filter(article__in=ids).values_list("correction", flat=True) for ids in chunks(frontier))
        found = set().union(*naming) - known
        known |= found
        for ids in chunks(found):
            said += map(Said._make, binding.filter(correction__in=ids).values_list(*Said._fields))
        frontier = {word.article for word in said} - seen
        seen |= frontier
    return Bonds(said)
