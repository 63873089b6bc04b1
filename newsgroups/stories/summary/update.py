"""Derives what a story shows from its articles: headline, figures, companies and each member's nearest."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from newsgroups.archive.about import IS_ABOUT_COMPANY
from newsgroups.archive.models import Analysis, Article, Mention, Relinked, Stage
from newsgroups.base.chunks import chunks
from newsgroups.base.id_lists import id_list
from newsgroups.base.rows import insert_rows, update_rows
from newsgroups.stories.importance.scores import save_scores
from newsgroups.stories.listing.reports import IS_REPORT
from newsgroups.stories.models import CompanyReport, Correction, Membership, Placement, Story, StoryCompany, ThreadLink
from newsgroups.stories.summary.appearances import appearances_in
from newsgroups.stories.summary.facts import save_facts
from newsgroups.stories.summary.headlines import Candidate, best_headline, headline_scores, teaser_of
from newsgroups.stories.summary.selection import Selection, select
from newsgroups.stories.summary.story_entities import story_companies
from newsgroups.work.write_lock import take_write_lock

Selections = Mapping[int, Selection]
"""By story."""


@transaction.atomic
def summarise_stories(story_ids: Iterable[int | None], changed: Iterable[int] = ()) -> None:
    """`changed` are the articles that joined or left them, or that were read or folded anew."""
    take_write_lock()
    articles = set(changed)
    for ids in chunks(sorted(set(filter(None, story_ids))), 1000):
        summarise(ids, articles)


def summarise(story_ids: list[int], changed: Collection[int]) -> None:
    stories = select(story_ids, changed)
    Story.objects.filter(pk__in=set(story_ids) - stories.keys()).update(articles=0, copies=0, publishers=0)
    followers = ThreadLink.objects.filter(follows__in=story_ids).values_list("story", flat=True)
    Story.objects.filter(pk__in=[*story_ids, *followers]).update(is_threaded=False)
    headlines = compare_members(stories, chosen_headlines(story_ids))
    figures = {story: (headlines[story], *counts(its)) for story, its in stories.items()}
    update_rows(Story, ["headline", "first_at", "last_at", "articles", "copies", "publishers"], figures)
    save_companies(story_ids, stories, changed)


@transaction.atomic
def update_companies(story_ids: list[int], changed: Collection[int] = ()) -> None:
    """Only their companies, facts and scores, which is all that a change to an entity or a new reading can alter."""
    take_write_lock()
    save_companies(story_ids, select(story_ids, changed), changed)


def chosen_headlines(story_ids: list[int]) -> dict[int, int]:
    """The latest chosen headline of each story. A choice lapses if a person then moves that article."""
    moved = Placement.objects.filter(
        article=OuterRef("article"),
        is_chosen=True,
        correction__kind=Correction.Kind.MOVE,
        correction__gt=OuterRef("correction"),
    )
    chosen = Placement.objects.filter(
        ~Exists(moved), correction__kind=Correction.Kind.HEADLINE, article__membership__story__in=story_ids
    )
    return dict(chosen.order_by("correction_id").values_list("article__membership__story", "article"))


def save_companies(story_ids: list[int], stories: Selections, changed: Collection[int]) -> None:
    appearances = appearances_in(member.pk for its in stories.values() for member in its.read)
    articles = {story: {member.pk: appearances[member.pk] for member in its.read} for story, its in stories.items()}
    ranked = {
        story: story_companies([seen for pk, seen in articles[story].items() if pk in its.voters])
        for story, its in stories.items()
    }
    sampled = [story for story, its in stories.items() if its.is_sampled]
    before = verdicts(sampled)
    tones = save_facts(story_ids, stories, articles, ranked, changed)
    companies = [
        (story, entity, rank, tones[story][entity]) for story, its in ranked.items() for rank, entity in enumerate(its)
    ]
    StoryCompany.objects.filter(story__in=story_ids).delete()
    insert_rows(StoryCompany, ["story", "entity", "rank", "tone"], companies)
    save_company_reports(story_ids)
    save_scores(articles, {pk for its in stories.values() for pk in its.stale})
    # When a large story's type, sector or companies change, a chore tags its other articles, a batch at a time.
    for story in sorted({story for story, *_ in before ^ verdicts(sampled)}):
        others = ([each.pk] for each in stories[story].members if each.pk not in stories[story].stale)
        insert_rows(Relinked, ["article"], others)


def verdicts(story_ids: list[int]) -> set[tuple[Any, ...]]:
    stories = Story.objects.filter(pk__in=story_ids)
    return set(stories.values_list("pk", "type", "sector", "companies__entity", "companies__tone"))


def save_company_reports(story_ids: list[int]) -> None:
    """Writes only the rows that differ."""
    columns = ["publisher", "shown_at", "date_only"]
    reports = Article.objects.filter(IS_REPORT, membership__story__in=story_ids)
    facts = {pk: row for pk, *row in reports.values_list("pk", "membership__story", *columns)}
    about = set(Mention.objects.filter(IS_ABOUT_COMPANY, article__in=id_list(facts)).values_list("article", "entity"))
    missing, surplus = Counter((entity, *facts[pk]) for pk, entity in sorted(about)), []
    for pk, *row in CompanyReport.objects.filter(story__in=story_ids).values_list("pk", "entity", "story", *columns):
        missing[tuple(row)] -= 1
        if missing[tuple(row)] < 0:
            surplus.append(pk)
    for ids in chunks(surplus):
        CompanyReport.objects.filter(pk__in=ids).delete()
    insert_rows(CompanyReport, ["entity", "story", *columns], missing.elements())


def counts(story: Selection) -> tuple[datetime, datetime, int, int, int]:
    members, publishers = story.members, {member.publisher for member in story.reports} - {None}
    return members[0].shown_at, members[-1].shown_at, len(members), len(members) - len(story.reports), len(publishers)


def compare_members(stories: Selections, chosen: dict[int, int]) -> dict[int, int]:
    """Store each report's nearest member and headline score. Return each story's headline article.

    Where a person has `chosen` the headline, no report has a score, so that it leads on every day.
    """
    from newsgroups.grouping.explain import nearest_members

    wanted = [each.pk for its in stories.values() if len(its.read) > 1 for each in its.read if each.stage > Stage.NEW]
    rows = (Analysis.objects.filter(pk__in=ids).values_list("pk", "facts", "profile") for ids in chunks(wanted))
    analyses = {pk: (teaser_of(facts), bytes(profile)) for piece in rows for pk, facts, profile in piece}
    headlines = {story: its.reports[0].pk for story, its in stories.items()}
    nearest: dict[int, tuple[int | None, float | None]] = {}
    scores: dict[int, tuple[float | None]] = {}
    for story, its in stories.items():
        known = [each for each in its.read if each.pk in analyses]
        if len(voters := [each for each in known if each.pk in its.voters]) < 2:
            nearest[headlines[story]] = (None, None)
            continue
        candidates = [Candidate(each.title, each.shown_at, *analyses[each.pk]) for each in voters]
        headlines[story] = voters[best_headline(candidates)].pk
        if story not in chosen:
            scores |= {each.pk: (score,) for each, score in zip(voters, headline_scores(candidates), strict=True)}
        ordered = [*voters, *(each for each in known if each.pk not in its.voters)]
        found = zip(ordered, nearest_members([analyses[each.pk][1] for each in ordered], len(voters)), strict=True)
        nearest |= {each.pk: (voters[at].pk, similarity) for each, (at, similarity) in found if each.pk in its.stale}
    Membership.objects.filter(story__in=stories, headline_score__isnull=False).update(headline_score=None)
    update_rows(Membership, ["headline_score"], scores)
    update_rows(Membership, ["nearest", "similarity"], nearest)
    return headlines | chosen
