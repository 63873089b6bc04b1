"""The default method: nearest neighbours, a learned score for each pair, and average linkage under the rules."""

import numpy as np

from newsgroups.grouping.batches import FREE, Batch, Labels
from newsgroups.grouping.linkage import Pairs, link
from newsgroups.grouping.neighbours import NONE, nearest
from newsgroups.grouping.profiles import decode, gists
from newsgroups.grouping.rules import Partition


def group(batch: Batch, strictness: float = 0.0) -> Labels:
    """`strictness` runs from -1 (looser) to +1 (stricter)."""
    partition = Partition(batch)
    if len(batch.profiles):
        link(partition, scored_pairs(batch), np.arange(len(batch.profiles)), 0.5 + 0.3 * strictness, 8)
    return partition.labels()


def scored_pairs(batch: Batch) -> Pairs:
    """The candidate pairs that involve a free article, and the probability that each reports one story."""
    records = decode(batch.profiles)
    order = np.argsort(batch.times)
    order = order[~records["is_digest"][order]]
    vectors, rows = gists(records[order]), np.flatnonzero(batch.settled[order] == FREE)
    found, _ = nearest(vectors, batch.times[order], rows, 16)
    ends = np.stack([np.repeat(rows, 16), found.ravel()])
    left, right = np.unique(np.sort(ends[:, ends[1] != NONE], axis=0), axis=1)
    cosines = np.einsum("ij,ij->i", vectors[left], vectors[right])
    return order[left], order[right], 1 / (1 + np.exp(20 * (0.7 - cosines)))
