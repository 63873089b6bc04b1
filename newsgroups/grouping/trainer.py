"""Fits the scorer to labelled batches: first the network for articles, then the one for the groups that it makes."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from newsgroups.base.errors import Problem
from newsgroups.grouping.batches import Batch, Labels
from newsgroups.grouping.candidates import Candidates
from newsgroups.grouping.default import ARTICLE_THRESHOLD, join_best, link_articles
from newsgroups.grouping.features import pair_features
from newsgroups.grouping.network import Examples, Network, Schedule, stacked
from newsgroups.grouping.overlap import Columns
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.scorer import Scorer
from newsgroups.grouping.story_features import StoryPairs

UNSCORED = -1
POSITIVES, MOST_WEIGHT = 500, 6.0
"""Each corpus is weighted towards so many pairs of one story, so that none drowns the others."""
LONE_PAIRS = 40
ROUNDS = 3
THRESHOLDS = (ARTICLE_THRESHOLD - 0.2, ARTICLE_THRESHOLD, 0.9)
"""Groups are made at each. The last leaves stories in pieces that score highly together, as very large ones are."""
FOR_ARTICLES, FOR_STORIES = Schedule(epochs=12, rate=0.004, decay=0.15), Schedule(epochs=8, rate=0.003, decay=1.0)


class Corpus:
    """A batch with the story of each article, or UNSCORED. `emphasis` multiplies the weight of its examples."""

    def __init__(self, batch: Batch, stories: Labels, across_languages: bool = False, emphasis: float = 1.0) -> None:
        self.batch, self.candidates, self.emphasis = batch, Candidates(batch, across_languages), emphasis
        self.features = _features(self.candidates)
        self._label(stories)

    def relabelled(self, stories: Labels) -> "Corpus":
        """The same articles under other labels. Their features are not computed again."""
        other = copy(self)
        other._label(stories)
        return other

    def _label(self, stories: Labels) -> None:
        self.stories = stories
        ends = stories[[self.candidates.left, self.candidates.right]]
        self.is_scored, self.is_same = (ends != UNSCORED).all(axis=0), ends[0] == ends[1]
        positives = max(1, int((self.is_same & self.is_scored).sum()))
        self.weight = self.emphasis * min(MOST_WEIGHT, POSITIVES / positives)
        self.article_examples = [*self._pairs(), *self._lone_pairs()] if self.is_scored.any() else []

    def _pairs(self) -> Iterator[Examples]:
        features = {name: values[self.is_scored] for name, values in self.features.items()}
        same = self.is_same[self.is_scored].astype(np.float32)
        yield Examples(features, same, np.full_like(same, self.weight))

    def _lone_pairs(self) -> Iterator[Examples]:
        """Some pairs again as if nothing else had been published, which is how a new archive begins."""
        ends = np.stack([self.candidates.left, self.candidates.right])
        # Undated look-alikes are often years apart, which two articles alone cannot show.
        is_alike = self.is_scored & (self.features["plain_gist"] > 0.55) & ~np.isnan(self.batch.times[ends]).any(axis=0)
        chosen = np.random.default_rng(0).permutation(np.flatnonzero(is_alike))[:LONE_PAIRS]
        if len(chosen):
            same = self.is_same[chosen].astype(np.float32)
            parts, across = map(self.batch.part, ends.T[chosen]), self.candidates.across_languages
            features = stacked([_features(Candidates(part, across)) for part in parts])
            yield Examples(features, same, np.full_like(same, self.weight))

    def story_examples(self, network: Network) -> Iterator[Examples]:
        """The pairs of groups that are met when the groups are joined as the labels say."""
        candidates, stories = self.candidates, self.stories[self.candidates.members]
        scores, known = network.probability(self.features), np.flatnonzero(stories != UNSCORED)
        for threshold in THRESHOLDS:
            partition, is_open = link_articles(Partition(self.batch), candidates, scores, threshold), candidates.is_free
            for _ in range(ROUNDS):
                pairs = StoryPairs(candidates, scores, partition.labels()[candidates.members], is_open)
                if not pairs.ends.size:
                    break
                shape = len(pairs.sizes), stories.max() + 1
                counts = csr_array((np.ones(len(known)), (pairs.groups[known], stories[known])), shape)
                possible = counts.sum(axis=1)[pairs.ends].prod(axis=0)
                share = (counts[pairs.ends[0]] * counts[pairs.ends[1]]).sum(axis=1) / possible.clip(1)
                # A wrong join of two large groups costs more, though not in full proportion.
                yield Examples(pairs.features(), share, self.weight * np.sqrt(possible))
                is_open = join_best(partition, candidates, pairs, share, 0.5)


def without_outlets(corpus: Corpus) -> Corpus:
    batch = replace(corpus.batch, publishers=np.full_like(corpus.batch.publishers, -1))
    return Corpus(batch, corpus.stories, emphasis=corpus.emphasis)


def fit(corpora: Sequence[Corpus]) -> Scorer:
    """From nothing, which takes some thousands of labelled articles. `adaptation.adapt` takes far fewer."""
    check_examples(corpora)
    corpora = [corpus for corpus in corpora if corpus.article_examples]
    articles = Network.fitted([examples for corpus in corpora for examples in corpus.article_examples], FOR_ARTICLES)
    groups = [each for corpus in corpora for each in corpus.story_examples(articles) if each.weights.any()]
    return Scorer(articles, Network.fitted(groups, FOR_STORIES))


def check_examples(corpora: Sequence[Corpus]) -> None:
    if len({bool(same) for corpus in corpora for same in np.unique(corpus.is_same[corpus.is_scored])}) < 2:
        raise Problem("Training needs similar articles that share a story, and similar articles that do not.")


def _features(candidates: Candidates) -> Columns:
    return stacked(blocks) if (blocks := list(pair_features(candidates))) else {}
