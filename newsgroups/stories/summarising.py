"""Derives what a story shows from its articles: headline, figures, companies and each member's nearest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from newsgroups.archive.chunks import chunks
from newsgroups.archive.models import Analysis, Stage
from newsgroups.archive.rows import insert_rows, update_rows
from newsgroups.grouping.explain import most_central, nearest_members
from newsgroups.stories.appearances import appearances_in
from newsgroups.stories.cast import story_companies
from newsgroups.stories.models import Membership, Sequel, Story, StoryCompany


class Member(NamedTuple):
    pk: int
    shown_at: datetime
    publisher: int | None
    copy_of: int | None
    title: str
    stage: int


def summarise_stories(story_ids: Iterable[int | None]) -> None:
    outdated = StoryCompany.objects.filter(entity__merged_into__gt=0).values_list("story", flat=True)
    for ids in chunks(sorted({*filter(None, story_ids), *outdated}), 1000):
        summarise(ids)


def summarise(story_ids: list[int]) -> None:
    members = load_members(story_ids)
    reports = {story: independent(group) for story, group in members.items()}
    Story.objects.filter(pk__in=set(story_ids) - members.keys()).update(articles=0, copies=0, publishers=0)
    followers = Sequel.objects.filter(follows__in=story_ids).values_list("story", flat=True)
    Story.objects.filter(pk__in=[*story_ids, *followers]).update(is_threaded=False)
    headlines = compare_members(reports)
    figures = {story: (headlines[story], *counts(group, reports[story])) for story, group in members.items()}
    update_rows(Story, ["headline", "first_at", "last_at", "articles", "copies", "publishers"], figures)

    appearances = appearances_in(member.pk for group in reports.values() for member in group)
    companies = [
        (story, entity, rank)
        for story, group in reports.items()
        for rank, entity in enumerate(story_companies([appearances[member.pk] for member in group]))
    ]
    StoryCompany.objects.filter(story__in=story_ids).delete()
    insert_rows(StoryCompany, ["story", "entity", "rank"], companies)


def load_members(story_ids: list[int]) -> dict[int, list[Member]]:
    """In time order."""
    rows = Membership.objects.filter(story__in=story_ids).order_by("article__shown_at", "pk")
    members = defaultdict(list)
    for story, *row in rows.values_list("story", *(f"article__{name}" for name in Member._fields)):
        members[story].append(Member(*row))
    return members


def independent(members: Sequence[Member]) -> list[Member]:
    """A reprint stands in for its original only where a person has set it apart from that."""
    present = {member.pk for member in members}
    return [member for member in members if member.copy_of not in present]


def counts(members: Sequence[Member], reports: Sequence[Member]) -> tuple[datetime, datetime, int, int, int]:
    publishers = {member.publisher for member in reports} - {None}
    return members[0].shown_at, members[-1].shown_at, len(members), len(members) - len(reports), len(publishers)


def compare_members(reports: dict[int, list[Member]]) -> dict[int, int]:
    """Store each report's nearest member, and return each story's most representative article."""
    wanted = [member.pk for group in reports.values() if len(group) > 1 for member in group if member.stage > Stage.NEW]
    profiles = {
        pk: bytes(profile)
        for ids in chunks(wanted)
        for pk, profile in Analysis.objects.filter(pk__in=ids).values_list("pk", "profile")
    }
    headlines = {story: group[0].pk for story, group in reports.items()}
    nearest: dict[int, tuple[int | None, float | None]] = dict.fromkeys(headlines.values(), (None, None))
    for story, group in reports.items():
        if len(known := [member for member in group if member.pk in profiles]) > 1:
            packed = [profiles[member.pk] for member in known]
            titled = [at for at, member in enumerate(known) if member.title] or range(len(known))
            headlines[story] = known[most_central(packed, titled)].pk
            for member, (other, similarity) in zip(known, nearest_members(packed), strict=True):
                nearest[member.pk] = (known[other].pk, similarity)
    update_rows(Membership, ["nearest", "similarity"], nearest)
    return headlines
