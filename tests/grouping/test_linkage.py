import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from newsgroups.grouping.batches import FREE, MAX_GAP_SECONDS, Batch
from newsgroups.grouping.linkage import link
from newsgroups.grouping.metrics import numbered
from newsgroups.grouping.neighbours import NONE, nearest
from newsgroups.grouping.profiles import unit
from newsgroups.grouping.rules import Partition


def linked(size, pairs, threshold):
    partition = Partition(Batch([b""] * size, np.zeros(size), np.full(size, -1), np.arange(size), np.full(size, FREE)))
    link(partition, pairs, np.arange(size), threshold, witnesses=4)
    return numbered(partition.labels().tolist()).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_with_every_pair_scored_it_is_scipys_average_linkage(seed):
    left, right = np.triu_indices(40, 1)
    probability, threshold = np.random.default_rng(seed).random(len(left)) ** 3, 0.25 + seed / 20
    expected = fcluster(linkage(1 - probability, "average"), 1 - threshold, "distance")
    assert linked(40, (left, right, probability), threshold) == numbered(expected.tolist()).tolist()


def test_one_pair_does_not_bridge_two_stories():
    left, right = np.array([(a, b) for a in range(8) for b in range(a) if a // 4 == b // 4] + [(3, 4)]).T
    assert linked(8, (left, right, np.where(left // 4 == right // 4, 0.95, 0.9)), 0.5) == [0] * 4 + [4] * 4


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize(("size", "days", "undated"), [(3, 1, 0), (50, 400, 5), (2500, 5, 600), (700, 1, 700)])
def test_the_neighbours_are_those_of_a_full_matrix(size, days, undated, step):
    random = np.random.default_rng(size)
    vectors, times = unit(random.random((size, 12))), np.sort(random.uniform(0, days * 86400, size))
    times[size - undated :] = np.nan
    full = np.where(np.abs(times[:, None] - times) > MAX_GAP_SECONDS, 0, vectors @ vectors.T) * (1 - np.eye(size))
    found, cosines = nearest(vectors, times, np.arange(0, size, step), 8)
    full = full[::step]
    assert np.allclose(cosines, -np.sort(-np.pad(full, ((0, 0), (0, 8))))[:, :8], atol=1e-5)
    assert np.allclose(np.take_along_axis(full, found, 1) * (found != NONE), cosines, atol=1e-5)
