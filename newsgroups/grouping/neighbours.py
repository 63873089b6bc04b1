"""Each article's nearest others within a few days, found block by block so that memory stays linear."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from newsgroups.grouping.batches import MAX_GAP_SECONDS
from newsgroups.grouping.profiles import Vectors

Indices = NDArray[np.int64]
NONE = -1
_BLOCK = 512
_FOLD = 16


def nearest(vectors: Vectors, times: NDArray[np.float64], rows: Indices, count: int) -> tuple[Indices, Vectors]:
    """The positions and cosines of each row's neighbours, nearest first, padded with NONE and 0.

    `times` and `rows` ascend, with the undated last; those are compared with everything.
    Costs rows × articles in reach × dimensions, and the memory of one block of rows.
    """
    found = np.full((len(rows), count), NONE)
    cosines = np.zeros((len(rows), count), np.float32)
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        parts = [_nearest_in(vectors, times, rows[block], span, count) for span in _reach(times, rows[block])]
        columns, values = (np.hstack(part) for part in zip(*parts, strict=True))
        order = np.lexsort((columns, -values))[:, :count]
        columns, values = np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)
        found[block, : order.shape[1]] = np.where(values > -1, columns, NONE)
        cosines[block, : order.shape[1]] = np.where(values > -1, values, 0)
    return found, cosines


def _reach(times: NDArray[np.float64], rows: Indices) -> Iterator[slice]:
    if np.isnan(times[rows[-1]]):
        yield slice(0, len(times))
        return
    first = np.searchsorted(times, times[rows[0]] - MAX_GAP_SECONDS)
    yield slice(int(first), int(np.searchsorted(times, times[rows[-1]] + MAX_GAP_SECONDS, "right")))
    yield slice(int(np.searchsorted(times, np.nan)), len(times))


def _nearest_in(
    vectors: Vectors, times: NDArray[np.float64], rows: Indices, span: slice, count: int
) -> tuple[Indices, Vectors]:
    cosines = vectors[rows] @ vectors[span].T
    dated = np.searchsorted(times[span], np.nan)
    firsts = np.searchsorted(times[span], times[rows] - MAX_GAP_SECONDS)
    ends = np.searchsorted(times[span], times[rows] + MAX_GAP_SECONDS, "right")
    for row in np.flatnonzero(~np.isnan(times[rows])):
        cosines[row, : firsts[row]] = cosines[row, ends[row] : dated] = -1
    inside = np.flatnonzero((rows >= span.start) & (rows < span.stop))
    cosines[inside, rows[inside] - span.start] = -1
    columns = _contenders(cosines, count)
    values = np.take_along_axis(cosines, columns, 1)
    if values.shape[1] > count:
        best = np.argpartition(values, -count)[:, -count:]
        columns, values = np.take_along_axis(columns, best, 1), np.take_along_axis(values, best, 1)
    return columns + span.start, values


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
