"""The third stage: an article joins a story as soon as it arrives, until the nightly run looks again."""

from django.db import transaction
from django.utils import timezone

from newsgroups.archive.leases import WRITER, try_lease
from newsgroups.archive.models import Article, Source, Stage
from newsgroups.grouping import default
from newsgroups.stories.applying import apply_proposal
from newsgroups.stories.models import Membership
from newsgroups.stories.nightly import next_night
from newsgroups.stories.proposing import propose
from newsgroups.stories.reclustering.defaults import live_settings

BATCH = 2000


def assign_articles() -> int:
    with try_lease(WRITER) as held:
        if held is None:
            return 0
        began = timezone.now()
        ids = list(Article.objects.at(Stage.RESOLVED).order_by("-pk").values_list("pk", flat=True)[:BATCH])
        options = live_settings().options
        proposal = propose(ids, lambda batch, _: default.group(batch, options["strictness"], live=True))
        with transaction.atomic():
            held.confirm()
            apply_proposal(proposal, since=began)
            joined = Membership.objects.filter(pk__in=ids)
            joined.update(regroup_at=next_night(timezone.localtime(timezone=timezone.get_default_timezone())))
            # A file has nothing more to come, so its hindsight need not wait for the night.
            joined.filter(article__listings__source__kind=Source.Kind.FILE).update(regroup_at=timezone.now())
        return len(ids)
