"""Reads all that a change to some articles can affect."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from newsgroups.archive.models import Article
from newsgroups.base.chunks import chunks
from newsgroups.base.id_lists import id_list
from newsgroups.stories.members import group_members, members_of
from newsgroups.stories.regrouping.constrain import Facts
from newsgroups.stories.regrouping.sides import Side, sides_around
from newsgroups.stories.summary.stored_profiles import stored_gists

FOLLOWERS_AT_ONCE = 1024


@dataclass(frozen=True)
class Scope:
    facts: dict[int, Facts]
    """By article."""
    corrections: dict[int, list[Side]]


def load_scope(article_ids: Iterable[int], group_ids: Iterable[int] = ()) -> Scope:
    """Follows groups, stories, reprints and corrections from article to article until they lead to no new one."""
    scope = Scope({}, {})
    articles, ids = set(article_ids), set(group_ids)
    seen_articles: set[int] = set()
    seen_ids: set[int] = set()
    while articles or ids:
        seen_articles |= articles
        seen_ids |= ids
        facts = load_facts(articles)
        corrections = sides_around(articles, known=scope.corrections.keys())
        scope.facts.update(facts)
        scope.corrections.update(corrections)
        sides = [side for each in corrections.values() for side in each]
        linked = {*facts, *group_members(ids), *members_of(ids)}.union(*(side.articles for side in sides))
        articles = linked.union(each.copy_of for each in facts.values() if each.copy_of) - seen_articles
        used = [side.story for side in sides] + [pk for each in facts.values() for pk in (each.group, each.story)]
        ids = {pk for pk in used if isinstance(pk, int)} - seen_ids
    return scope


def load_facts(article_ids: Collection[int]) -> dict[int, Facts]:
    """Of those articles that still exist, and of their reprints."""
    columns = ["pk", "assignment__group", "membership__story", "copy_of", "is_junk"]
    ids, rows = id_list(article_ids), Article.objects.values_list(*columns)
    return {pk: Facts(*row) for some in (rows.filter(pk__in=ids), rows.filter(copy_of__in=ids)) for pk, *row in some}


def closest(followers: Sequence[int], leaders: Sequence[int]) -> Mapping[int, int]:
    """The leader that each follower is most like. One that has no profile gets the first."""
    found = dict.fromkeys(followers, leaders[0])
    known, vectors = stored_gists(leaders)
    for some in chunks(followers if known else (), FOLLOWERS_AT_ONCE):
        ids, theirs = stored_gists(some)
        # Rounded, so that the first of equals wins whatever the order of the arithmetic.
        nearest = (theirs @ vectors.T).round(4).argmax(axis=1).tolist()
        found.update((pk, known[at]) for pk, at in zip(ids, nearest, strict=True))
    return found
