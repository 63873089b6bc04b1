"""Works out the moves that would bring the stored stories to a wanted grouping, without making them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from entities.chunks import chunks
from newsgroups.archive.models import Article
from newsgroups.stories.corrections.bonds import Bonds
from newsgroups.stories.corrections.loading import bonds_around
from newsgroups.stories.matching import match
from newsgroups.stories.models import Story
from newsgroups.stories.reconciling import NEW, Facts, junk_among, reconcile

Moves = dict[int, tuple[int | None, int | None]]
"""The story that each moved article leaves, and the one it joins."""


@dataclass(frozen=True)
class Plan:
    moves: Moves
    """Stories that have yet to be made are numbered from NEW."""
    junk: list[int]
    """Reprints of junk that are not marked yet."""


def plan_moves(wanted: Mapping[int, int], also: Iterable[int] = ()) -> Plan:
    """Whatever is wanted, no correction is broken. Corrections are also enforced on the articles in `also`."""
    facts, bonds = load_scope({*wanted, *also})
    groups = reconcile(wanted, facts, bonds)
    # Round-ups make no story by themselves, unless a person gave them one.
    reported = {group for pk, group in groups.items() if not facts[pk].is_digest or pk in bonds.articles}
    groups = {pk: group for pk, group in groups.items() if group < NEW or group in reported}
    stories = continued_stories(groups, {pk: each.story for pk, each in facts.items() if each.story})
    after = {pk: stories.get(group, group) for pk, group in groups.items()}
    moves = {pk: (each.story, after.get(pk)) for pk, each in facts.items() if each.story != after.get(pk)}
    return Plan(moves, [pk for pk in junk_among(facts, bonds) if not facts[pk].is_junk])


def load_scope(article_ids: set[int]) -> tuple[dict[int, Facts], Bonds]:
    """The articles that still exist, with all that reprints and corrections tie to them."""
    facts: dict[int, Facts] = {}
    columns = ["pk", "membership__story", "copy_of", "is_junk", "is_digest"]
    seen: set[int] = set()
    bonds = Bonds([])
    frontier = article_ids
    while frontier:
        seen |= frontier
        for ids in chunks(frontier):
            for articles in (Article.objects.filter(pk__in=ids), Article.objects.filter(copy_of__in=ids)):
                facts.update((pk, Facts(*row)) for pk, *row in articles.values_list(*columns))
        frontier = {*facts, *filter(None, (each.copy_of for each in facts.values()))} - seen
        if not frontier:
            bonds = bonds_around(facts)
            frontier = bonds.articles - seen
    return facts, bonds


def continued_stories(groups: Mapping[int, int], before: Mapping[int, int]) -> dict[int, int]:
    """The story that each new group continues, if any. One that keeps other articles keeps its id for those."""
    new_groups = {pk: group for pk, group in groups.items() if group >= NEW}
    inside, taken = Counter(before.values()), set(groups.values())
    for ids in chunks(inside):
        sizes = Story.objects.filter(pk__in=ids).values_list("pk", "articles")
        taken.update(pk for pk, size in sizes if size > inside[pk])
    headlines: dict[int, int] = {}
    for ids in chunks(new_groups):
        headed = Story.objects.filter(headline__in=ids).values_list("pk", "articles", "headline")
        headlines.update((pk, headline) for pk, size, headline in headed if size <= inside[pk] and pk not in taken)
    return match(new_groups, {pk: story for pk, story in before.items() if story not in taken}, headlines)
