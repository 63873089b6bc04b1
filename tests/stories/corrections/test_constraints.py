from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from newsgroups.stories.regrouping.constrain import Facts, constrain
from newsgroups.stories.regrouping.constraints import Constraints, clash
from newsgroups.stories.regrouping.sides import Side
from tests.stories.corrections.oracle import certain_pairs

ARTICLES = range(1, 9)
correction = st.dictionaries(st.sampled_from(ARTICLES), st.integers(0, 4), min_size=2)
histories = st.lists(st.tuples(correction, st.sets(st.integers(0, 4))), max_size=5)
stories = st.integers(1, 3)


def constraints_of(history):
    return Constraints(
        {at: [Side([pk], side, side in tied) for pk, side in sides.items()] for at, (sides, tied) in enumerate(history)}
    )


def test_a_newer_split_overrides_only_its_part_of_a_merge():
    constraints = constraints_of([({1: 0, 2: 0, 3: 0}, {0}), ({1: 1, 2: 0, 3: 0}, {1})])
    assert constraints.units.members(2) == [2, 3] and clash(constraints.marks(1), constraints.marks(2))


def test_labelled_groups_that_were_merged_stay_apart_from_the_rest():
    constraints = constraints_of([({1: 0, 2: 1, 3: 2}, {0, 1, 2}), ({1: 0, 2: 0}, {0})])
    assert constraints.units.members(1) == [1, 2] and clash(constraints.marks(2), constraints.marks(3))


def test_a_split_revives_no_tie_that_was_cut_before():
    constraints = constraints_of([({1: 0, 2: 0, 3: 0}, {0}), ({1: 0, 3: 1}, {0, 1}), ({1: 1, 2: 0}, {1})])
    assert constraints.units.members(2) == [2]


@given(histories)
def test_whatever_no_newer_correction_contradicts_holds(history):
    constraints, said = constraints_of(history), []
    for sides, tied in history:
        pairs = set(combinations(sides, 2))
        apart = {(one, other) for one, other in pairs if sides[one] != sides[other]}
        said.append(({pair for pair in pairs - apart if sides[pair[0]] in tied}, apart))
    for (one, other), is_together in certain_pairs(said):
        assert (
            other in constraints.units.members(one)
            if is_together
            else clash(constraints.marks(one), constraints.marks(other))
        )


@given(histories, st.lists(stories, min_size=8, max_size=8))
def test_any_groups_become_stories_that_obey_the_constraints_and_differ_no_further(history, groups):
    constraints = constraints_of(history)
    facts = {pk: Facts(group, None, 1 if pk > 6 else None, False) for pk, group in zip(ARTICLES, groups, strict=True)}
    found = constrain(facts, constraints_of(history), lambda others, named: dict.fromkeys(others, named[-1]))
    story = {pk: number for number, articles in enumerate(found) for pk in articles}
    for one, other in combinations(ARTICLES, 2):
        assert story[one] == story[other] or other not in constraints.units.members(one)
        assert story[one] != story[other] or not clash(constraints.marks(one), constraints.marks(other))
        if not history and other < 7:
            assert (story[one] == story[other]) == (facts[one].group == facts[other].group)
    assert all(story[copy] == story[1] for copy in (7, 8) if not any(copy in sides for sides, _ in history))
