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
    """Sets of articles that only grow, and refuse a union that their marks forbid."""

    def __init__(self) -> None:
        self._units: dict[int, list[int]] = {}
        self._marks: defaultdict[int, Marks] = defaultdict(dict)

    def unit(self, article: int) -> list[int]:
        """The articles that it stays together with, and itself. The first stands for all."""
        return self._units.get(article) or [article]

    def marks(self, article: int) -> Marks:
        return self._marks.get(self.unit(article)[0], {})

    def part(self, words: Sequence[Said]) -> None:
        """A unit that newer corrections made from several sides becomes a side of its own."""
        if len({word.side for word in words}) > 1:
            for word in words:
                first = self.unit(word.article)[0]
                if self._marks[first].setdefault(word.correction, word.side) != word.side:
                    self._marks[first][word.correction] = -first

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
        small, large = sorted((self.unit(one), self.unit(other)), key=len)
        if clash(self.marks(one), self.marks(other)):
            return False
        if small[0] != large[0]:
            self._marks[large[0]].update(self._marks.pop(small[0], {}))
            large += small
            self._units.update(dict.fromkeys([large[0], *small], large))
        return True


def surviving_ties(corrections: Iterable[Sequence[Said]]) -> set[Tie]:
    """Oldest first, each cuts the ties that cross its sides. A cut stays, so no later one revives an old tie."""
    ties: defaultdict[int, set[Tie]] = defaultdict(set)
    for words in corrections:
        sides = {word.article: word.side for word in words}
        crossed = connected(ties, sides) if len(set(sides.values())) > 1 else set()
        units, tied = Units(), defaultdict[int, list[int]](list)
        units.part(words)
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


class Bonds(Units):
    """Units of articles that stay together, and marks that keep units apart. They never contradict one another.

    Corrections are taken newest first, and each binds as far as the newer ones allow.
    """

    def __init__(self, said: Iterable[Said]) -> None:
        super().__init__()
        corrections = [list(words) for _, words in groupby(sorted(said), attrgetter("correction"))]
        self.articles = {word.article for words in corrections for word in words}
        ties = defaultdict(list)
        for tie in sorted(surviving_ties(corrections), key=age):
            ties[tie.correction].append(tie)
        for words in reversed(corrections):
            for tie in ties[words[0].correction]:
                self.gather(tie.articles)
            self.part(words)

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


def _halvings(sides: Sequence[Positions]) -> list[tuple[Positions, Positions]]:
    """Any two numbers differ in some bit, so log₂ k pairs of halves keep k sides apart, in place of k² pairs."""

    def half(bit: int, value: int) -> Positions:
        return [at for number, side in enumerate(sides) if number >> bit & 1 == value for at in side]

    return [(half(bit, 0), half(bit, 1)) for bit in range((len(sides) - 1).bit_length())]
