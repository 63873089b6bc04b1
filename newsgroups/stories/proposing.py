"""Works out which stories some articles should be in, without changing anything."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count

import numpy as np

from entities.chunks import chunks
from entities.progress import Progress, unseen
from entities.readings import Reading
from newsgroups.archive.stored import stored_readings
from newsgroups.grouping.batches import FREE, Batch, Rules
from newsgroups.grouping.methods import Grouper
from newsgroups.stories.corrections.loading import bonds_around
from newsgroups.stories.reconciling import NEW
from newsgroups.stories.surroundings import Row, Surroundings, ready

MAX_FREE = 60_000
"""A longer stretch is grouped piece by piece in time order, each piece joining on to the one before."""

Proposal = dict[int, int]
"""A group for each article id."""


def propose(
    article_ids: Iterable[int], group: Grouper, progress: Progress = unseen, loaded: Surroundings | None = None
) -> Proposal:
    """Group these articles and their reprints afresh. All others stay where they are, and may be joined."""
    free = with_copies(article_ids)
    proposal: Proposal = {}
    fresh = count(NEW)
    for piece in chunks(sorted(free, key=lambda pk: (free[pk], pk)), MAX_FREE):
        progress("Grouping", len(proposal), len(free))
        ids = set(piece)
        bonds = bonds_around(piece)
        rows = (loaded or Surroundings()).of({pk: free[pk] for pk in piece}, bonds.articles)
        settled = {row.pk: proposal.get(row.pk, row.story if row.pk not in free else None) for row in rows}
        rows = [row for row in rows if row.pk in ids or settled[row.pk]]
        batch = make_batch(rows, [settled[row.pk] or FREE for row in rows])
        batch = replace(batch, rules=Rules(*bonds.by_position([row.pk for row in rows])))
        labels = group(batch, partial(readings_of, rows)).tolist() if rows else []
        groups = {label: story for row, label in zip(rows, labels, strict=True) if (story := settled[row.pk])}
        for row, label in zip(rows, labels, strict=True):
            if row.pk in ids:
                proposal[row.pk] = groups.get(label) or groups.setdefault(label, next(fresh))
        # Junk is compared with nothing, but must be in the proposal to finish its stage.
        for some in chunks(ids - proposal.keys()):
            proposal.update(
                zip(ready().filter(pk__in=some, is_junk=True).values_list("pk", flat=True), fresh, strict=False)
            )
    progress("Grouping", len(free), len(free))
    return proposal


def with_copies(article_ids: Iterable[int]) -> dict[int, datetime]:
    times: dict[int, datetime] = {}
    for ids in chunks(article_ids):
        times.update(ready().filter(pk__in=ids).values_list("pk", "shown_at"))
        times.update(ready().filter(copy_of__in=ids).values_list("pk", "shown_at"))
    return times


def readings_of(rows: Sequence[Row]) -> list[Reading]:
    readings = stored_readings(row.pk for row in rows)
    return [readings[row.pk] for row in rows]


def make_batch(rows: Sequence[Row], settled: Sequence[int]) -> Batch:
    position: dict[int | None, int] = {row.pk: at for at, row in enumerate(rows)}
    return Batch(
        profiles=[row.profile for row in rows],
        times=np.array([row.published.timestamp() if row.published else np.nan for row in rows], dtype=np.float64),
        publishers=np.array([row.publisher or -1 for row in rows], dtype=np.int64),
        originals=np.array([position.get(row.copy_of, at) for at, row in enumerate(rows)], dtype=np.int64),
        settled=np.array(settled, dtype=np.int64),
    )
