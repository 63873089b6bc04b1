"""The default method. It scores pairs of articles and links them, then scores pairs of whole groups and joins those."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from newsgroups.grouping.batches import FREE, Batch, Labels
from newsgroups.grouping.candidates import Candidates, grouped
from newsgroups.grouping.features import pair_features
from newsgroups.grouping.linkage import Pairs, link
from newsgroups.grouping.network import Network
from newsgroups.grouping.profiles import Vectors
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.scorer import FOR_LANGUAGES, Scorer, current_scorer, read_scorer
from newsgroups.grouping.story_features import StoryPairs
from newsgroups.grouping.thinning import thinned

ARTICLE_THRESHOLD = 0.65
STORY_THRESHOLD = 0.45
STRICTNESS_RANGE = 0.25
WORTH_A_LOOK = 0.1
WITNESSES = 4
MOST_ROUNDS = 12
MOST_THINNINGS = 4
THINNED_STRICTNESS = 0.5
"""Added when large groups are compared by their samples, since a wrong join of two costs most."""


def group(batch: Batch, strictness: float = 0.0, *, scorer: Scorer | None = None) -> Labels:
    """`strictness` runs from -1 (looser) to +1 (stricter)."""
    partition = _grouped(batch, strictness, scorer)
    for _ in range(MOST_THINNINGS):
        if not (thinner := thinned(batch, before := partition.labels())):
            break
        kept, part = thinner
        found = _grouped(part, min(1, strictness + THINNED_STRICTNESS), scorer).labels()
        large = part.settled == FREE
        for articles in grouped(kept[large], found[large]):
            partition.gather(articles.tolist())
        if (partition.labels() == before).all():
            break
    return partition.labels()


def _grouped(batch: Batch, strictness: float, scorer: Scorer | None) -> Partition:
    partition = Partition(batch)
    for candidates, weights in _passes(batch, scorer):
        group_candidates(partition, candidates, weights, STRICTNESS_RANGE * strictness)
    return partition


def group_candidates(partition: Partition, candidates: Candidates, scorer: Scorer, shift: float = 0.0) -> None:
    scores = score_articles(candidates, scorer.articles)
    link_articles(partition, candidates, scores, ARTICLE_THRESHOLD + shift)
    join_groups(partition, candidates, scores, scorer.stories, STORY_THRESHOLD + shift)


def reopened(batch: Batch, *, scorer: Scorer | None = None) -> NDArray[np.bool_]:
    """The articles of the stories that a free article might belong to, which live assignment groups afresh with it.

    They were placed before it had come, and it may be the link or the rival that was missing.
    """
    left, right, probability = scored_pairs(batch, scorer=scorer)
    likely = probability > WORTH_A_LOOK
    stories = batch.settled[np.concatenate([left[likely], right[likely]])]
    return np.isin(batch.settled, stories) & (batch.settled != FREE)


def scored_pairs(batch: Batch, *, scorer: Scorer | None = None) -> Pairs:
    """The candidate pairs that involve a free article, and the probability that each reports one story."""
    passes = [
        (each.left, each.right, score_articles(each, weights.articles)) for each, weights in _passes(batch, scorer)
    ]
    left, right, probability = map(np.concatenate, zip(*passes, strict=True))
    return left, right, probability


def _passes(batch: Batch, scorer: Scorer | None) -> Iterator[tuple[Candidates, Scorer]]:
    """English articles are grouped by themselves first. Those in other languages then join them and one another."""
    yield (english := Candidates(batch)), scorer or current_scorer()
    if english.batch_has_foreign:
        yield Candidates(batch, across_languages=True), read_scorer(FOR_LANGUAGES)


def score_articles(candidates: Candidates, network: Network) -> Vectors:
    return np.concatenate([np.empty(0, np.float32), *map(network.probability, pair_features(candidates))])


def link_articles(partition: Partition, candidates: Candidates, scores: Vectors, threshold: float) -> Partition:
    link(partition, (candidates.left, candidates.right, scores), candidates.members, threshold, WITNESSES)
    return partition


def join_groups(partition: Partition, candidates: Candidates, scores: Vectors, network: Network, least: float) -> None:
    """In rounds, since a group that has grown has a new mean. Only such groups are compared again."""
    is_open = candidates.is_free
    for _ in range(MOST_ROUNDS if len(scores) else 0):
        pairs = StoryPairs(candidates, scores, partition.labels()[candidates.members], is_open)
        if not pairs.ends.size:
            return
        is_open = join_best(partition, candidates, pairs, network.probability(pairs.features()), least)
        del pairs  # Or two rounds' vectors would be in memory at once.
        if not is_open.any():
            return


def join_best(
    partition: Partition, candidates: Candidates, pairs: StoryPairs, probability: Vectors, least: float
) -> NDArray[np.bool_]:
    """One round, in which a group takes in others or is taken in, but not both. Returns the members that it touched."""
    articles, order = candidates.members[pairs.first].tolist(), np.argsort(-probability, kind="stable")
    takers, taken = set[int](), set[int]()
    for smaller, larger in pairs.ends[:, order[probability[order] >= least]].T.tolist():
        is_fresh = smaller not in taken and smaller not in takers and larger not in taken
        if is_fresh and partition.join(articles[larger], articles[smaller]):
            takers.add(larger)
            taken.add(smaller)
    return np.isin(pairs.groups, [*takers, *taken])
