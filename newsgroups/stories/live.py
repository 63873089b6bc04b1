"""The third stage: an article joins a story as soon as it arrives, until the nightly run looks again."""

from django.utils import timezone

from newsgroups.archive.models import Article, Articles, Source, Stage
from newsgroups.grouping import default
from newsgroups.grouping.batches import FREE
from newsgroups.stories.groupers import archive_grouper
from newsgroups.stories.learning.scorers import load_scorer
from newsgroups.stories.models import Membership
from newsgroups.stories.nightly import next_night
from newsgroups.stories.reclustering.defaults import live_settings
from newsgroups.stories.reclustering.pins import pinned_groups
from newsgroups.stories.regrouping.apply import apply_proposal
from newsgroups.stories.regrouping.pieces import pieces
from newsgroups.stories.regrouping.proposal import Proposal
from newsgroups.stories.regrouping.propose import make_batch, propose, with_copies
from newsgroups.stories.window import Window, ready, stretches
from newsgroups.work.batch_writes import batch_write
from newsgroups.work.leases import WRITER, try_lease

BATCH = 2000
WEIGHTY_SHARE, ALWAYS_WEIGHTY = 0.01, 200


def assign_articles() -> int:
    with try_lease(WRITER) as held:
        if held is None:
            return 0
        ids = list(Article.objects.at(Stage.RESOLVED).order_by("-pk").values_list("pk", flat=True)[:BATCH])
        around = Window()
        proposal = propose_arrivals(ids, around)
        night = next_night(timezone.localtime(timezone=timezone.get_default_timezone()))
        urgent = large_files(ids, len(around.rows))
        for piece in pieces(proposal):
            with batch_write(held):
                apply_proposal(piece)
                joined = Membership.objects.filter(pk__in=piece.groups.keys() & ids)
                joined.update(regroup_at=night)
                joined.filter(article__listings__source__in=urgent).update(regroup_at=timezone.now())
        return len(ids)


def propose_arrivals(article_ids: list[int], around: Window) -> Proposal:
    """On the days of a person's run, an article that has a group keeps it until the night uses that run's settings."""
    pinned = pinned_groups(article_ids)
    arrivals = [pk for pk in article_ids if pk not in pinned]
    settings = live_settings()
    reopened = provisional_neighbours(arrivals, around, settings.scorer)
    free = [*arrivals, *(reopened - pinned_groups(reopened).keys())]
    proposal = propose(free, archive_grouper(*settings), loaded=around)
    return Proposal(pinned | proposal.groups, proposal.since)


def large_files(article_ids: list[int], in_reach: int) -> list[int]:
    """The files among their sources that are large enough to be regrouped now, without waiting for the night."""
    files = Source.objects.filter(kind=Source.Kind.FILE, listings__article__in=article_ids).distinct()
    return [file.pk for file in files if file.listings.all()[few(in_reach) :].exists()]


def few(in_reach: int) -> int:
    """So many new articles change little among those within reach of them."""
    return int(min(WEIGHTY_SHARE * in_reach, ALWAYS_WEIGHTY))


def are_few(articles: Articles) -> bool:
    """Whether these can join stories as they arrive, and leave the run over their days to the night."""
    times = sorted(articles.values_list("shown_at", flat=True)[: ALWAYS_WEIGHTY + 1])
    in_reach = (ready().filter(shown_at__range=span).count() for span in stretches(times))
    return bool(times) and len(times) <= few(sum(in_reach))


def provisional_neighbours(article_ids: list[int], around: Window, scorer: int | None) -> set[int]:
    """The earlier articles that the new ones may regroup: those placed on arrival, but none that a run has placed."""
    provisional = set(Membership.objects.filter(regroup_at__isnull=False).values_list("pk", flat=True))
    if not provisional or not (new := with_copies(article_ids)):
        return set()
    rows = [row for row in around.of(new) if row.group or row.pk in new]
    batch = make_batch(rows, [row.group if row.group and row.pk not in new else FREE for row in rows])
    reopened = default.reopened(batch, scorer=load_scorer(scorer))
    return provisional.intersection(row.pk for row, is_open in zip(rows, reopened, strict=True) if is_open)
