"""The third stage: an article joins a story as soon as it arrives, until the nightly run looks again."""

from django.db import transaction
from django.utils import timezone

from newsgroups.archive.leases import WRITER, try_lease
from newsgroups.archive.models import Article, Source, Stage
from newsgroups.grouping import default
from newsgroups.grouping.batches import FREE
from newsgroups.grouping.methods import grouper
from newsgroups.stories.applying import apply_proposal
from newsgroups.stories.models import Membership
from newsgroups.stories.nightly import next_night
from newsgroups.stories.proposing import make_batch, propose, surroundings, with_copies
from newsgroups.stories.reclustering.defaults import live_settings

BATCH = 2000


def assign_articles() -> int:
    with try_lease(WRITER) as held:
        if held is None:
            return 0
        began = timezone.now()
        ids = list(Article.objects.at(Stage.RESOLVED).order_by("-pk").values_list("pk", flat=True)[:BATCH])
        proposal = propose([*ids, *worth_another_look(ids)], grouper(*live_settings()))
        with transaction.atomic():
            held.confirm()
            apply_proposal(proposal, since=began)
            joined = Membership.objects.filter(pk__in=ids)
            joined.update(regroup_at=next_night(timezone.localtime(timezone=timezone.get_default_timezone())))
            # A file has nothing more to come, so its hindsight need not wait for the night.
            joined.filter(article__listings__source__kind=Source.Kind.FILE).update(regroup_at=timezone.now())
        return len(ids)


def worth_another_look(article_ids: list[int]) -> set[int]:
    """The articles that these may regroup. Only those placed on arrival: what a run has settled stays."""
    provisional = set(Membership.objects.filter(regroup_at__isnull=False).values_list("pk", flat=True))
    if not provisional or not (new := with_copies(article_ids)):
        return set()
    rows = [row for row in surroundings(list(new), sorted(new.values()), ()) if row.story or row.pk in new]
    batch = make_batch(rows, [row.story if row.story and row.pk not in new else FREE for row in rows])
    return provisional.intersection(
        row.pk for row, is_open in zip(rows, default.reopened(batch), strict=True) if is_open
    )
