"""Sets of ids that only grow."""

import scipy  # It loads `cluster` on first use, which spares most commands a quarter of a second.


class Partition:
    """SciPy's union-find, in which an id that was never merged is a set of its own."""

    def __init__(self) -> None:
        self._sets = scipy.cluster.hierarchy.DisjointSet()

    def root(self, member: int) -> int:
        """The member that stands for its whole set."""
        return self._sets[member] if member in self._sets else member  # noqa: SIM401 - it has no get().

    def members(self, member: int) -> list[int]:
        return sorted(self._sets.subset(member)) if member in self._sets else [member]

    def size(self, member: int) -> int:
        return self._sets.subset_size(member) if member in self._sets else 1

    def merge(self, one: int, other: int) -> bool:
        """Returns whether they were apart."""
        if one == other:
            return False
        self._sets.add(one)
        self._sets.add(other)
        return self._sets.merge(one, other)

    def roots(self) -> dict[int, int]:
        """The root of each id that shares its set."""
        return {member: self._sets[member] for member in self._sets}

    def sets(self) -> list[list[int]]:
        """Those of more than one id."""
        return [sorted(members) for members in self._sets.subsets()]
