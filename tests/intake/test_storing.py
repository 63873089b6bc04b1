from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from newsgroups.archive.models import Article
from newsgroups.intake.records import Failure, Record
from tests import news
from tests.news import DEAL, STRIKE

pytestmark = pytest.mark.django_db


def at(url, record=STRIKE, **changes):
    return replace(record, url=f"https://example.com{url}", **changes)


def test_the_same_file_twice_adds_nothing_and_says_so():
    assert str(news.store([*news.DAY, Failure("line 8", "No.")])) == "7 imported, 0 duplicate, 1 failed"
    assert str(news.store(news.DAY)) == "0 imported, 7 duplicate, 0 failed"


def test_links_to_one_page_are_one_article_cited_as_first_given():
    report = news.store([at("/a?utm_source=rss"), at("/a/"), at("/a#top"), at("/show?id=1"), at("/show?id=2")])
    assert (report.imported, report.duplicate) == (3, 2)
    assert Article.objects.earliest("pk").url == "https://example.com/a?utm_source=rss"


def test_rows_that_share_an_address_are_all_kept():
    rows = [at("/", each) for each in [*DEAL, replace(DEAL[0], text=DEAL[0].text + " More.")]]
    assert news.store(rows).imported == 4
    assert news.store(rows).duplicate == 4


def test_an_edit_updates_the_article_and_keeps_its_story():
    news.ingest([at("/a")])
    story = news.story_of("strike")
    edited = at("/a", title="Aerovela pilots to strike", text=STRIKE.text + " Talks resume in Porto on Friday.")
    assert news.ingest([edited]).updated == 1
    assert (Article.objects.get().text, news.story_of("strike")) == (edited.text, story)
    assert Article.objects.get().mentions.filter(name="Porto").exists()
    assert news.store([at("/a")]).duplicate == 1


def test_a_summary_never_replaces_the_full_text():
    news.store([at("/a")])
    news.store([at("/a", text=STRIKE.text[:60])])
    assert Article.objects.get().text == STRIKE.text


def test_other_news_at_a_known_address_is_another_article():
    news.store([at("/latest")])
    assert news.store([at("/latest", DEAL[0])]).imported == 1


def test_a_deleted_article_does_not_come_back():
    news.store([STRIKE])
    Article.objects.all().delete()
    assert (news.store([STRIKE]).duplicate, Article.objects.count()) == (1, 0)


def test_a_date_next_year_counts_as_missing():
    news.store([Record("Later", published=datetime.now(UTC) + timedelta(days=300))])
    stored = Article.objects.get()
    assert (stored.published, stored.shown_at) == (None, stored.first_seen)


def test_a_date_without_a_time_is_kept_as_one():
    news.store([Record("Some day", published=date(2024, 3, 12))])
    assert Article.objects.get().published_iso == "2024-03-12"
