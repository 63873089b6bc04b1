"""What goes into a grouping method, and what comes out. Articles are known by their position in the batch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FREE = -1
MAX_GAP_SECONDS = 3 * 24 * 3600
"""Dated articles further apart than this are never compared."""


@dataclass(frozen=True)
class Rules:
    """What an earlier pass has decided, which this one may not change. They never contradict one another."""

    together: Sequence[Sequence[int]] = ()
    """Each set of articles ends in one group."""
    apart: Sequence[tuple[Sequence[int], Sequence[int]]] = ()
    """No article of one side shares a group with an article of the other."""


@dataclass(frozen=True)
class Batch:
    profiles: Sequence[bytes]
    """Each article as `profiler.make_profile` packed it."""
    times: NDArray[np.float64]
    """Seconds since the epoch; NaN for an undated article."""
    publishers: NDArray[np.int64]
    """Equal numbers mean one publisher; -1 is unknown."""
    originals: NDArray[np.int64]
    """The position of the article that this one reprints, else its own position."""
    settled: NDArray[np.int64]
    """The story that an article is to stay in, or FREE. Free articles may join settled ones."""
    rules: Rules = Rules()

    def part(self, articles: NDArray[np.int64]) -> "Batch":
        """These articles in this order, without the rules. A reprint whose original is left out stands alone."""
        position = {article: at for at, article in enumerate(articles.tolist())}
        originals = [position.get(original, at) for at, original in enumerate(self.originals[articles].tolist())]
        return Batch(
            profiles=[self.profiles[article] for article in articles],
            times=self.times[articles],
            publishers=self.publishers[articles],
            originals=np.array(originals, np.int64),
            settled=self.settled[articles],
        )


Labels = NDArray[np.int64]
"""A number for each article of a batch: equal numbers mean one group. The numbers themselves mean nothing."""
