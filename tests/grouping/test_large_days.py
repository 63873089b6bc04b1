"""The ways in which a very large day is grouped, with their limits lowered to fit a small one."""

import numpy as np
import pytest

from newsgroups.grouping import candidates, neighbours, story_features
from newsgroups.grouping.batches import FREE, MAX_GAP_SECONDS, Batch
from newsgroups.grouping.default import group
from newsgroups.grouping.features import pair_features
from newsgroups.grouping.profiles import RECORD, unit
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.thinning import thinned


def stories(size, dimensions):
    """Vectors that come in fives."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(size // 5, dimensions)).repeat(5, axis=0)
    return unit(centres + random.normal(0, 0.3, centres.shape))


@pytest.mark.parametrize("step", [1, 2])
def test_the_search_in_cells_finds_close_neighbours_within_reach_for_a_fraction_of_the_cost(monkeypatch, step):
    vectors, rows = stories(4000, 48), np.arange(0, 4000, step)
    times = np.sort(np.random.default_rng(0).uniform(0, 5 * 86400, 4000))
    times[-100:] = np.nan
    exact, exact_cosines = neighbours.nearest(vectors, times, rows, 8)
    for name, value in {"CELL": 20, "COMPARED": 300, "LEAST_ROWS": 100, "_ROWS_AT_ONCE": 900, "_exact": None}.items():
        monkeypatch.setattr(neighbours, name, value)
    found, cosines = neighbours.nearest(vectors, times, rows, 8)
    assert (exact[:, :, None] == found[:, None, :]).any(axis=2)[exact_cosines > 0.7].mean() > 0.99
    assert np.allclose(np.einsum("rd,rnd->rn", vectors[rows], vectors[found]), cosines, atol=1e-5)
    assert (np.diff(cosines) <= 0).all()
    assert all(len({row, *its}) == 9 for row, its in zip(rows, found, strict=True))
    assert not (np.abs(times[rows, None] - times[found]) > MAX_GAP_SECONDS).any()


def test_articles_that_are_all_alike_fall_into_one_cell_and_are_still_found(monkeypatch):
    for name, value in {"CELL": 20, "COMPARED": 40, "LEAST_ROWS": 100}.items():
        monkeypatch.setattr(neighbours, name, value)
    _, cosines = neighbours.nearest(unit(np.ones((500, 8))), np.zeros(500), np.arange(500), 4)
    assert np.allclose(cosines, 1)


def test_slabs_change_no_feature_and_no_story(monkeypatch):
    size, records = 1000, np.zeros(1000, RECORD)
    records["gist"] = records["action"] = 500 * stories(size, records["gist"].shape[1])
    records["length"], records["subjects"][:, 0] = 20, 1 + np.arange(size) // 5
    records["types"][:, 0] = 255
    records["terms"][:, :3] = (1 + np.arange(size)[:, None] // 5 + [0, 1000, 2000]) << 12 | 0o17
    articles = np.arange(size)
    batch = Batch([each.tobytes() for each in records], 60.0 * articles, articles % 7, articles, np.full(size, FREE))

    def results():
        found = candidates.Candidates(batch)
        table = np.hstack([np.array(list(block.values())) for block in pair_features(found)])
        return len(list(found.slabs())), table[:, np.lexsort(found.ends)], group(batch)

    one, features, labels = results()
    for module in (candidates, story_features):
        monkeypatch.setattr(module, "SLAB", 150)
    monkeypatch.setattr(candidates, "BLOCK", 16)
    several, slab_features, slab_labels = results()
    assert one == 1 < several
    assert np.allclose(features, slab_features, atol=1e-4)
    assert np.array_equal(labels[:, None] == labels, slab_labels[:, None] == slab_labels)
    assert len(set(labels)) < size


def test_the_samples_of_two_large_groups_stay_free_to_join_one_another():
    labels, articles = np.array([0] * 20 + [20] * 20 + [40, 41]), np.arange(42)
    batch = Batch([bytes([each]) for each in articles], 60.0 * articles, articles, articles, np.full(42, FREE))
    kept, part = thinned(batch, labels)
    partition, (one, other, *small) = Partition(part), (labels[kept].tolist().index(each) for each in (0, 20, 40, 41))
    assert not partition.join(one, small[0]) and not partition.join(other, small[1])
    assert partition.join(one, other)
