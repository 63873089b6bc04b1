"""Pairs of whole groups that may be one story, and what the scorer is told about each.

A group's mean says more than any of its members, and a large story is not limited by their few neighbours.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.recfunctions import repack_fields
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from entities.facts.labels import NewsType
from entities.text.genres import Genre
from newsgroups.grouping import language_features
from newsgroups.grouping.batches import MAX_GAP_SECONDS, Labels
from newsgroups.grouping.candidates import SLAB, Candidates, distinct_pairs
from newsgroups.grouping.fact_features import DAY, HARD_NEWS
from newsgroups.grouping.neighbours import Indices, nearest
from newsgroups.grouping.overlap import Columns
from newsgroups.grouping.profiles import ROLE, Role, Vectors, dot, field, keys, unit
from newsgroups.grouping.projection import projected

TELLING_TYPES = ("results", "deal", "rating", "markets", "economy", "opinion", "notice", "general")
SMALL_FIELDS = ["types", "tone", "length", "teaser"]
NEAREST = 6
LEAST_COSINE = 0.35
LEAST_PROBABILITY = 0.08
"""Of a pair of articles, for their groups to be compared."""


class StoryPairs:
    """`ends` holds the smaller group of each pair and then the larger, which has at least two articles."""

    def __init__(self, candidates: Candidates, scores: Vectors, labels: Labels, is_open: NDArray[np.bool_]) -> None:
        """`scores` are those of the candidates. A pair is listed only if one of its groups has an open member."""
        self._candidates = candidates
        _, first, groups, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
        times = np.bincount(groups, np.nan_to_num(candidates.times)) / _dated(groups, candidates.times)
        order = np.lexsort([first, times])
        self.groups, self.first, self.sizes, self._times = (
            np.argsort(order)[groups],
            first[order],
            sizes[order],
            times[order],
        )
        shares = (1 / self.sizes[self.groups]).astype(np.float32)
        self._means = csr_array((shares, (self.groups, np.arange(len(labels)))), (len(order), len(labels)))
        self._centres = self._means @ candidates.vectors
        self._links, self._scores = np.sort(self.groups[candidates.ends], axis=0), scores
        ends = self._pairs(np.bincount(self.groups, is_open) > 0)
        self.ends = np.where(self.sizes[ends[0]] < self.sizes[ends[1]], ends, ends[::-1])

    def _pairs(self, is_open: NDArray[np.bool_]) -> Indices:
        rows = np.flatnonzero(is_open & (self.sizes > 1))
        found, cosines = nearest(unit(self._centres), self._times, rows, NEAREST)
        row, slot = np.nonzero(cosines >= LEAST_COSINE)
        ends = distinct_pairs(
            np.hstack([[rows[row], found[row, slot]], self._links[:, self._scores > LEAST_PROBABILITY]])
        )
        genres = self._candidates.records["genre"][self.first][ends] == Genre.APPEAL
        is_near = ~(np.abs(np.subtract(*self._times[ends])) > MAX_GAP_SECONDS) & (genres[0] == genres[1])
        if self._candidates.across_languages:
            is_near &= (np.bincount(self.groups, self._candidates.records["language"]) > 0)[ends].any(axis=0)
        return ends[:, (ends[0] != ends[1]) & is_open[ends].any(axis=0) & (self.sizes[ends].max(axis=0) > 1) & is_near]

    def features(self) -> Columns:
        involved, inverse = np.unique(self.ends, return_inverse=True)
        ends, members = inverse.reshape(self.ends.shape), np.flatnonzero(np.isin(self.groups, involved))
        means = self._means[involved][:, members]
        records = repack_fields(self._candidates.records[SMALL_FIELDS])[members]
        centres, actions = self._centres[involved], self._actions(involved)
        types = np.sqrt(means @ (records["types"].astype(np.float32) / 255))
        around = means @ self._candidates.company_day[members]
        sizes, hard = self.sizes[involved], (types[:, HARD_NEWS] ** 2).sum(axis=1)
        gap, cohesion = np.abs(np.subtract(*self._times[self.ends])) / DAY, dot(centres, centres)
        columns = self._link_features() | {
            "gist": (mean_gist := _paired(centres, ends)) / np.sqrt(cohesion[ends].prod(axis=0)).clip(1e-9),
            "mean_gist": mean_gist,
            "action": _paired(actions, ends),
            "same_type": _paired(types, ends),
            "tones_agree": (means @ records["tone"].astype(np.float32))[ends].prod(axis=0),
            "log_gap": np.log1p(12 * np.nan_to_num(gap, nan=0.5)),
            "undated": np.isnan(gap),
        }
        own = {
            "size": np.log(sizes),
            "copies": means @ np.log(self._candidates.copies[members]),
            "cohesion": cohesion,
            "length": means @ np.log1p(records["length"].clip(0, 400).astype(np.float32)),
            "company_articles": np.log1p(around[:, 0]),
            "company_results": around[:, 1] / (around[:, 0] + 2),
            # A vague "Why X is up" belongs to the story that makes up most of the company's news.
            "share_of_company": np.minimum(sizes / (around[:, 0] + 1), 1) * (around[:, 0] > 0),
            "share_of_hard_news": np.minimum(hard * sizes / (around[:, 2] + 1), 1) * (around[:, 0] > 0),
            "hard_news": hard,
            "teaser": means @ (records["teaser"] / 255),
        } | {kind: types[:, number] for number, kind in enumerate(NewsType) if kind in TELLING_TYPES}
        for name, bags in self._bags(members):
            sums = means @ bags
            sums.sort_indices()
            norms = np.sqrt((sums * sums).sum(axis=1))
            shared = _paired(sums, ends)
            columns[f"{name}_shared"] = np.sqrt(shared / (norms[ends].prod(axis=0) + 0.01))
            if name == "subjects":
                counts = means @ bags.sign()
                columns["subjects_in_common"] = _paired(counts, ends)
            own[f"{name}_norm"] = np.sqrt(norms)
        for name, values in own.items():
            columns[f"smaller_{name}"], columns[f"larger_{name}"] = values[ends]
        if self._candidates.across_languages:
            columns |= language_features.of_groups(means, self._candidates.languages[members], ends)
        return columns

    def _link_features(self) -> Columns:
        """From the scores of the pairs of articles between the two groups, and within each."""
        count, sizes = len(self.sizes), self.sizes[self.ends]
        codes, link = np.unique(self._links[0] * count + self._links[1], return_inverse=True)
        totals, highest = np.zeros((2, len(codes) + 1)), np.zeros(len(codes) + 1)
        totals[:, :-1] = np.bincount(link, self._scores), np.bincount(link)
        np.maximum.at(highest, link, self._scores)

        def between(one: Indices, other: Indices) -> Indices:
            wanted = np.minimum(one, other) * count + np.maximum(one, other)
            at = np.searchsorted(codes, wanted)
            return np.where(np.append(codes, -1)[at] == wanted, at, len(codes))

        at = between(*self.ends)
        (total, scored), (inner, inner_scored) = totals[:, at], totals[:, between(self.ends, self.ends)]
        is_outer = self._links[0] != self._links[1]
        outer = np.bincount(self._links[:, is_outer].ravel(), np.tile(self._scores[is_outer], 2), count)[self.ends]
        columns = {"mean_score": total / (scored + 0.2), "best_score": highest[at], "links": np.log1p(total)}
        columns["scored_share"] = np.sqrt(scored / sizes.prod(axis=0))
        for end, name in enumerate(("smaller", "larger")):
            columns[f"{name}_inner_score"] = inner[end] / (inner_scored[end] + 0.2)
            columns[f"{name}_share_of_links"] = total / (outer[end] + 0.1)
        return columns

    def _actions(self, groups: Indices) -> Vectors:
        found = np.empty((len(groups), self._centres.shape[1]), np.float32)
        for start in range(0, len(groups), SLAB):
            means = self._means[groups[start : start + SLAB]]
            actions = unit(self._candidates.records["action"][means.indices])
            found[start : start + SLAB] = projected(
                csr_array((means.data, np.arange(means.nnz), means.indptr)) @ actions
            )
        return found

    def _bags(self, members: Indices) -> Iterator[tuple[str, csr_array]]:
        """For each way of comparing, a sparse unit vector for each article."""
        slabs = [self._term_bags(members[start : start + SLAB]) for start in range(0, len(members), SLAB)]
        for name in list(slabs[0]):
            yield name, _narrowed(vstack([slab.pop(name) for slab in slabs], format="csr"))
        outlets = self._candidates.publishers[members, None] + 1
        yield "outlets", _narrowed(_bag(outlets, outlets > 0))
        for name in ("subjects", "others", "amounts"):
            hashes = self._candidates.records[name][members]
            yield name, _narrowed(_bag(hashes, hashes > 0))

    def _term_bags(self, members: Indices) -> dict[str, csr_array]:
        packed, positions = (self._candidates.records[name][members] for name in ("terms", "positions"))
        terms, role = keys(packed), field(packed, ROLE)
        early = self._candidates.frequencies.rarity(packed) / (1 + (positions / np.float32(25)) ** 2)
        return {
            "words": _bag(terms, early * (role == Role.WORD)),
            "names": _bag(terms, early * (role > Role.NUMBER) * (role < Role.COMPANY)),
            "company_words": _bag(terms, early * (role == Role.COMPANY)),
            "numbers": _bag(terms, early * (role == Role.NUMBER)),
        }


def _bag(hashes: NDArray[np.integer], weights: NDArray[np.generic]) -> csr_array:
    """With a column for every possible hash."""
    rows, slots = np.nonzero(weights)
    return csr_array((unit(weights)[rows, slots], (rows, hashes[rows, slots])), (len(hashes), 2**32))


def _narrowed(bags: csr_array) -> csr_array:
    """Without its empty columns, for each of which a product would take memory."""
    kinds, columns = np.unique(bags.indices, return_inverse=True)
    return csr_array((bags.data, columns, bags.indptr), (bags.shape[0], len(kinds) + 1))


def _paired(vectors: Vectors | csr_array, ends: Indices) -> Vectors:
    blocks = np.array_split(ends, ends.shape[1] // 4096 + 1, axis=1)
    return np.concatenate([(vectors[ours] * vectors[theirs]).sum(axis=1) for ours, theirs in blocks])


def _dated(groups: Indices, times: NDArray[np.float64]) -> NDArray[np.float64]:
    """How many dated articles each group has, or NaN if none."""
    counts = np.bincount(groups, ~np.isnan(times))
    return np.where(counts > 0, counts, np.nan)
