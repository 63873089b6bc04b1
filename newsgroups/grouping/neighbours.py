"""Each article's nearest others within a few days, found block by block so that memory stays linear.

Among many articles the search is approximate, by an inverted file: an article is compared only with those in the
cells nearest to it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from newsgroups.grouping.batches import MAX_GAP_SECONDS
from newsgroups.grouping.cells import cell_of, centres_of
from newsgroups.grouping.parallel import by_block
from newsgroups.grouping.profiles import Vectors

Indices = NDArray[np.int64]
Times = NDArray[np.float64]
Finds = tuple[Indices, Indices, Vectors]
"""Rows, a possible neighbour of each, and their cosine."""
NONE = -1
_BLOCK = 384
_FOLD = 8
_FAR = -1
CELL, COMPARED = 400, 12_000
"""The articles in an average cell, and about how many of those in its reach an article is compared with."""
LEAST_ROWS = 3000
"""Fewer rows are compared with everything in less time than the cells take to make."""
_ROWS_AT_ONCE, _COSINES_AT_ONCE = 16_384, 20_000_000


def nearest(vectors: Vectors, times: Times, rows: Indices, count: int) -> tuple[Indices, Vectors]:
    """The positions and cosines of each row's neighbours, nearest first, padded with NONE and 0.

    `times` and `rows` ascend, with the undated last; those are compared with everything.
    """
    reach = _mean_reach(times, rows) if len(rows) >= LEAST_ROWS else 1
    share = COMPARED / reach
    if len(rows) and 3 * share * len(vectors) < reach:
        found, cosines = _in_nearest_cells(vectors, times, rows, count, share)
    else:
        found, cosines = _exact(vectors, times, rows, count)
    return np.where(cosines > _FAR, found, NONE), np.where(cosines > _FAR, cosines, 0)


def _mean_reach(times: Times, rows: Indices) -> float:
    firsts = np.searchsorted(times, times[rows] - MAX_GAP_SECONDS)
    dated = np.searchsorted(times, times[rows] + MAX_GAP_SECONDS, "right") - firsts + np.isnan(times).sum()
    return float(np.where(np.isnan(times[rows]), len(times), dated).mean())


def _in_nearest_cells(
    vectors: Vectors, times: Times, rows: Indices, count: int, share: float
) -> tuple[Indices, Vectors]:
    """Each row searches this share of the cells. Costs rows × that share of the articles × dimensions."""
    centres = centres_of(vectors, math.ceil(len(vectors) / CELL))
    homes, probes = cell_of(vectors, centres), math.ceil(share * len(centres))
    members, order = _positions(homes, len(centres)), np.argsort(homes[rows], kind="stable")

    def search(block: slice) -> tuple[Indices, Vectors]:
        some = rows[order[block]]
        ours, finds = vectors[some], list[Finds]()
        found, cosines = np.full((len(some), count), NONE), np.full((len(some), count), _FAR, np.float32)
        # A row's own cell comes first, so that few of the others' articles have to be kept.
        for cell in np.unique(homes[some]):
            at = np.flatnonzero(homes[some] == cell)
            for part in np.array_split(at, math.ceil(len(at) / _BLOCK)):
                best, values = _largest(_cosines(vectors, times, some[part], members[cell]), count)
                found[part, : best.shape[1]], cosines[part, : best.shape[1]] = members[cell][best], values
        to_beat, cells = cosines.min(axis=1), _largest(ours @ centres.T, probes)[0]
        for cell, slots in enumerate(_positions(cells.ravel(), len(centres))):
            at, columns = slots // cells.shape[1], members[cell]
            at = at[homes[some[at]] != cell]
            table = ours[at] @ vectors[columns].T
            row, column = np.divmod(np.flatnonzero(table > to_beat[at, None]), max(len(columns), 1))
            is_near = ~(np.abs(times[some[at[row]]] - times[columns[column]]) > MAX_GAP_SECONDS)
            finds.append((at[row[is_near]], columns[column[is_near]], table[row, column][is_near]))
            if sum(len(each[0]) for each in finds) > found.size or cell == len(centres) - 1:
                found, cosines, finds = *_merged(found, cosines, finds), []
                to_beat = cosines[:, -1]
        return found, cosines

    found, cosines = map(np.concatenate, zip(*by_block(search, len(rows), _ROWS_AT_ONCE), strict=True))
    return found[back := np.argsort(order)], cosines[back]


def _positions(labels: Indices, kinds: int) -> list[Indices]:
    """Where each label stands, ascending."""
    return np.split(np.argsort(labels, kind="stable"), np.bincount(labels, minlength=kinds).cumsum()[:-1])


def _exact(vectors: Vectors, times: Times, rows: Indices, count: int) -> tuple[Indices, Vectors]:
    """Costs rows × articles in reach × dimensions. Two rows are compared only once, in the later one's block."""
    found, cosines = np.full((len(rows), count), NONE), np.full((len(rows), count), _FAR, np.float32)
    to_beat = np.full(len(vectors), np.inf, np.float32)
    finds: list[Finds] = []

    def compare(here: slice) -> tuple[slice, Indices, Vectors, Indices, Vectors]:
        wanted = _in_reach(times, rows[here])
        wanted[rows[here.stop :]] = False
        columns = np.flatnonzero(wanted)
        table = _cosines(vectors, times, rows[here], columns)
        return here, columns, table, *_largest(table, count)

    for here, columns, table, best, values in by_block(
        compare, len(rows), min(_BLOCK, _COSINES_AT_ONCE // max(len(vectors), 1))
    ):
        block = rows[here]
        row, column = np.divmod(np.flatnonzero(table > to_beat[columns]), len(columns))
        finds.append((np.searchsorted(rows, columns[column]), block[row], table[row, column]))
        found[here, : best.shape[1]], cosines[here, : best.shape[1]] = columns[best], values
        if sum(len(each[0]) for each in finds) > found.size or block[-1] == rows[-1]:
            found, cosines, finds = *_merged(found, cosines, finds), []
            to_beat[rows[: here.start]] = cosines[: here.start, -1]
        to_beat[block] = cosines[here].min(axis=1)
    return found, cosines


def _in_reach(times: Times, rows: Indices) -> NDArray[np.bool_]:
    if np.isnan(times[rows[-1]]):
        return np.ones(len(times), np.bool_)
    return ~((times < times[rows[0]] - MAX_GAP_SECONDS) | (times > times[rows[-1]] + MAX_GAP_SECONDS))


def _cosines(vectors: Vectors, times: Times, rows: Indices, columns: Indices) -> Vectors:
    """_FAR for an article with itself, and for two that are too many days apart."""
    # A run of columns without a break needs no copy.
    unbroken = columns[-1] - columns[0] < len(columns)
    cosines = vectors[rows] @ (vectors[columns[0] : columns[-1] + 1] if unbroken else vectors[columns]).T
    dated = np.searchsorted(times[columns], np.nan)
    firsts = np.searchsorted(times[columns], times[rows] - MAX_GAP_SECONDS)
    ends = np.searchsorted(times[columns], times[rows] + MAX_GAP_SECONDS, "right")
    for row in np.flatnonzero(~np.isnan(times[rows])):
        cosines[row, : firsts[row]] = cosines[row, ends[row] : dated] = _FAR
    cosines[np.arange(len(rows)), np.searchsorted(columns, rows)] = _FAR
    return cosines


def _largest(table: Vectors, count: int) -> tuple[Indices, Vectors]:
    """The columns and values of each row's `count` largest, in no order."""
    columns = _contenders(table, count)
    values = np.take_along_axis(table, columns, 1)
    best = np.argpartition(values, -min(count, values.shape[1]))[:, -count:]
    return np.take_along_axis(columns, best, 1), np.take_along_axis(values, best, 1)


def _merged(found: Indices, cosines: Vectors, finds: list[Finds]) -> tuple[Indices, Vectors]:
    """The nearest of each row's neighbours so far and its new finds, nearest first."""
    height, count = found.shape
    so_far = np.repeat(np.arange(height), count), found.ravel(), cosines.ravel()
    rows, others, values = map(np.concatenate, zip(so_far, *finds, strict=True))
    order = np.argsort(4.0 * rows - values)
    best = order[np.searchsorted(rows[order], np.arange(height))[:, None] + np.arange(count)]
    return others[best], values[best]


def _contenders(values: Vectors, count: int) -> Indices:
    """Columns that include each row's `count` largest: those lie in the `count` folds with the largest maxima."""
    height, width = values.shape
    folds = width // _FOLD
    if folds <= 2 * count:
        return np.broadcast_to(np.arange(width), values.shape)
    maxima = values[:, : folds * _FOLD].reshape(height, _FOLD, folds).max(axis=1)
    best = np.argpartition(maxima, -count)[:, -count:]
    rest = np.broadcast_to(np.arange(folds * _FOLD, width), (height, width % _FOLD))
    return np.hstack([*(best + folds * step for step in range(_FOLD)), rest])
