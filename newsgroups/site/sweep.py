"""All the chores, in the order of an article's way. The database says what is due; a message is only a nudge."""

import time

from newsgroups.archive import analysing, resolving
from newsgroups.archive import chores as archive
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.progress import Progress, unseen
from newsgroups.desk import chores as desk
from newsgroups.intake import chores as intake
from newsgroups.search import chores as search
from newsgroups.stories import chores as stories
from newsgroups.stories import nightly

CHORES = intake.CHORES | archive.CHORES | stories.CHORES | search.CHORES | desk.CHORES


def finish_articles(progress: Progress = unseen) -> None:
    """Take every article that is stored now to its final story, sharing the work with any running worker."""
    newest = Article.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    while True:
        analysing.analyse_articles(progress, between_batches=resolving.resolve_articles)
        resolving.resolve_articles()
        if not Article.objects.filter(stage__in=[Stage.NEW, Stage.ANALYSED], pk__lte=newest).exists():
            break
        time.sleep(0.5)
    nightly.regroup_new_days(progress)
    for chore in CHORES.values():
        while chore.ends_import and chore.is_due():
            if not chore.run():
                time.sleep(0.2)
