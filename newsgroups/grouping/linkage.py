"""Average linkage over the few pairs that were scored."""

import heapq
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from newsgroups.grouping.neighbours import Indices
from newsgroups.grouping.rules import Partition

Pairs = tuple[Indices, Indices, NDArray[np.float32]]
"""Two articles and the probability that they report one story. No pair is listed twice."""


def link(partition: Partition, pairs: Pairs, members: Indices, threshold: float, witnesses: int) -> None:
    """Unite the two groups with the highest mean probability, until none that may be united reaches the threshold.

    Only `members` count towards a group's size. A pair that was not scored counts as 0, but no article is expected
    to have more than `witnesses` scored pairs with another group, or a large story could never grow.
    With every pair scored, this is plain average linkage. About p log p for p pairs.
    """
    labels = partition.labels()
    sizes = np.bincount(labels[members], minlength=len(labels)).tolist()
    links = _links(labels, pairs, threshold)

    def mean(one: int, other: int) -> float:
        total, small, large = links[one][other], sizes[one], sizes[other]
        if small > large:
            small, large = large, small
        return total.real / max(total.imag, small * min(large, witnesses))

    queue = [
        (-current, one, other)
        for one, totals in links.items()
        for other, total in totals.items()
        if one < other and total.real >= threshold and (current := mean(one, other)) >= threshold
    ]
    heapq.heapify(queue)
    while queue:
        promised, one, other = heapq.heappop(queue)
        if one not in links or other not in links:
            continue
        # Growth alone only lowers a mean, so it is brought up to date when its turn comes.
        if (current := mean(one, other)) < -promised:
            if current >= threshold:
                heapq.heappush(queue, (-current, one, other))
            continue
        kept, absorbed = (one, other) if len(links[one]) >= len(links[other]) else (other, one)
        if partition.join(kept, absorbed):
            sizes[kept] += sizes[absorbed]
            for third in _absorb(links, kept, absorbed):
                if (current := mean(kept, third)) >= threshold:
                    heapq.heappush(queue, (-current, kept, third))


def _links(labels: Indices, pairs: Pairs, threshold: float) -> dict[int, dict[int, complex]]:
    """Between groups, the sum of probabilities (real part) and their number (imaginary part).

    Groups that no chain of pairs above the threshold connects can never unite, and are left out.
    """
    left, right, probability = labels[pairs[0]], labels[pairs[1]], pairs[2].astype(np.float64)
    shape, strong = (len(labels), len(labels)), probability >= threshold
    _, component = connected_components(coo_array((probability[strong], (left[strong], right[strong])), shape))
    useful = (left != right) & (component[left] == component[right])
    ends = np.minimum(left, right)[useful], np.maximum(left, right)[useful]
    sums = coo_array((probability[useful] + 1j, ends), shape).tocsr().tocoo()
    links: dict[int, dict[int, complex]] = defaultdict(dict)
    for one, other, value in zip(sums.row.tolist(), sums.col.tolist(), sums.data.tolist(), strict=True):
        links[one][other] = links[other][one] = value
    return dict(links)


def _absorb(links: dict[int, dict[int, complex]], kept: int, absorbed: int) -> list[int]:
    """Hand one group's links to another, and name the groups at their other ends."""
    moved = links.pop(absorbed)
    del moved[kept], links[kept][absorbed]
    for third, value in moved.items():
        del links[third][absorbed]
        links[kept][third] = links[third][kept] = links[kept].get(third, 0) + value
    return list(moved)
