"""Writes into the stored stories. Every change passes through a plan, and so respects the corrections."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from entities.chunks import chunks
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.rows import insert_rows, update_rows
from newsgroups.archive.turns import take_turn
from newsgroups.stories.catching_up import caught_up, with_followers
from newsgroups.stories.links import current_ids
from newsgroups.stories.models import Change, Membership, Story
from newsgroups.stories.planning import Moves, Plan, plan_moves
from newsgroups.stories.reconciling import NEW
from newsgroups.stories.summarising import summarise_stories


@transaction.atomic
def apply_proposal(proposal: dict[int, int], since: datetime | None = None) -> Moves:
    """`since` is when the proposal's maker began to read the stories."""
    take_turn()
    return carry_out(plan_moves(caught_up(proposal, since)), grouped=proposal)


def carry_out(plan: Plan, grouped: Iterable[int] = ()) -> Moves:
    """In the transaction that made the plan. The articles in `grouped` that waited for a story wait no longer."""
    unmade = sorted({new for _, new in plan.moves.values() if new and new >= NEW})
    created = Story.objects.bulk_create([Story() for _ in unmade])
    stories: dict[int | None, int] = {group: story.pk for group, story in zip(unmade, created, strict=True)}
    moves = {pk: (old, stories.get(new, new)) for pk, (old, new) in plan.moves.items()}
    move_articles(moves)
    for ids in chunks(plan.junk):
        Article.objects.filter(pk__in=ids).update(is_junk=True)
    changed = {story for move in moves.values() for story in move}
    for ids in chunks(grouped):
        arrived = Article.objects.at(Stage.RESOLVED).filter(pk__in=ids)
        changed.update(arrived.values_list("membership__story", flat=True))
        arrived.update(stage=Stage.GROUPED)
    summarise_stories(changed)
    return moves


@transaction.atomic
def move_articles(moves: Moves) -> None:
    """The stories on both sides need summarising afterwards."""
    take_turn()
    now = timezone.now()
    arrivals = [(pk, new, now) for pk, (old, new) in moves.items() if old is None]
    insert_rows(Membership, ["article", "story", "joined_at"], arrivals)
    update_rows(Membership, ["story"], {pk: (new,) for pk, (old, new) in moves.items() if old and new})
    for ids in chunks(pk for pk, (_, new) in moves.items() if new is None):
        Membership.objects.filter(pk__in=ids).delete()
    flows = Counter((old, new) for old, new in moves.values() if old and new)
    update_rows(Story, ["went_to"], {old: (new,) for (old, new), _ in reversed(flows.most_common())})


def remember(change: Change, moves: Moves) -> None:
    """Note on a correction or a run what taking it back will need. The caller saves it."""
    change.moves = [[pk, old] for pk, (old, _) in moves.items()]
    left = chunks({old for old, _ in moves.values() if old})
    change.emptied = [
        pk for ids in left for pk in Story.objects.filter(pk__in=ids, articles=0).values_list("pk", flat=True)
    ]


def take_back(change: Change, also: Iterable[int] = (), dissolving: Collection[int] = ()) -> Moves:
    """Return its articles to the stories that they left, wherever those are now, as far as corrections allow.

    Articles that have joined them since go along with the member that they are most like.
    """
    left = {pk: old for pk, old in change.moves if old}
    homes = current_ids(set(left.values()) - set(change.emptied))
    wanted = {pk: homes.get(old, old) for pk, old in left.items()}
    for ids in chunks(pk for pk, old in change.moves if not old):
        digests = Article.objects.filter(pk__in=ids, is_digest=True).values_list("pk", flat=True)
        wanted.update((pk, NEW + pk) for pk in digests)
    return carry_out(plan_moves(with_followers(wanted, change.happened_at, dissolving), also))
