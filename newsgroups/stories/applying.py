"""Writes a proposal into the stored stories."""

from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from newsgroups.archive.chunks import chunks
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.rows import insert_rows, update_rows
from newsgroups.stories.matching import match
from newsgroups.stories.models import Membership, Story
from newsgroups.stories.proposing import NEW, Proposal
from newsgroups.stories.summarising import summarise_stories

Moves = dict[int, tuple[int | None, int | None]]
"""The story that each moved article was in, and the one it is in now."""


@transaction.atomic
def apply_proposal(proposal: Proposal) -> Moves:
    """The caller holds the writer's lease."""
    before: dict[int, int] = {}
    arrived, reports = [], set()
    for ids in chunks(proposal):
        before.update(Membership.objects.filter(pk__in=ids).values_list("article", "story"))
        for pk, stage, is_digest in Article.objects.filter(pk__in=ids).values_list("pk", "stage", "is_digest"):
            arrived += [pk] * (stage == Stage.RESOLVED)
            reports.update([proposal[pk]] * (not is_digest))
    new_groups = {pk: group for pk, group in proposal.items() if group >= NEW and group in reports}
    stories = story_ids(new_groups, before)
    after = {pk: group if group < NEW else stories.get(group) for pk, group in proposal.items()}
    moves: Moves = {pk: (before.get(pk), story) for pk, story in after.items() if story != before.get(pk)}

    move_articles(moves)
    for ids in chunks(arrived):
        Article.objects.at(Stage.RESOLVED).filter(pk__in=ids).update(stage=Stage.GROUPED)
    summarise_stories({story for move in moves.values() for story in move} | {after[pk] for pk in arrived})
    return moves


def story_ids(groups: Mapping[int, int], before: Mapping[int, int]) -> dict[int, int]:
    """A story for each group. One that also has articles outside the proposal keeps its id for those."""
    inside = Counter(before.values())
    sizes: dict[int, int] = {}
    headlines: dict[int, int] = {}
    for ids in chunks(inside):
        sizes.update(Story.objects.filter(pk__in=ids).values_list("pk", "articles"))
    for ids in chunks(groups):
        headed = Story.objects.filter(headline__in=ids).values_list("pk", "articles", "headline")
        headlines.update((pk, headline) for pk, size, headline in headed if size <= inside[pk])
    matched = match(groups, {pk: story for pk, story in before.items() if sizes[story] <= inside[story]}, headlines)
    unmatched = sorted(set(groups.values()) - matched.keys())
    created = Story.objects.bulk_create([Story() for _ in unmatched])
    return matched | {group: story.pk for group, story in zip(unmatched, created, strict=True)}


def move_articles(moves: Moves) -> None:
    """The stories on both sides need summarising afterwards."""
    insert_rows(Membership, ["article", "story"], [(pk, new) for pk, (old, new) in moves.items() if old is None])
    update_rows(Membership, ["story"], {pk: (new,) for pk, (old, new) in moves.items() if old and new})
    for ids in chunks(pk for pk, (_, new) in moves.items() if new is None):
        Membership.objects.filter(pk__in=ids).delete()
