"""What corrections amount to when taken together: a newer one overrides only what it contradicts in an older one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Marks = dict[int, int]
"""A side for each of some corrections. Whatever has two different sides of one correction must stay apart."""
Positions = list[int]


class Said(NamedTuple):
    """One correction's word on one article."""

    correction: int
    article: int
    side: int
    is_tied: bool


def clash(one: Mapping[int, int], other: Mapping[int, int]) -> bool:
    return any(other.get(correction, side) != side for correction, side in one.items())


class Bonds:
    """Units of articles that stay together, and marks that keep units apart. They never contradict one another.

    Corrections are taken newest first, and each binds as far as the newer ones allow.
    """

    def __init__(self, said: Iterable[Said]) -> None:
        self._units: dict[int, list[int]] = {}
        self._marks: defaultdict[int, Marks] = defaultdict(dict)
        corrections = defaultdict(list)
        for word in sorted(said):
            corrections[word.correction].append(word)
            self._units.setdefault(word.article, [word.article])
        self.articles = self._units.keys()
        for correction in sorted(corrections, reverse=True):
            self._tie(corrections[correction])
            self._part(corrections[correction])

    def unit(self, article: int) -> list[int]:
        """The articles that it stays together with, and itself. The first stands for all."""
        return self._units.get(article) or [article]

    def marks(self, article: int) -> Marks:
        return self._marks.get(self.unit(article)[0], {})

    def by_position(self, articles: Sequence[int]) -> tuple[list[Positions], list[tuple[Positions, Positions]]]:
        """The sets that stay together and the pairs of sets that stay apart, as positions among some articles."""
        units = defaultdict(list)
        sides: defaultdict[int, defaultdict[int, Positions]] = defaultdict(lambda: defaultdict(list))
        for at, article in enumerate(articles):
            if article in self._units:
                units[self.unit(article)[0]].append(at)
                for correction, side in self.marks(article).items():
                    sides[correction][side].append(at)
        apart = [pair for each in sides.values() for pair in _halvings(list(each.values()))]
        return [unit for unit in units.values() if len(unit) > 1], apart

    def _tie(self, words: Sequence[Said]) -> None:
        gathered = defaultdict(list[int])
        for word in words:
            if word.is_tied and not any(self._join(first, word.article) for first in gathered[word.side]):
                gathered[word.side].append(word.article)

    def _join(self, one: int, other: int) -> bool:
        if self.unit(one) is self.unit(other):
            return True
        if clash(self.marks(one), self.marks(other)):
            return False
        small, large = sorted((self.unit(one), self.unit(other)), key=len)
        self._marks[large[0]].update(self._marks.pop(small[0], {}))
        large += small
        self._units.update(dict.fromkeys(small, large))
        return True

    def _part(self, words: Sequence[Said]) -> None:
        """A unit that a newer correction made from several sides becomes a side of its own."""
        if len({word.side for word in words}) > 1:
            for word in words:
                first = self.unit(word.article)[0]
                if self._marks[first].setdefault(word.correction, word.side) != word.side:
                    self._marks[first][word.correction] = -first


def _halvings(sides: Sequence[Positions]) -> list[tuple[Positions, Positions]]:
    """Any two numbers differ in some bit, so log₂ k pairs of halves keep k sides apart, in place of k² pairs."""

    def half(bit: int, value: int) -> Positions:
        return [at for number, side in enumerate(sides) if number >> bit & 1 == value for at in side]

    return [(half(bit, 0), half(bit, 1)) for bit in range((len(sides) - 1).bit_length())]
