import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from newsgroups.grouping.batches import FREE, Batch, Rules
from newsgroups.grouping.linkage import link
from newsgroups.grouping.rules import Partition, enforce

SIZE = 10
NO_RULES = Rules()
labellings = st.lists(st.integers(0, 3), min_size=SIZE, max_size=SIZE).map(np.array)
settlements = st.lists(st.integers(FREE, 2), min_size=SIZE, max_size=SIZE)
articles = st.lists(st.integers(0, SIZE - 1), min_size=1, max_size=5, unique=True)


def batch_of(rules=NO_RULES, settled=(FREE,) * SIZE, originals=range(SIZE)):
    return Batch([b""] * SIZE, np.zeros(SIZE), np.full(SIZE, -1), np.array(originals), np.array(settled), rules)


@st.composite
def corrections(draw):
    """Drawn from one hidden grouping, so that they never contradict one another."""
    truth = draw(labellings)
    sets = draw(st.lists(articles, max_size=6))
    splits = [
        ([a for a in some if truth[a] == truth[some[0]]], [a for a in some if truth[a] != truth[some[0]]])
        for some in sets
    ]
    return Rules(together=[same for same, _ in splits[::2]], apart=splits[1::2])


def by_linkage(batch, labels):
    partition, (left, right) = Partition(batch), np.triu_indices(SIZE, 1)
    link(partition, (left, right, np.where(labels[left] == labels[right], 0.9, 0.3)), np.arange(SIZE), 0.5, 4)
    return partition.labels()


methods = st.sampled_from([enforce, by_linkage])


@given(methods, corrections(), settlements, labellings, labellings)
def test_rules_outrank_everything(method, rules, settled, copies, labels):
    originals = [int(np.argmax(copies == copy)) for copy in copies]
    found = method(batch_of(rules, settled, originals), labels)
    assert all(len(set(found[list(some)])) == 1 for some in rules.together)
    assert not any({found[a] for a in one} & {found[a] for a in other} for one, other in rules.apart)


@given(methods, settlements.map(np.array), labellings)
def test_settled_stories_are_neither_split_nor_merged(method, settled, labels):
    found, stories = method(batch_of(settled=settled), labels)[settled != FREE], settled[settled != FREE]
    assert ((found[:, None] == found) == (stories[:, None] == stories)).all()


@given(labellings)
def test_labels_that_break_nothing_are_kept(labels):
    found = enforce(batch_of(), labels)
    assert ((found[:, None] == found) == (labels[:, None] == labels)).all()


def test_a_reprint_follows_its_original_unless_a_rule_parts_them():
    originals, alone = [0, 0, *range(2, SIZE)], np.arange(SIZE)
    assert len(set(enforce(batch_of(originals=originals), alone)[:2])) == 1
    assert len(set(enforce(batch_of(Rules(apart=[([0], [1])]), originals=originals), alone)[:2])) == 2
