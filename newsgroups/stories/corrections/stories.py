"""A person's corrections to stories. Each is one short transaction, and waits for no run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from entities.chunks import chunks
from entities.errors import Problem
from newsgroups.accounts.models import User
from newsgroups.archive.models import Article
from newsgroups.archive.rows import insert_rows
from newsgroups.archive.turns import take_turn
from newsgroups.stories.applying import carry_out, remember
from newsgroups.stories.catching_up import members_of, stories_of
from newsgroups.stories.links import current_story
from newsgroups.stories.matching import match
from newsgroups.stories.models import Correction, Placement, Story
from newsgroups.stories.planning import plan_moves
from newsgroups.stories.reconciling import NEW
from newsgroups.stories.summarising import summarise_stories

Kind = Correction.Kind


class Side(NamedTuple):
    articles: Collection[int]
    side: int | None
    is_tied: bool = False
    is_chosen: bool = False


@transaction.atomic
def merge_stories(*, keep: Story, absorb: Story, by: User | None) -> Correction:
    """All their articles stay together from now on. Links to the absorbed story lead to the kept one."""
    take_turn()
    keep, absorb = as_it_is_now(keep), as_it_is_now(absorb)
    if keep == absorb:
        raise Problem("These are one story already.")
    joining = members_of([absorb.pk])
    sides = [Side(members_of([keep.pk]), 0, is_tied=True), Side(joining, 0, is_tied=True, is_chosen=True)]
    return record(
        Kind.MERGE, f"Merged {quoted(absorb)} into {quoted(keep)}", sides, dict.fromkeys(joining, keep.pk), by
    )


@transaction.atomic
def split_story(*, story: Story, articles: Collection[int], by: User | None) -> Correction:
    """The articles and their reprints become a story of their own, and stay apart from the rest."""
    take_turn()
    story = as_it_is_now(story)
    members = members_of([story.pk]).keys()
    if not articles:
        raise Problem("Select the articles to split off.")
    if not members >= set(articles):
        raise Problem("Some of these articles are no longer in this story. Someone may have just moved them.")
    leaving = with_reprints(articles)
    if not members - leaving:
        raise Problem("That would leave nothing behind. Select only the articles that do not belong.")
    sides = [Side(members - leaving, 0), Side(leaving, 1, is_tied=True, is_chosen=True)]
    rest = named(members - leaving) if story.headline_id in leaving else quoted(story)
    summary = f"Split {named(articles)} off from {rest}"
    return record(Kind.SPLIT, summary, sides, dict.fromkeys(leaving, NEW), by)


@transaction.atomic
def move_to_story(*, articles: Collection[int], story: Story, by: User | None) -> Correction:
    """The articles and their reprints stay with that story's, and apart from those that they leave."""
    take_turn()
    story = as_it_is_now(story)
    check_usable(articles)
    members = members_of([story.pk]).keys()
    if not (moving := with_reprints(articles) - members):
        raise Problem("That is the story that it is in already.")
    left = members_of(set(stories_of(moving).values())).keys() - moving
    sides = [Side(left, 0), Side(members, 1, is_tied=True), Side(moving, 1, is_tied=True, is_chosen=True)]
    return record(Kind.MOVE, f"Moved {named(articles)} to {quoted(story)}", sides, dict.fromkeys(moving, story.pk), by)


@transaction.atomic
def choose_headline(*, article: int, by: User | None) -> Correction:
    take_turn()
    check_usable([article])
    if not stories_of([article]):
        raise Problem("This article is in no story, so it cannot head one.")
    sides = [Side([article], None, is_chosen=True)]
    correction = record(Kind.HEADLINE, f"Chose the headline {named([article])}", sides, {}, by)
    summarise_stories([correction.story_id])
    return correction


@transaction.atomic
def mark_junk(*, articles: Collection[int], by: User | None) -> Correction:
    """They leave their stories and join none. So do their reprints, now and later."""
    take_turn()
    check_usable(articles)
    Article.objects.filter(pk__in=articles).update(is_junk=True)
    return record(Kind.JUNK, f"Marked {named(articles)} as junk", [Side(set(articles), None, is_chosen=True)], {}, by)


@transaction.atomic
def apply_labels(groups: Iterable[Iterable[int]], *, name: str, by: User | None) -> Correction:
    """Each group of article ids stays together, and apart from every other group. Junk and deleted ones are skipped.

    An unlabelled article stays in its story, under whichever group continues that.
    """
    take_turn()
    labels = {pk: number for number, group in enumerate(groups) for pk in group}
    news = Article.objects.filter(is_junk=False).values_list("pk", flat=True)
    labels = {pk: labels[pk] for ids in chunks(labels) for pk in news.filter(pk__in=ids)}
    if len(labels) < 2:
        raise Problem("Fewer than two of the labelled articles are in the archive, so there is nothing to apply.")
    stories = match(labels, stories_of(labels), {})
    wanted = {pk: stories.get(number, NEW + number) for pk, number in labels.items()}
    count = len(set(labels.values()))
    summary = (
        f"Applied the labels {quoted(name)}: {len(labels):,} articles in {count:,} stor{pluralize(count, 'y,ies')}"
    )
    sides = [Side([pk], number, is_tied=True, is_chosen=True) for pk, number in labels.items()]
    return record(Kind.LABELS, summary, sides, wanted, by)


def record(kind: str, summary: str, sides: Sequence[Side], wanted: Mapping[int, int], by: User | None) -> Correction:
    correction = Correction.objects.create(kind=kind, summary=summary, by=by)
    rows = [(correction.pk, pk, *word) for articles, *word in sides for pk in articles]
    insert_rows(Placement, ["correction", "article", "side", "is_tied", "is_chosen"], rows)
    articles = [pk for side in sides for pk in side.articles]
    remember(correction, moves := carry_out(plan_moves(wanted, also=articles)))
    joined = {new for _, new in moves.values() if new}
    made = joined - {story for pk, story in members_of(joined).items() if pk not in moves}
    correction.details = {"articles": articles, "made": sorted(made)}
    if kind != Kind.LABELS:
        correction.story_id = stories_of(articles[-1:]).get(articles[-1]) or dict(correction.moves).get(articles[-1])
    correction.save()
    return correction


def as_it_is_now(story: Story) -> Story:
    """Someone else may have merged it since the page was loaded."""
    if (found := current_story(Story.objects.get(pk=story.pk))) is None:
        raise Problem("That story has no articles any more.")
    return found


def check_usable(article_ids: Collection[int]) -> None:
    marks = list(Article.objects.filter(pk__in=article_ids).values_list("is_junk", flat=True))
    if not article_ids:
        raise Problem("Select an article first.")
    if len(marks) < len(set(article_ids)):
        raise Problem("There is no such article. It may have been deleted.")
    if any(marks):
        raise Problem("That article is marked as junk. To bring it back, undo that in the history.")


def with_reprints(article_ids: Collection[int]) -> set[int]:
    """Only reprints that are with their original now, since a person set any others apart."""
    copies = Article.objects.filter(copy_of__in=article_ids, membership__story=F("copy_of__membership__story"))
    return {*article_ids, *copies.values_list("pk", flat=True)}


def named(article_ids: Collection[int]) -> str:
    first, *others = sorted(set(article_ids))
    more = f" and {len(others):,} other article{pluralize(len(others))}" if others else ""
    return quoted(Article.objects.defer("text").get(pk=first)) + more


def quoted(thing: object) -> str:
    return f"“{Truncator(str(thing)).chars(100)}”"
