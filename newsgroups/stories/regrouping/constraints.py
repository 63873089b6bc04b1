"""What corrections amount to when taken together: a newer one overrides only what it contradicts in an older one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from newsgroups.base.partition import Partition
from newsgroups.stories.regrouping.sides import Side, articles_in

Corrections = Mapping[int, Sequence[Side]]
Marks = dict[int, int]
"""A unit's side in each correction that names it. Units on different sides of one correction stay apart."""


def clash(one: Mapping[int, int], other: Mapping[int, int]) -> bool:
    return not one.items() <= other.items() and any(other.get(key, side) != side for key, side in one.items())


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
        self.units = Partition()
        self._marks: defaultdict[int, Marks] = defaultdict(dict)

    def marks(self, article: int) -> Marks:
        return self._marks.get(self.units.root(article), {})

    def part(self, correction: int, sides: Sequence[Side], among: set[int] | None = None) -> None:
        """Mark the sides of one correction. A unit that newer ones made from several sides is a side of its own."""
        for side in sides if divides(sides) else ():
            number = side.number or 0
            for root in map(self.units.root, side.articles if among is None else among.intersection(side.articles)):
                if self._marks[root].setdefault(correction, number) != number:
                    self._marks[root][correction] = -root

    def gather(self, articles: Iterable[int]) -> list[list[int]]:
        """Unite as many as is allowed, each with the first that takes it, and return the pieces."""
        pieces: list[list[int]] = []
        for article in articles:
            if piece := next((piece for piece in pieces if self.join(piece[0], article)), None):
                piece.append(article)
            else:
                pieces.append([article])
        return pieces

    def join(self, one: int, other: int) -> bool:
        """Unite their units if no correction keeps them apart, and return whether they are together."""
        one, other = self.units.root(one), self.units.root(other)
        if one != other:
            if clash(self.marks(one), self.marks(other)):
                return False
            self.units.merge(one, other)
            marks = self._marks.pop(one, {}) | self._marks.pop(other, {})
            self._marks[self.units.root(one)] = marks
        return True


def divides(sides: Iterable[Side]) -> bool:
    return len({side.number or 0 for side in sides if side.articles}) > 1


def ties_of(correction: int, sides: Iterable[Side]) -> list[Tie]:
    tied = defaultdict[int, list[int]](list)
    for side in sides:
        if side.is_tied:
            tied[side.number or 0] += side.articles
    return [Tie(correction, sorted(articles)) for articles in tied.values()]


def surviving_ties(corrections: Corrections) -> set[Tie]:
    """Applies corrections oldest first: each cuts the ties that cross its sides, and a cut tie never comes back."""
    ties: defaultdict[int, set[Tie]] = defaultdict(set)
    for correction, sides in sorted(corrections.items()):
        crossed = connected(ties, articles_in(sides) & ties.keys()) if divides(sides) else set()
        # Where a chain of ties must break, the oldest link does.
        newest_first = [*ties_of(correction, sides), *sorted(crossed, key=age)]
        units = Units()
        units.part(correction, sides, among={article for tie in newest_first for article in tie.articles})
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


class Constraints(Units):
    """Units of articles that stay together, and marks that keep units apart. They never contradict one another.

    Corrections are taken newest first, and each binds as far as the newer ones allow.
    """

    def __init__(self, corrections: Corrections) -> None:
        super().__init__()
        self.tied = articles_in(side for sides in corrections.values() for side in sides if side.is_tied)
        ties = defaultdict(list)
        for tie in sorted(surviving_ties(corrections), key=age):
            ties[tie.correction].append(tie)
        for correction, sides in sorted(corrections.items(), reverse=True):
            for tie in ties[correction]:
                self.gather(tie.articles)
            self.part(correction, sides)
