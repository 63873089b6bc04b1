from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from newsgroups.desk.models import ReadMark, Visit
from newsgroups.stories.applying import apply_proposal
from newsgroups.stories.proposing import NEW
from tests import news
from tests.browsing import serious_faults
from tests.news import article, story_of
from tests.processes import eventually


def new(client):
    return [(row["story"]["id"], row["is_continuing"]) for row in client.get("/api/new/").json()["results"]]


def read(client, own_id):
    client.post(f"/api/new/{story_of(own_id).pk}/read/")


def test_a_read_story_comes_back_only_with_new_coverage(analyst):
    news.ingest(news.DEAL[:2])
    assert new(analyst) == [(story_of("deal-1").pk, False)]
    read(analyst, "deal-1")
    news.arrive([news.REPRINT])
    assert new(analyst) == []
    news.arrive([news.DEAL[2]])
    assert new(analyst) == [(story_of("deal-1").pk, True)]


def test_a_split_brings_nothing_back_and_reading_is_one_s_own(analyst, admin):
    news.ingest(news.RECALL)
    read(analyst, "recall-1")
    apply_proposal({article("recall-2").pk: NEW})
    assert (len(new(analyst)), len(new(admin))) == (0, 2)


def test_the_next_visit_shows_what_came_after_this_one(analyst):
    news.ingest(news.RECALL)
    news.store([news.STRIKE])
    analyst.post("/new/visit/", {"upto": analyst.get("/new/").context["news"].upto})
    news.work()
    assert len(new(analyst)) == 2
    Visit.objects.update(at=timezone.now() - timedelta(hours=9))
    assert new(analyst) == [(story_of("strike").pk, False)]


def test_an_import_of_old_news_is_not_new(analyst, day_of_news):
    analyst.post("/api/new/clear/")
    news.ingest(
        [replace(news.STRIKE, title="Old", text="Nothing happened.", published=news.MIDNIGHT - timedelta(days=90))]
    )
    assert new(analyst) == []


def test_the_morning_read_goes_by_keyboard(visit):
    news.ingest(news.DAY)
    page = visit()
    page.goto("/new/")
    assert serious_faults(page) == []
    page.keyboard.type("jm")
    expect(page.locator(".story.read")).to_have_count(1)
    page.keyboard.type("jo")
    page.wait_for_url(story_of("recall-1").get_absolute_url())
    eventually(lambda: page.wait_for_timeout(50) or ReadMark.objects.filter(article__own_id="recall-2").exists())
    page.goto("/new/")
    expect(page.locator(".story h2")).to_have_text([news.STRIKE.title])
    page.goto("/")
    page.keyboard.type("jm")
    expect(page.locator(".story.read")).to_have_count(1)
