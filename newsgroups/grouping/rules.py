"""What no grouping method may overrule: the batch's rules, settled stories and reprints, in that order."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from newsgroups.grouping.batches import FREE, Batch, Labels


class Partition:
    """Groups of articles that refuse any union which would break a rule or merge two settled stories.

    It starts with everything joined that has to be. A union-find: nearly constant time for each call.
    """

    def __init__(self, batch: Batch) -> None:
        self._parents = list(range(len(batch.profiles)))
        self._settled: set[int] = set()
        self._sides: dict[int, set[tuple[int, bool]]] = {}
        for rule, sides in enumerate(batch.rules.apart):
            for side, articles in enumerate(sides):
                for article in articles:
                    self._sides.setdefault(int(article), set()).add((rule, bool(side)))
        for articles in batch.rules.together:
            self.gather(map(int, articles))
        for story in _members(batch.settled, np.flatnonzero(batch.settled != FREE)):
            self.gather(story)
        self._settled = set(map(self.find, np.flatnonzero(batch.settled != FREE).tolist()))
        for copy in np.flatnonzero(batch.originals != np.arange(len(batch.originals))).tolist():
            self.join(int(batch.originals[copy]), copy)

    def find(self, article: int) -> int:
        """The article that stands for this one's group."""
        parents = self._parents
        while parents[article] != article:
            parents[article] = parents[parents[article]]
            article = parents[article]
        return article

    def join(self, kept: int, other: int) -> bool:
        """Unite two articles' groups if that is allowed. What stood for the first goes on standing for both."""
        kept, other = self.find(kept), self.find(other)
        if kept == other:
            return True
        if (kept in self._settled and other in self._settled) or self._kept_apart(kept, other):
            return False
        self._parents[other] = kept
        if other in self._settled:
            self._settled.add(kept)
        if other in self._sides:
            self._sides.setdefault(kept, set()).update(self._sides.pop(other))
        return True

    def gather(self, articles: Iterable[int]) -> None:
        """Unite as many of the articles as is allowed: each joins the first group among them that takes it."""
        groups: list[int] = []
        for article in articles:
            if not any(self.join(group, article) for group in groups):
                groups.append(article)

    def labels(self) -> Labels:
        return np.array([self.find(article) for article in range(len(self._parents))], np.int64)

    def _kept_apart(self, one: int, other: int) -> bool:
        opposed = self._sides.get(other, ())
        return any((rule, not side) in opposed for rule, side in self._sides.get(one, ()))


def enforce(batch: Batch, labels: Labels) -> Labels:
    """Any method's labels, changed as far as the rules, the settled stories and the reprints require."""
    partition = Partition(batch)
    # A reprint goes where its original goes: following its own label too would chain two groups.
    originals = np.flatnonzero(batch.originals == np.arange(len(labels)))
    for members in _members(labels, originals):
        partition.gather(members)
    return partition.labels()


def _members(labels: Labels, articles: Labels) -> Iterable[list[int]]:
    members = defaultdict(list)
    for article, label in zip(articles.tolist(), labels[articles].tolist(), strict=True):
        members[label].append(article)
    return members.values()
