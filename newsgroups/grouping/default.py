"""The default method: nearest neighbours, a learned score for each pair, and average linkage under the rules."""

import numpy as np
from numpy.typing import NDArray

from newsgroups.grouping.batches import FREE, Batch, Labels
from newsgroups.grouping.features import Candidates
from newsgroups.grouping.linkage import Pairs, link
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.scorer import Scorer, current_scorer

THRESHOLD = 0.4
WORTH_A_LOOK = 0.1
STRICTNESS_RANGE = 0.3
WITNESSES = 4
OTHER_COMPANIES = 0.65
"""Above this conflict, each is about a company that the other never names. No likeness of template outweighs that."""


def group(batch: Batch, strictness: float = 0.0, *, scorer: Scorer | None = None) -> Labels:
    """`strictness` runs from -1 (looser) to +1 (stricter)."""
    candidates, partition = Candidates(batch), Partition(batch)
    pairs = _score(candidates, scorer or current_scorer())
    link(partition, pairs, candidates.members, THRESHOLD + STRICTNESS_RANGE * strictness, WITNESSES)
    return partition.labels()


def reopened(batch: Batch, *, scorer: Scorer | None = None) -> NDArray[np.bool_]:
    """The articles of the stories that a free article might belong to, which live assignment groups afresh with it.

    They were placed before it had come, and it may be the link or the rival that was missing.
    """
    left, right, probability = _score(Candidates(batch), scorer or current_scorer())
    likely = probability > WORTH_A_LOOK
    return np.isin(batch.settled, batch.settled[np.concatenate([left[likely], right[likely]])]) & (
        batch.settled != FREE
    )


def scored_pairs(batch: Batch) -> Pairs:
    """The candidate pairs that involve a free article, and the probability that each reports one story."""
    return _score(Candidates(batch), current_scorer())


def _score(candidates: Candidates, scorer: Scorer) -> Pairs:
    blocks = [np.empty(0, np.float32)]
    for features in candidates.features():
        blocks.append(scorer.probability(features) * (features["companies_conflict"] <= OTHER_COMPANIES))
    return candidates.left, candidates.right, np.concatenate(blocks)
