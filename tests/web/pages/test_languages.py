import io
import json

import docx
import pytest
from lxml import html

from newsgroups.desk.briefs.documents import WRITERS
from newsgroups.desk.briefs.drafts import make_brief
from newsgroups.desk.watchlists.lists import make_watchlist
from newsgroups.stories.corrections.stories import choose_headline, move_to_story
from newsgroups.web.common import row_reports
from tests import news
from tests.news import article, record, story_of

GERMAN = record(
    "de",
    5,
    "Tagesbote",
    "Brantwood übernimmt Selkirk Solar für 2,4 Milliarden Dollar",
    "Der Windkonzern Brantwood Energy kauft den Betreiber Selkirk Solar für 2,4 Mrd. Dollar in bar.\n"
    "Nach der Übernahme sollen in der Verwaltung 1.200 Stellen wegfallen.",
)
ARABIC = record(
    "ar",
    11,
    "الأخبار",
    "Brantwood تستحوذ على شركة للطاقة الشمسية",
    "أعلنت الشركة يوم الثلاثاء أنها وافقت على شراء منافستها نقدا.\nومن المتوقع أن تكتمل الصفقة بحلول الخريف المقبل.",
)
DAY = "/day/2024-03-12/"


@pytest.fixture
def story(db):
    news.ingest([*news.DEAL, news.STRIKE, GERMAN, ARABIC])
    for own_id in ("de", "ar"):
        if story_of(own_id) != story_of("deal-1"):
            move_to_story(articles=[article(own_id).pk], story=story_of("deal-1"), by=None)
    return story_of("deal-1")


def page(client, path):
    return html.fromstring(client.get(path).content.decode())


def text(element):
    return " ".join(element.text_content().split())


def read_in(client, *languages):
    assert client.post("/account/", {"action": "profile", "languages": languages}).status_code == 302


@pytest.mark.parametrize("large", [100, 2])
def test_a_story_is_headed_in_a_language_that_the_user_reads(analyst, story, monkeypatch, large):
    monkeypatch.setattr(row_reports, "LARGE", large)
    monkeypatch.setattr(row_reports, "OTHERS_SHOWN", 0)

    def row():
        return next(
            each for each in analyst.get("/api/stories/?day=2024-03-12").json()["results"] if each["articles"] > 1
        )

    assert (row()["language"], row()["languages"], row()["first_language"]) == ("en", ["de", "en", "ar"], "de")
    read_in(analyst, "de")
    assert row()["headline"] == GERMAN.title
    assert GERMAN.title in text(page(analyst, article("deal-1").get_absolute_url()).find(".//aside"))
    choose_headline(article=article("deal-2").pk, by=None)
    assert row()["headline"] == news.DEAL[1].title


def test_a_story_shows_its_languages_and_has_its_facts_in_one(analyst, story):
    assert [text(tag) for tag in page(analyst, DAY).find_class("languages")] == ["de first · en · ar"]
    shown = page(analyst, story.get_absolute_url())
    assert "German had it first, 3 hours before English." in text(shown)
    assert "Dollar" not in text(shown.find_class("key-facts")[0])
    # The Arabic report has no new figure, and its words cannot be compared.
    assert [each.get("lang") for each in shown.find_class("adds") if each.get("lang")] == ["de"]
    read_in(analyst, "de")
    (facts,) = page(analyst, story.get_absolute_url()).find_class("key-facts")
    assert [text(each) for each in facts.find_class("figure")] == ["2,4 Mrd. Dollar", "1.200 Stellen"]


def test_right_to_left_text_is_marked_wherever_it_is_shown(analyst, story):
    read_in(analyst, "ar")
    brief = make_brief(by=analyst.user, stories=[story])
    paths = [DAY, story.get_absolute_url(), article("ar").get_absolute_url(), "/search/?q=Brantwood"]
    for path in [*paths, "/search/?q=language:ar&view=articles"]:
        holders = page(analyst, path).xpath(
            "//main//*[not(self::td)][text()[starts-with(., 'Brantwood تستحوذ') or contains(., 'الثلاثاء')]]"
        )
        unmarked = [each for each in holders if not each.xpath("ancestor-or-self::*[@lang='ar'][@dir='rtl']")]
        assert holders and not [html.tostring(each, encoding="unicode") for each in unmarked], path
    paragraphs = docx.Document(io.BytesIO(WRITERS["docx"](brief, ""))).paragraphs
    assert ["w:bidi" in each._p.xml for each in paragraphs if each.style.name in ("Title", "Heading 1")] == [
        False,
        True,
    ]


def test_lists_are_narrowed_to_a_language(analyst, story):
    watchlist = make_watchlist(by=analyst.user, name="Deals", searches=["Brantwood"])
    assert "1 story from 1 article" in text(page(analyst, f"{DAY}?language=de"))
    assert "1 story from 1 matching article" in text(page(analyst, "/search/?q=Brantwood+language:de"))
    for path in ("articles/?", "articles/?day=2024-03-12&", "stories/?", "stories/?day=2024-03-12&"):
        assert [analyst.get(f"/api/{path}language={code}").json()["count"] for code in ("de", "fr")] == [1, 0], path
    grid = analyst.get(f"/api/watchlists/{watchlist.pk}/grid/?language=de").json()
    assert [row["articles"] for row in grid["rows"]] == [1]
    assert analyst.get("/api/articles/?language=xx").status_code == 400
    exported = b"".join(analyst.get(f"{story.get_absolute_url()}?format=jsonl")).splitlines()
    assert [json.loads(line)["language"] for line in exported] == ["de", "en", "en", "en", "ar"]


def test_an_english_archive_shows_nothing_of_languages(analyst, day_of_news):
    for path in (DAY, story_of("deal-1").get_absolute_url(), "/account/"):
        assert "language" not in analyst.get(path).content.decode().lower(), path


def test_a_watchlist_quotes_a_report_that_its_reader_can_read(analyst, story):
    grid = make_watchlist(by=analyst.user, names="Brantwood Energy").get_absolute_url()
    assert "Windkonzern" not in analyst.get(grid).text
    read_in(analyst, "de")
    assert "Windkonzern" in analyst.get(grid).text
