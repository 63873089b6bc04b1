"""Brings a grouping that was worked out earlier up to date with what has happened since."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from django.db.models import Q

from entities.chunks import chunks
from newsgroups.stories.links import current_ids
from newsgroups.stories.models import Correction, Membership
from newsgroups.stories.reconciling import NEW


def caught_up(proposal: Mapping[int, int], since: datetime | None) -> dict[int, int]:
    """New corrections need nothing here, since every plan is reconciled with them."""
    successors = current_ids({group for group in proposal.values() if group < NEW})
    wanted = {pk: successors.get(group, group) for pk, group in proposal.items()}
    if since is None:
        return wanted
    return without_undone(with_followers(wanted, since), since)


def stories_of(article_ids: Iterable[int]) -> dict[int, int]:
    pieces = (Membership.objects.filter(pk__in=ids).values_list("pk", "story") for ids in chunks(article_ids))
    return {pk: story for piece in pieces for pk, story in piece}


def members_of(story_ids: Iterable[int]) -> dict[int, int]:
    """The story of each of their articles."""
    pieces = (Membership.objects.filter(story__in=ids).values_list("pk", "story") for ids in chunks(story_ids))
    return {pk: story for piece in pieces for pk, story in piece}


def with_followers(wanted: Mapping[int, int], since: datetime, dissolving: Collection[int] = ()) -> dict[int, int]:
    """Adds those that have since arrived in these articles' stories, each going where the member most like it goes.

    From the stories in `dissolving`, every article goes along that no person has placed.
    """
    late: dict[int, tuple[int, int | None]] = {}
    for ids in chunks(set(stories_of(wanted).values())):
        strays = Q(story__in=set(ids).intersection(dissolving), article__placements=None)
        members = Membership.objects.filter(Q(joined_at__gte=since) | strays, story__in=ids)
        late.update((pk, (story, to)) for pk, story, to in members.values_list("pk", "story", "nearest"))
    late = {pk: each for pk, each in late.items() if pk not in wanted}
    earlier = {pk: story for pk, story in members_of({story for story, _ in late.values()}).items() if pk not in late}
    homes = {pk: wanted.get(pk, story) for pk, story in earlier.items()}
    usual = commonest((story, homes[pk]) for pk, story in earlier.items())
    for pk, (story, nearest) in sorted(late.items()):
        homes[pk] = homes.get(nearest or 0) or usual.get(story, story)
    return {**wanted, **{pk: homes[pk] for pk in late}}


def without_undone(wanted: Mapping[int, int], since: datetime) -> dict[int, int]:
    """A proposal still obeys corrections that were undone after it began, so the stories of those stay as they are."""
    undone = Correction.objects.filter(undone_at__gte=since).values_list("details", flat=True)
    kept = members_of(set(stories_of(pk for details in undone for pk in details.get("articles", ())).values()))
    joins = commonest((wanted[pk], story) for pk, story in kept.items() if wanted.get(pk, 0) >= NEW)
    return {pk: kept.get(pk) or joins.get(group, group) for pk, group in wanted.items()}


def commonest(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each first value, the second that it comes with most often."""
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for key, value in pairs:
        votes[key][value] += 1
    return {key: values.most_common(1)[0][0] for key, values in votes.items()}
