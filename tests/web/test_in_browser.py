from dataclasses import replace

import pytest
from playwright.sync_api import expect

from newsgroups.accounts.models import Role
from tests import news
from tests.browsing import overflows, serious_faults
from tests.news import article, story_of

MARKUP = '<img src=x onerror="document.title=1"><a href="https://example.com">x</a></script>'


def test_a_reader_goes_from_the_day_to_an_article_by_keyboard(visit):
    news.ingest(news.DAY)
    page = visit()
    page.goto("/")
    for key in "jjke":
        page.keyboard.press(key)
    expect(page.locator(".current .others li")).to_have_count(3)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Show the other headlines")
    page.keyboard.press("Escape")
    page.keyboard.press("o")
    page.wait_for_url(story_of("deal-1").get_absolute_url())
    page.locator(".chart .point").first.click(force=True)
    page.wait_for_url(article("deal-1").get_absolute_url())
    expect(page.locator("mark.person")).to_have_text("Marta Ellison")


def test_the_date_picker_goes_to_a_day(visit):
    page = visit()
    page.goto("/day/2024-03-12/")
    page.get_by_label("Go to a day").fill("2024-03-01")
    expect(page.locator("h1")).to_have_text("Friday 1 March 2024")


def test_a_publisher_s_markup_stays_text_in_pages_and_charts(visit):
    news.ingest(
        [replace(each, title=f"{each.title} {MARKUP}", publisher=MARKUP[30:] + each.publisher) for each in news.RECALL]
    )
    page = visit()
    for path in ("/", article("recall-1").get_absolute_url(), story_of("recall-1").get_absolute_url()):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(MARKUP)
    page.locator(".chart .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("<img")
    expect(page.locator("main img, .chart a")).to_have_count(0)


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (360, "dark")])
def test_pages_fit_the_screen_and_pass_axe(visit, width, scheme):
    news.ingest(news.DAY)
    page = visit(Role.ADMIN, viewport={"width": width, "height": 800}, color_scheme=scheme)
    pieces = [story_of("deal-1").get_absolute_url(), article("deal-1").get_absolute_url()]
    for path in ("/", *pieces, "/trending/", "/status/", "/account/"):
        page.goto(path)
        assert (path, serious_faults(page), overflows(page)) == (path, [], False)
    expect(page.get_by_role("link", name="Manage")).to_be_in_viewport(ratio=1)


def test_the_api_reference_is_served_locally(visit):
    page = visit()
    page.goto("/api/docs/")
    expect(page.locator(".opblock-summary-path").first).to_contain_text("/api/")
