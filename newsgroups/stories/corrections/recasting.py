"""Brings stories' companies up to date after an entity was corrected: the latest at once, the others as a job."""

from collections.abc import Iterable

from entities.chunks import chunks
from entities.progress import Progress
from newsgroups.accounts.models import User
from newsgroups.archive.jobs import start_job
from newsgroups.stories.catching_up import stories_of
from newsgroups.stories.summarising import recast_stories

AT_ONCE = 100


def recast(article_ids: Iterable[int], by: User | None) -> None:
    stories = sorted(set(stories_of(article_ids).values()), reverse=True)
    recast_stories(stories[:AT_ONCE])
    if older := stories[AT_ONCE:]:
        start_job("Updating the companies of older stories", recast_older, by=by, stories=older)


def recast_older(progress: Progress, stories: list[int]) -> None:
    for number, some in enumerate(chunks(stories, AT_ONCE)):
        progress("Updating", number * AT_ONCE, len(stories))
        recast_stories(some)
