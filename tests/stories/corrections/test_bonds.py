from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from newsgroups.stories.corrections.bonds import Bonds, Said, clash
from newsgroups.stories.reconciling import NEW, Facts, reconcile
from tests.stories.corrections.oracle import certain_pairs

ARTICLES = range(1, 9)
correction = st.dictionaries(st.sampled_from(ARTICLES), st.integers(0, 4), min_size=2)
histories = st.lists(st.tuples(correction, st.sets(st.integers(0, 4))), max_size=5)
stories = st.integers(1, 3)


def bonds_of(history):
    words = ((at, pk, side, side in tied) for at, (sides, tied) in enumerate(history) for pk, side in sides.items())
    return Bonds(map(Said._make, words))


def test_a_newer_split_overrides_only_its_part_of_a_merge():
    bonds = bonds_of([({1: 0, 2: 0, 3: 0}, {0}), ({1: 1, 2: 0, 3: 0}, {1})])
    assert sorted(bonds.unit(2)) == [2, 3] and clash(bonds.marks(1), bonds.marks(2))


def test_labelled_groups_that_were_merged_stay_apart_from_the_rest():
    bonds = bonds_of([({1: 0, 2: 1, 3: 2}, {0, 1, 2}), ({1: 0, 2: 0}, {0})])
    assert sorted(bonds.unit(1)) == [1, 2] and clash(bonds.marks(2), bonds.marks(3))


def test_a_split_revives_no_tie_that_was_cut_before():
    bonds = bonds_of([({1: 0, 2: 0, 3: 0}, {0}), ({1: 0, 3: 1}, {0, 1}), ({1: 1, 2: 0}, {1})])
    assert bonds.unit(2) == [2]


@given(histories)
def test_whatever_no_newer_correction_contradicts_holds(history):
    bonds, said = bonds_of(history), []
    for sides, tied in history:
        pairs = set(combinations(sides, 2))
        apart = {(one, other) for one, other in pairs if sides[one] != sides[other]}
        said.append(({pair for pair in pairs - apart if sides[pair[0]] in tied}, apart))
    for (one, other), is_together in certain_pairs(said):
        assert other in bonds.unit(one) if is_together else clash(bonds.marks(one), bonds.marks(other))


@given(histories)
def test_the_rules_for_a_batch_say_just_what_the_bonds_do(history):
    bonds = bonds_of(history)
    together, apart = bonds.by_position(ARTICLES)
    for (i, one), (j, other) in combinations(enumerate(ARTICLES), 2):
        assert any(i in unit and j in unit for unit in together) == (other in bonds.unit(one))
        is_parted = any((i in left and j in right) or (j in left and i in right) for left, right in apart)
        assert is_parted == clash(bonds.marks(one), bonds.marks(other))


@given(histories, st.lists(stories, min_size=8, max_size=8), st.dictionaries(st.sampled_from(ARTICLES), stories))
def test_any_wanted_grouping_is_reconciled_with_the_bonds_once_and_for_all(history, stored, wanted):
    bonds = bonds_of(history)
    facts = {pk: Facts(story, 1 if pk > 6 else None, False, False) for pk, story in zip(ARTICLES, stored, strict=True)}
    groups = reconcile({pk: NEW + group for pk, group in wanted.items()}, facts, bonds)
    for one, other in combinations(ARTICLES, 2):
        assert groups[one] == groups[other] or other not in bonds.unit(one)
        assert groups[one] != groups[other] or not clash(bonds.marks(one), bonds.marks(other))
    assert all(groups[copy] == groups[1] for copy in (7, 8) if copy not in bonds.articles)
    assert reconcile(groups, facts, bonds) == groups
