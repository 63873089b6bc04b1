"""What the model made of a task's articles. It is fixed when the task is made, so the log always means the same."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from annotation.logic.log import Pair
from annotation.logic.state import Names

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
FLOOR = 0.001
"""Pairs that score lower are dropped, and count as this."""
MIN_SCREEN, MAX_SCREEN = 4, 9
"""A smaller group is quicker pair by pair, and a larger one would run out of number keys."""


@dataclass(frozen=True)
class Plan:
    articles: Integers
    """Ids, ascending. The other arrays know an article by its position here."""
    left: Integers
    right: Integers
    scores: Floats
    """For each pair, highest first."""
    proposed: Integers
    """For each article, its group according to the model."""
    mentions: Integers
    """Rows of an article's id and an entity's."""

    def pack(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(file, **{field.name: getattr(self, field.name) for field in fields(self)})
        return file.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        return cls(**np.load(io.BytesIO(packed)))

    def positions(self, articles: Iterable[int]) -> Integers:
        return np.searchsorted(self.articles, np.fromiter(articles, np.int64))

    @cached_property
    def names(self) -> Names:
        found: dict[int, list[int]] = {article: [] for article in self.articles.tolist()}
        for article, entity in self.mentions.tolist():
            found[article].append(entity)
        return {article: frozenset(entities) for article, entities in found.items()}

    @cached_property
    def by_pair(self) -> dict[Pair, float]:
        pairs = zip(self.articles[self.left].tolist(), self.articles[self.right].tolist(), strict=True)
        return dict(zip(pairs, self.scores.tolist(), strict=True))

    def score(self, pair: Pair) -> float:
        return self.by_pair.get(pair, FLOOR)

    @cached_property
    def screens(self) -> list[list[int]]:
        """The proposed groups, largest first, in even pieces that fit a screen."""
        groups = defaultdict(list)
        for article, label in zip(self.articles.tolist(), self.proposed.tolist(), strict=True):
            groups[label].append(article)
        large = sorted((group for group in groups.values() if len(group) >= MIN_SCREEN), key=len, reverse=True)
        return [piece.tolist() for group in large for piece in np.array_split(group, -(-len(group) // MAX_SCREEN))]


def make_plan(
    articles: Sequence[int], left: Integers, right: Integers, scores: Floats, proposed: Integers, mentions: list[Pair]
) -> Plan:
    """A pair may be listed twice and either way round; its highest score counts."""
    order = np.argsort(-scores, kind="stable")
    order = order[(scores[order] >= FLOOR) & (left[order] != right[order])]
    low, high = np.minimum(left, right)[order], np.maximum(left, right)[order]
    first = np.sort(np.unique(low * len(articles) + high, return_index=True)[1])
    bounded = np.minimum(scores[order][first], 1 - FLOOR).astype(np.float64)
    rows = np.array(mentions, np.int64).reshape(-1, 2)
    return Plan(np.array(articles, np.int64), low[first], high[first], bounded, proposed, rows)
