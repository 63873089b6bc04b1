"""What corrections amount to when taken together: a newer one overrides only what it contradicts in an older one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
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


@dataclass(frozen=True, eq=False)
class Tie:
    """Articles that one correction holds together."""

    correction: int
    articles: list[int]


def age(tie: Tie) -> tuple[int, int]:
    return -tie.correction, tie.articles[0]


class Units:
    """Sets of articles that only grow, and never come to hold two of the given sides."""

    def __init__(self, sides: Mapping[int, int]) -> None:
        self._units: dict[int, list[int]] = {}
        self._sides = dict(sides)

    def of(self, article: int) -> list[int]:
        return self._units.get(article) or [article]

    def gather(self, articles: Iterable[int]) -> list[list[int]]:
        """Unite as many as is allowed, each with the first that takes it, and return the pieces."""
        pieces: list[list[int]] = []
        for article in articles:
            if piece := next((piece for piece in pieces if self._join(piece[0], article)), None):
                piece.append(article)
            else:
                pieces.append([article])
        return pieces

    def _join(self, one: int, other: int) -> bool:
        small, large = sorted((self.of(one), self.of(other)), key=len)
        sides = {self._sides[unit[0]] for unit in (small, large) if unit[0] in self._sides}
        if len(sides) == 1:
            self._sides[large[0]] = min(sides)
        if len(sides) < 2 and small[0] != large[0]:
            large += small
            self._units.update(dict.fromkeys([large[0], *small], large))
        return len(sides) < 2


def surviving_ties(corrections: Iterable[Sequence[Said]]) -> set[Tie]:
    """Oldest first, each cuts the ties that cross its sides. A cut stays, so no later one revives an old tie."""
    ties: defaultdict[int, set[Tie]] = defaultdict(set)
    for words in corrections:
        sides = {word.article: word.side for word in words}
        crossed = connected(ties, sides) if len(set(sides.values())) > 1 else set()
        units, tied = Units(sides), defaultdict[int, list[int]](list)
        for word in words:
            tied[word.side] += [word.article] * word.is_tied
        # Where a chain of ties must break, the oldest link does.
        newest_first = [*(Tie(words[0].correction, side) for side in tied.values()), *sorted(crossed, key=age)]
        for tie in newest_first:
            for piece in units.gather(tie.articles):
                kept = Tie(tie.correction, piece)
                for article in piece:
                    ties[article].discard(tie)
                    ties[article].add(kept)
    return set().union(*ties.values())


def connected(ties: Mapping[int, set[Tie]], articles: Iterable[int]) -> set[Tie]:
    found: set[Tie] = set()
    while new := {tie for article in articles for tie in ties.get(article, ())} - found:
        found |= new
        articles = {article for tie in new for article in tie.articles}
    return found


class Bonds:
    """Units of articles that stay together, and marks that keep units apart. They never contradict one another."""

    def __init__(self, said: Iterable[Said]) -> None:
        words = sorted(said)
        corrections = [list(each) for _, each in groupby(words, attrgetter("correction"))]
        self.articles = {word.article for word in words}
        self._units = Units({})
        for tie in sorted(surviving_ties(corrections), key=age):
            self._units.gather(tie.articles)
        self._marks: defaultdict[int, Marks] = defaultdict(dict)
        for each in corrections:
            self._part(each)

    def unit(self, article: int) -> list[int]:
        """The articles that it stays together with, and itself. The first stands for all."""
        return self._units.of(article)

    def marks(self, article: int) -> Marks:
        return self._marks.get(self.unit(article)[0], {})

    def by_position(self, articles: Sequence[int]) -> tuple[list[Positions], list[tuple[Positions, Positions]]]:
        """The sets that stay together and the pairs of sets that stay apart, as positions among some articles."""
        units = defaultdict(list)
        sides: defaultdict[int, defaultdict[int, Positions]] = defaultdict(lambda: defaultdict(list))
        for at, article in enumerate(articles):
            if article in self.articles:
                units[self.unit(article)[0]].append(at)
                for correction, side in self.marks(article).items():
                    sides[correction][side].append(at)
        apart = [pair for each in sides.values() for pair in _halvings(list(each.values()))]
        return [unit for unit in units.values() if len(unit) > 1], apart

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
