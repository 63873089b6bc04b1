"""Stands a few articles in for each large group, so that the scorer sees a day like those that it was trained on.

When hundreds of outlets report one event, each article's neighbours are those that happen to be worded like it, and
the event falls into several large groups with no pair between them.
"""

from dataclasses import replace

import numpy as np

from newsgroups.grouping.batches import FREE, Batch, Labels, Rules
from newsgroups.grouping.candidates import grouped
from newsgroups.grouping.neighbours import Indices

LARGE = 12
"""In original articles."""
SAMPLE = 10


def thinned(batch: Batch, labels: Labels) -> tuple[Indices, Batch] | None:
    """The articles that are kept, and their batch, in which only the samples are free. None if there are not two."""
    originals = np.flatnonzero(batch.originals == np.arange(len(labels)))
    sizes = np.bincount(labels[originals], minlength=len(labels))
    is_large = (sizes[labels] >= LARGE) & np.isin(labels, labels[batch.settled == FREE])
    members = originals[is_large[originals]]
    samples = [_sample(batch, group) for group in grouped(members, labels[members])]
    if len(samples) < 2:
        return None
    kept = np.concatenate([*samples, np.flatnonzero(~is_large)])
    together = np.arange(SAMPLE * len(samples)).reshape(-1, SAMPLE).tolist()
    settled = np.where(is_large[kept], FREE, labels[kept])
    # The others are only rivals. Two samples that had each joined a settled group could no longer join one another.
    apart = range(SAMPLE * len(samples)), range(SAMPLE * len(samples), len(kept))
    return kept, replace(batch.part(kept), settled=settled, rules=Rules(together, [apart]))


def _sample(batch: Batch, group: Indices) -> Indices:
    """Spread evenly over the group, in an order that depends on the content alone."""
    ordered = np.array(sorted(group.tolist(), key=batch.profiles.__getitem__))
    return ordered[(2 * np.arange(SAMPLE) + 1) * len(ordered) // (2 * SAMPLE)]
