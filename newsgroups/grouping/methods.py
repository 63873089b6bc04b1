"""The registry of grouping methods."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from entities.readings import Reading
from newsgroups.grouping import default
from newsgroups.grouping.batches import Batch, Labels

Grouper = Callable[[Batch, Callable[[], Sequence[Reading]]], Labels]
"""Takes a batch, and a way to load its articles' readings if it needs more than their profiles."""


def grouper(name: str = "default", options: Mapping[str, Any] | None = None) -> Grouper:
    return lambda batch, _: default.group(batch, **(options or {}))
