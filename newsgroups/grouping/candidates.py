"""Which pairs of a batch are worth scoring: those close in meaning, and those about one company."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from entities.text.genres import Genre
from newsgroups.grouping import language_features
from newsgroups.grouping.batches import FREE, Batch
from newsgroups.grouping.cells import cell_of, centres_of
from newsgroups.grouping.fact_features import company_day
from newsgroups.grouping.neighbours import NONE, Indices, nearest
from newsgroups.grouping.overlap import Frequencies
from newsgroups.grouping.profiles import DIMENSIONS, Vectors, decode, gists
from newsgroups.grouping.projection import FOR_LANGUAGES, SHIPPED, projected

NEIGHBOURS = 32
BY_MEANING = 12
BY_COMPANY = 8
LEAST_COSINE = 0.22
LEAST_COSINE_IN_COMPANY = 0.12
BLOCK = 2048
SLAB = 25_000
"""Scoring takes some 20 kB for each article, so pairs are scored in slabs that involve about so many."""


class Candidates:
    """Pairs each free article with others. Reprints, round-ups and wordless texts take no part.

    A law firm's appeal is paired only with other appeals. Beyond decoding the batch, the cost grows with the free
    articles only. The arrays here cover the `members`, and `ends` holds positions among those.

    The articles that the multilingual encoder read take part only `across_languages`, and then every pair has one.
    """

    def __init__(self, batch: Batch, across_languages: bool = False) -> None:
        records = decode(batch.profiles)
        is_foreign = records["language"] > 0
        self.across_languages, self.batch_has_foreign = across_languages, bool(is_foreign.any())
        takes_part = is_foreign | records["is_english"] if across_languages else ~is_foreign
        is_original = batch.originals == np.arange(len(records))
        self.members = _ordered(batch, takes_part & is_original & ~records["is_round_up"] & (records["length"] > 0))
        self.records, self.times = records[self.members], batch.times[self.members]
        self.publishers, self.is_free = batch.publishers[self.members], batch.settled[self.members] == FREE
        if across_languages:  # An outlet reports a story once in each of its languages.
            self.publishers = np.where(self.publishers < 0, -1, self.publishers << 8 | self.records["language"])
        self.copies = np.bincount(batch.originals, minlength=len(records))[self.members]
        del records
        self.vectors, free = np.empty((len(self.members), DIMENSIONS), np.float32), np.flatnonzero(self.is_free)
        directions = FOR_LANGUAGES if across_languages else SHIPPED
        for start in range(0, len(self.members), SLAB):
            self.vectors[start : start + SLAB] = projected(gists(self.records[start : start + SLAB]), directions)

        self.found = np.full((len(self.members), NEIGHBOURS), NONE)
        self.cosines = np.zeros(self.found.shape, np.float32)
        self.found[free], self.cosines[free] = nearest(self.vectors, self.times, free, NEIGHBOURS)
        row, slot = np.nonzero(self.cosines[free, :BY_MEANING] >= LEAST_COSINE)
        ends = distinct_pairs(np.hstack([[free[row], self.found[free[row], slot]], *self._within_companies()]))
        is_appeal = self.records["genre"] == Genre.APPEAL
        is_wanted = is_foreign[self.members][ends].any(axis=0) == across_languages
        self.ends = self._by_subject(ends[:, is_wanted & (is_appeal[ends[0]] == is_appeal[ends[1]])])
        settled = np.setdiff1d(self.ends, free)
        self.found[settled], self.cosines[settled] = nearest(self.vectors, self.times, settled, NEIGHBOURS)
        self.left, self.right = self.members[self.ends]

    @cached_property
    def languages(self) -> Vectors:
        slabs = np.array_split(self.records, len(self.records) // SLAB + 1)
        return np.vstack([language_features.describe(slab) for slab in slabs])

    @cached_property
    def frequencies(self) -> Frequencies:
        return Frequencies(self.records)

    @cached_property
    def company_day(self) -> Vectors:
        return company_day(self.records, self.times)

    def slabs(self) -> Iterator[Indices]:
        """`ends`, cut into consecutive parts."""
        start, is_involved = 0, np.zeros(len(self.members), np.bool_)
        for stop in range(BLOCK, self.ends.shape[1] + BLOCK, BLOCK):
            is_involved[self.ends[:, stop - BLOCK : stop]] = True
            if stop >= self.ends.shape[1] or np.count_nonzero(is_involved) >= SLAB:
                yield self.ends[:, start:stop]
                start, is_involved[:] = stop, False

    def _by_subject(self, ends: Indices) -> Indices:
        """Pairs of similar articles together, so that an article turns up in few slabs."""
        if min(len(self.members), ends.size) <= SLAB:
            return ends
        cells = cell_of(self.vectors, centres_of(self.vectors, 2 * len(self.members) // SLAB))
        return ends[:, np.lexsort(np.sort(cells[ends], axis=0)[::-1])]

    def _within_companies(self) -> Iterator[Indices]:
        """Thirty headlines on one company's quarter may share hardly a word."""
        articles, slots = np.nonzero(self.records["subjects"])
        companies = self.records["subjects"][articles, slots]
        is_wanted = np.isin(companies, companies[self.is_free[articles]])
        for group in grouped(articles[is_wanted], companies[is_wanted]):
            free = np.flatnonzero(self.is_free[group])
            found, cosines = nearest(self.vectors[group], self.times[group], free, BY_COMPANY)
            row, slot = np.nonzero(cosines >= LEAST_COSINE_IN_COMPANY)
            yield group[np.stack([free[row], found[row, slot]])]


def grouped(items: Indices, keys: NDArray[np.generic]) -> Iterator[Indices]:
    """The items of each key that has more than one."""
    order = np.argsort(keys, kind="stable")
    _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    for start, count in zip(starts[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True):
        yield items[order[start : start + count]]


def distinct_pairs(ends: Indices) -> Indices:
    """Sorted, each with its lower end first."""
    low, high = np.sort(ends, axis=0)
    codes = np.sort(low << 32 | high)
    return np.array(np.divmod(codes[np.diff(codes, prepend=-1) > 0], 1 << 32))


def _ordered(batch: Batch, chosen: NDArray[np.bool_]) -> Indices:
    """By time and then by content, so that the order of the batch decides no tie."""
    by_content = np.array(sorted(np.flatnonzero(chosen).tolist(), key=batch.profiles.__getitem__), np.int64)
    return by_content[np.argsort(batch.times[by_content], kind="stable")]
