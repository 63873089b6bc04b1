from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from django.utils import timezone

from newsgroups.archive.models import Article
from newsgroups.site.demo import demo_records
from newsgroups.stories import live, nightly, window
from newsgroups.stories.links import current_story
from newsgroups.stories.models import Membership, Run, Story
from newsgroups.stories.regrouping import propose as proposing
from newsgroups.stories.regrouping.apply import apply_proposal
from newsgroups.stories.regrouping.match import match
from newsgroups.stories.regrouping.proposal import Proposal
from tests import news
from tests.news import article, story_of

pytestmark = pytest.mark.django_db
EXPECTED = {
    frozenset({"deal-1", "deal-2", "deal-3", "reprint"}),
    frozenset({"recall-1", "recall-2"}),
    frozenset({"strike"}),
}


def regroup(*groups):
    apply_proposal(
        Proposal.from_json([(None, [article(name).pk for name in group]) for group in groups], timezone.now())
    )


def test_a_day_falls_into_its_stories_under_their_companies(day_of_news):
    assert news.groups() == EXPECTED
    story = story_of("deal-1")
    assert (story.articles, story.copies, story.publishers) == (4, 1, 3)
    assert sorted(str(company).split()[0] for company in story.companies.all()) == ["Brantwood", "Selkirk"]


def test_articles_join_as_they_arrive_and_the_night_keeps_the_ids():
    news.arrive(news.DAY)
    assert news.groups() == EXPECTED
    before = dict(Membership.objects.values_list("article", "story"))
    assert not nightly.is_due() and not Run.objects.exists()

    Membership.objects.update(regroup_at=timezone.now() - timedelta(days=2))
    news.work()
    assert dict(Membership.objects.values_list("article", "story")) == before
    assert (Run.objects.get().articles, Run.objects.get().moved) == (7, 0)


def test_a_small_upload_waits_for_the_night(monkeypatch):
    monkeypatch.setattr(live, "WEIGHTY_SHARE", 0.2)
    news.store(news.DAY[:-1])
    news.work()
    news.store([news.STRIKE])
    news.work()
    assert (news.groups(), Run.objects.count()) == (EXPECTED, 1)
    news.ingest([])
    assert Run.objects.count() == 2 and not Membership.objects.exclude(regroup_at=None).exists()


def test_the_command_adds_a_few_articles_without_a_run_until_the_night_has_come(monkeypatch):
    monkeypatch.setattr(live, "WEIGHTY_SHARE", 0.2)
    news.ingest(news.DAY[:-1])
    news.ingest([news.STRIKE])
    assert (news.groups(), Run.objects.count()) == (EXPECTED, 1)
    Membership.objects.exclude(regroup_at=None).update(regroup_at=news.MIDNIGHT)
    news.ingest([news.record("late", 22, "Grid Weekly", "A ferry runs aground off Skye", "")])
    assert Run.objects.count() == 2 and not Membership.objects.exclude(regroup_at=None).exists()


def test_a_window_that_is_widened_equals_one_read_at_once(monkeypatch):
    news.ingest([replace(each, published=news.MIDNIGHT + timedelta(days=2 * n)) for n, each in enumerate(news.DAY)])
    times = list(Article.objects.order_by("shown_at").values_list("pk", "shown_at"))
    at_once, read, load = window.Window().of(dict(times[2:4])), [], window.load
    monkeypatch.setattr(window, "load", lambda articles: read.extend(load(articles)) or load(articles))
    around = window.Window()
    assert len(around.of(dict(times[2:3]))) == 3
    assert around.of(dict(times[2:4])) == at_once and len(read) == len(at_once)


def test_the_night_mends_what_arrival_got_wrong(day_of_news):
    link = story_of("deal-1")
    regroup(["deal-1", "reprint", "deal-2"], ["deal-3"])
    Membership.objects.update(regroup_at=timezone.now())
    news.work()
    assert (news.groups(), story_of("deal-3")) == (EXPECTED, link)


def test_an_absorbed_story_leads_on_and_gets_its_id_back(day_of_news):
    recall, strike = story_of("recall-1"), story_of("strike")
    regroup(["recall-1", "recall-2", "strike"])
    assert current_story(Story.objects.get(pk=strike.pk)) == recall
    regroup(["recall-1", "recall-2"], ["strike"])
    assert (story_of("recall-1"), story_of("strike")) == (recall, strike)


def test_a_story_keeps_its_id_for_the_articles_that_a_run_does_not_cover(day_of_news):
    link = story_of("deal-1")
    regroup(["deal-1", "reprint", "deal-2"])
    assert story_of("deal-3") == link != story_of("deal-1")


def test_a_later_import_joins_the_stories_that_are_there():
    news.ingest(news.DEAL[:1])
    link = story_of("deal-1")
    news.ingest([replace(news.DEAL[1], published=news.MIDNIGHT + timedelta(hours=25))])
    assert story_of("deal-2") == link


def test_a_long_stretch_is_grouped_piece_by_piece_to_the_same_stories(monkeypatch):
    monkeypatch.setattr(proposing, "MAX_FREE", 2)
    news.ingest(news.DAY)
    assert news.groups() == EXPECTED


def test_proposing_changes_nothing(day_of_news):
    proposal = proposing.propose(
        Article.objects.values_list("pk", flat=True), lambda batch, _: np.arange(len(batch.profiles))
    )
    assert (len(set(proposal.groups.values())), news.groups()) == (7, EXPECTED)


def test_a_digest_joins_no_story():
    (round_up,) = [record for record in demo_records(timezone.localtime()) if record.story is None]
    news.ingest([round_up])
    assert Article.objects.get().is_round_up and not Story.objects.exists()


def test_the_largest_overlap_keeps_the_id():
    assert match({1: 100, 2: 100, 3: 101, 4: 101, 5: 102}, {1: 7, 2: 7, 3: 7, 4: 8}, {}) == {100: 7, 101: 8}


def test_the_next_night_is_at_three():
    assert nightly.next_night(datetime(2024, 3, 12, 2, tzinfo=UTC)) == datetime(2024, 3, 12, 3, tzinfo=UTC)
    assert nightly.next_night(datetime(2024, 3, 12, 3, tzinfo=UTC)) == datetime(2024, 3, 13, 3, tzinfo=UTC)


def test_the_night_looks_two_days_back_from_each_new_day():
    news.ingest([replace(each, published=news.MIDNIGHT + timedelta(days=n)) for n, each in enumerate(news.DAY)])
    Membership.objects.filter(article__own_id__in=["deal-1", "strike"]).update(regroup_at=timezone.now())
    news.work()
    assert Run.objects.latest("pk").articles == len(["deal-1", "reprint", "recall-1", "recall-2", "strike"])


def test_a_wire_s_shorthand_is_not_the_headline_while_there_is_a_plain_one():
    news.arrive([replace(news.DEAL[0], title=f"BRIEF-{news.DEAL[0].title}"), news.DEAL[1]])
    assert story_of("deal-1").headline == article("deal-2")
