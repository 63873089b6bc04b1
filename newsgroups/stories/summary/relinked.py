"""Brings stories' companies up to date after the entities of their articles have changed."""

from django.db import transaction

from newsgroups.archive.models import Relinked
from newsgroups.base.chunks import sized_chunks
from newsgroups.stories.summary.appearances import summary_costs
from newsgroups.stories.summary.update import update_companies
from newsgroups.work.batch_writes import batch_write
from newsgroups.work.leases import try_lease
from newsgroups.work.write_lock import take_write_lock

BATCH = 500
AT_ONCE = 200
"""How many articles' stories are done while a person waits. A chore does the rest."""


def refresh_latest() -> None:
    refresh_companies(AT_ONCE)


def refresh_in_background() -> int:
    """A chore."""
    with try_lease("companies") as held:
        if held is None:
            return 0
        with batch_write(held):
            return refresh_companies()


@transaction.atomic
def refresh_companies(most: int = BATCH) -> int:
    """The articles that were noted last come first."""
    take_write_lock()
    notes = list(Relinked.objects.order_by("-pk").values_list("pk", "article", "article__membership__story")[:most])
    costs = summary_costs({article for _, article, _ in notes})
    notes = next(sized_chunks(notes, lambda note: costs[note[1]], most), [])
    Relinked.objects.filter(pk__in=[pk for pk, *_ in notes]).delete()
    update_companies(sorted({story for *_, story in notes if story}), {article for _, article, _ in notes})
    return len(notes)
