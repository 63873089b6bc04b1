"""What rows, the story page, briefs and alerts tell of a story's news."""

from dataclasses import replace
from datetime import timedelta

import pytest

from newsgroups.archive.models import Article
from newsgroups.desk import read_state, unread
from newsgroups.stories.corrections.stories import choose_headline
from newsgroups.stories.models import Membership
from newsgroups.stories.summary.update import summarise_stories
from newsgroups.web.common import row_reports
from newsgroups.web.common.leads import LONGEST, fitting_lead, row_lead
from newsgroups.web.common.rows import story_rows
from tests import news
from tests.news import MIDNIGHT, record, story_of

DAY, NEXT_DAY = MIDNIGHT.date(), MIDNIGHT.date() + timedelta(days=1)
WIDER = record(
    "recall-3",
    26,
    "Grid Weekly",
    "Dunmore Foods widens peanut butter recall over salmonella",
    "Dunmore Foods Inc is recalling 140,000 jars of peanut butter after salmonella was found at its plant in Ohio.\n"
    "Federal inspectors have suspended the factory's licence until further notice.",
)


def as_one_story(records):
    news.ingest(records)
    stories = list(Membership.objects.values_list("story", flat=True))
    Membership.objects.update(story=stories[0])
    summarise_stories(stories)
    return story_of(records[0].own_id)


def words(response):
    return " ".join(response.text.split())


def test_a_teaser_does_not_give_the_headline(db):
    titles = ["Why Is Selkirk Solar Stock Soaring Today?", "Should You Buy Selkirk Solar After the Brantwood Deal?"]
    teasers = [replace(each, title=title) for each, title in zip(news.DEAL, titles, strict=False)]
    assert as_one_story([*teasers, news.DEAL[2]]).headline.own_id == "deal-3"


def test_a_continuing_story_leads_with_the_day_s_report_unless_a_person_chose(analyst):
    story = as_one_story([*news.RECALL, WIDER])

    def leaders():
        return [story_rows([story.pk], day)[0].article.own_id for day in (DAY, NEXT_DAY, None)]

    assert leaders()[0] != "recall-3" and leaders()[1:] == ["recall-3"] * 2
    assert f"<h1>{WIDER.title}</h1>" in analyst.get(story.get_absolute_url()).text
    choose_headline(article=news.article("recall-2").pk, by=analyst.user)
    assert leaders() == ["recall-2"] * 3


@pytest.mark.parametrize("padding", [1, 12])
def test_a_row_s_lead_reaches_the_price(padding):
    lead = f"Brantwood, {'a maker of turbines and blades, ' * padding}will buy Selkirk for $2.4 billion, it said."
    shown = row_lead(lead, "Brantwood to buy Selkirk")
    assert shown.has_figure and len(shown.text) <= LONGEST + 6
    assert shown.text.startswith("Brantwood, a") and shown.text.endswith("will buy Selkirk for $2.4 billion …")
    assert row_lead(lead, "Brantwood to buy Selkirk for $2.4 bln") == (lead, False)


def test_a_lead_that_has_nothing_to_do_with_the_headline_gives_way_to_one_that_has():
    slogan, lead = "The news that matters, every morning.", "Prices rose more slowly in April, as inflation cooled."
    assert fitting_lead([slogan, lead], "Inflation eases to 4.9%") == lead
    assert fitting_lead([slogan], "Inflation eases to 4.9%") == slogan


def test_the_story_page_and_the_api_give_sourced_facts_and_other_figures(analyst):
    story = as_one_story([*news.RECALL, WIDER])
    facts = analyst.get(f"/api/stories/{story.pk}/").json()["key_facts"]
    assert all(fact["text"] in Article.objects.get(pk=fact["article"]).text for fact in facts)
    assert {facts[0]["disagreements"][0][side] for side in ("figure", "other_figure")} == {"90,000", "140,000"}
    page = words(analyst.get(story.get_absolute_url()))
    assert '<b class="figure">140,000</b>' in page and "Reports differ" in page and "Since you last read" not in page


def test_a_story_that_was_read_says_what_changed(analyst):
    story = as_one_story([*news.RECALL, WIDER])
    unread.news_for(analyst.user)
    read_state.mark_read(analyst.user, story.pk, news.article("recall-2").pk)
    changes = (
        words(analyst.get(story.get_absolute_url())).partition("Since you last read")[2].partition("</section>")[0]
    )
    assert 'was <b class="figure">90,000</b>' in changes and "Federal inspectors" in changes and "refund" not in changes
    row = words(analyst.get("/new/"))
    assert '<b class="figure">140,000</b>' in row and "(was 90,000)" in row and "1 new report" not in row
    assert "140,000" in analyst.get("/api/new/").json()["results"][0]["update"]["text"]
    read_state.mark_read(analyst.user, story.pk)
    assert "Since you last read" not in analyst.get(story.get_absolute_url()).text


def test_the_api_pages_a_story_s_reports(analyst, day_of_news):
    first = analyst.get(f"/api/stories/{story_of('deal-1').pk}/?page_size=2").json()
    second = analyst.get(first["next"]).json()
    assert [len(first["reports"]), len(second["reports"]), second["next"]] == [2, 1, None]
    assert first["key_facts"] == second["key_facts"]


@pytest.mark.parametrize("day", [DAY, NEXT_DAY, None])
def test_a_large_story_s_row_is_the_same_without_all_its_reports(db, monkeypatch, day):
    story = as_one_story([*news.DAY, WIDER])

    def shown():
        row = story_rows([story.pk], day)[0]
        return row.article, row.publishers, row.breadth, row.newest, row.latest, row.is_continuing, row.link

    whole = shown()
    monkeypatch.setattr(row_reports, "LARGE", 1)
    monkeypatch.setattr(row_reports, "OTHERS_SHOWN", 0)
    assert shown() == whole


def test_the_headline_gives_the_price_if_several_do(db):
    titles = [
        "Brantwood Energy to buy Selkirk Solar",
        "Selkirk fetches $2.4 billion",
        "Texas farms go for $2.38 billion",
    ]
    story = as_one_story([replace(each, title=title) for each, title in zip(news.DEAL, titles, strict=True)])
    assert "$" in story.headline.title


def test_a_bare_headline_borrows_the_lead_of_another_report(db):
    story = as_one_story([replace(news.RECALL[0], text=""), news.RECALL[1]])
    choose_headline(article=news.article("recall-1").pk, by=None)
    (row,) = story_rows([story.pk], DAY)
    assert row.article.own_id == "recall-1" and row.lead.text.startswith("Tests that showed salmonella")
