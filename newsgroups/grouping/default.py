"""The default method: nearest neighbours, a learned score for each pair, and average linkage under the rules."""

import numpy as np

from newsgroups.grouping.batches import Batch, Labels
from newsgroups.grouping.features import Candidates
from newsgroups.grouping.linkage import Pairs, link
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.scorer import Scorer, current_scorer

THRESHOLD = 0.4
LIVE_DOUBT_PER_DAY = 0.2
"""The first report of a saga's next turn looks like more of the last turn, until others follow it."""
STRICTNESS_RANGE = 0.3
WITNESSES = 4
OTHER_COMPANIES = 0.65
"""Above this conflict, each is about a company that the other never names. No likeness of template outweighs that."""


def group(batch: Batch, strictness: float = 0.0, *, live: bool = False, scorer: Scorer | None = None) -> Labels:
    """`strictness` runs from -1 (looser) to +1 (stricter). `live` is for articles placed as they arrive."""
    candidates, partition = Candidates(batch), Partition(batch)
    pairs = _score(candidates, scorer or current_scorer())
    threshold = THRESHOLD + STRICTNESS_RANGE * strictness
    # A new article's rivals may be still to come, so it also needs one pair that is halfway from there to certain.
    caution = (1 - threshold) / 2 if live else 0
    link(partition, _doubted(pairs, batch) if live else pairs, candidates.members, threshold, WITNESSES, caution)
    return partition.labels()


def scored_pairs(batch: Batch) -> Pairs:
    """The candidate pairs that involve a free article, and the probability that each reports one story."""
    return _score(Candidates(batch), current_scorer())


def _doubted(pairs: Pairs, batch: Batch) -> Pairs:
    left, right, probability = pairs
    days = np.nan_to_num(np.abs(batch.times[left] - batch.times[right])) / (24 * 3600)
    return left, right, probability * (1 - LIVE_DOUBT_PER_DAY * days).astype(np.float32)


def _score(candidates: Candidates, scorer: Scorer) -> Pairs:
    blocks = [np.empty(0, np.float32)]
    for features in candidates.features():
        blocks.append(scorer.probability(features) * (features["companies_conflict"] <= OTHER_COMPANIES))
    return candidates.left, candidates.right, np.concatenate(blocks)
