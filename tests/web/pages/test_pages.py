import csv
import io
import re
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.contrib import admin as django_admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook
from plotly.graph_objects import Figure

from newsgroups.archive.models import Analysis, Article, Stage
from newsgroups.intake.records import Record
from newsgroups.stories.regrouping.apply import apply_proposal
from newsgroups.stories.regrouping.proposal import Proposal
from newsgroups.web.common.tables import XLSX_CELL, Table, write_xlsx
from newsgroups.web.pages import day as day_page
from tests import news
from tests.news import article, story_of

DAY = "/day/2024-03-12/"


def listed(client, path=DAY):
    return [row.story for row in client.get(path).context["rows"]]


def test_the_first_page_offers_ways_in_until_there_is_news(analyst):
    assert "newsgroups ingest" in analyst.get("/").text
    news.ingest(news.DAY)
    assert "Tuesday 12 March 2024" in analyst.get("/").text


def test_a_day_is_ranked_by_independent_publishers(analyst):
    reprints = [replace(news.STRIKE, own_id=f"r{n}", publisher=f"Post {n}") for n in range(6)]
    news.ingest(news.DAY + reprints)
    assert listed(analyst) == [story_of("deal-1"), story_of("recall-1"), story_of("strike")]


def test_a_day_filters_by_company_and_by_publisher(analyst, day_of_news):
    dunmore = story_of("recall-1").companies.get().entity_id
    assert listed(analyst, f"{DAY}?company={dunmore}") == [story_of("recall-1")]
    assert listed(analyst, f"{DAY}?publisher={article('deal-3').publisher_id}") == [story_of("deal-1")]
    assert len(listed(analyst, f"{DAY}?company=x&publisher={'9' * 40}&page=-1")) == 3


def test_a_day_is_paged(analyst, day_of_news, monkeypatch):
    monkeypatch.setattr(day_page, "PER_PAGE", 2)
    assert listed(analyst, f"{DAY}?page=2") == [story_of("strike")]


def test_days_follow_the_reader_s_zone_and_a_story_continues_past_midnight(sign_in, day_of_news):
    reader = sign_in(time_zone="Pacific/Pago_Pago")
    assert listed(reader, "/day/2024-03-11/") == [story_of("deal-1")]
    assert listed(reader) == [story_of("recall-1"), story_of("strike")]
    reader = sign_in(name="other", time_zone="Pacific/Honolulu")
    assert [row.is_continuing for row in reader.get(DAY).context["rows"]].count(True) == 1
    (continuing,) = [row for row in reader.get(DAY).context["rows"] if row.is_continuing]
    assert 0 < continuing.breadth < continuing.story.publishers


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_a_date_without_a_time_is_on_that_day_in_every_zone(sign_in, zone):
    news.ingest([replace(news.STRIKE, published=date(2024, 3, 12))])
    reader = sign_in(time_zone=zone)
    assert [len(listed(reader, f"/day/2024-03-{day}/")) for day in (11, 12, 13)] == [0, 1, 0]
    assert reader.get("/").context["day"] == date(2024, 3, 12)


def test_previous_and_next_skip_days_without_news(analyst):
    news.ingest([news.DEAL[0], replace(news.STRIKE, published=news.MIDNIGHT + timedelta(days=9))])
    context = analyst.get("/day/2024-03-15/").context
    assert (context["earlier"], context["later"]) == (date(2024, 3, 12), date(2024, 3, 21))


def test_impossible_addresses_are_not_found(analyst):
    paths = ["/day/2024-02-30/", "/day/0001-01-01/", "/day/9999-12-31/", f"/stories/{'9' * 30}/", "/articles/0/"]
    assert {analyst.get(path).status_code for path in paths} == {404}
    assert analyst.get("/day/?date=soon").url == "/"


def test_pages_make_the_same_queries_for_small_and_large_stories(analyst):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert analyst.get(DAY).status_code == analyst.get(story_of("deal-1").get_absolute_url()).status_code == 200
        return len(made)

    news.ingest([*news.DEAL[:2], news.REPRINT])
    few = queries()
    news.ingest(news.DAY)
    assert queries() == few


def test_a_story_says_why_each_article_is_there(analyst, day_of_news):
    context = analyst.get(story_of("deal-1").get_absolute_url()).context
    first = context["reports"][0]
    assert (len(context["reports"]), first.copies) == (3, [article("reprint")])
    assert first.reason.nearest in (article("deal-2"), article("deal-3"))
    assert any("Brantwood" in name.entity_name for name in first.reason.names) and first.reason.terms
    assert [len(trace.x) for trace in Figure(context["chart"].figure).data] == [3, 3, 1]


def test_shared_terms_are_not_in_a_wires_capitals(analyst):
    news.ingest([replace(news.DEAL[0], text=news.DEAL[0].text.upper()), *news.DEAL[1:3]])
    terms = analyst.get(story_of("deal-1").get_absolute_url()).context["reports"][0].reason.terms
    assert terms and not any(map(str.isupper, terms))


def test_a_link_to_an_absorbed_story_redirects(analyst, day_of_news):
    gone, keep = story_of("strike"), story_of("recall-1")
    apply_proposal(Proposal({article("strike").pk: keep.pk}))
    assert analyst.get(gone.get_absolute_url()).url == keep.get_absolute_url()
    assert analyst.get(f"/api/stories/{gone.pk}/").json()["id"] == keep.pk


def test_an_article_is_shown_whole_with_its_names_marked(analyst, day_of_news):
    reply = analyst.get(article("deal-1").get_absolute_url())
    assert "\n".join("".join(piece.text for piece in pieces) for pieces in reply.context["body"]) == news.DEAL[0].text
    assert ">Marta Ellison</mark>" in reply.text


def test_an_article_can_be_read_before_it_is_analysed(analyst):
    news.store([news.STRIKE])
    assert "waiting to be analysed" in analyst.get(article("strike").get_absolute_url()).text


def test_no_downloaded_cell_is_a_formula(analyst):
    news.ingest([Record("=HYPERLINK(1)", "@SUM(A1) is no sum.", published=news.MIDNIGHT, own_id="x")])
    path = story_of("x").get_absolute_url()
    (row,) = csv.DictReader(io.StringIO(analyst.get(path, {"format": "csv"}).getvalue().decode("utf-8-sig")))
    assert (row["title"], row["text"][:2]) == ("'=HYPERLINK(1)", "'@")
    cell = load_workbook(io.BytesIO(analyst.get(DAY, {"format": "xlsx"}).getvalue())).active["B2"]
    assert (cell.value, cell.data_type) == ("=HYPERLINK(1)", "s")


def test_a_text_too_long_for_a_cell_continues_in_the_next():
    text, file = "word " * XLSX_CELL, io.BytesIO()
    write_xlsx(Table(["text"], [[text]]), file)
    assert "".join(cell.value for cell in load_workbook(file).active[2]) == text


def test_the_admin_shows_every_registered_model(admin, day_of_news):
    for model in filter(django_admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin.get(reverse(f"{name}_changelist")).status_code == 200
        if row := model.objects.first():
            assert admin.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


@pytest.mark.parametrize("path", ["/new/", "/trending/", "/search/?q=pilots", "/annotate/", "/recluster/"])
def test_a_page_of_an_empty_archive_says_how_to_bring_news_in(admin, path):
    assert "Add a feed or import a file" in admin.get(path).text


def test_a_saved_story_says_so_wherever_it_is_listed_and_only_to_its_saver(analyst, admin, day_of_news):
    story = story_of("deal-1")
    analyst.post(reverse("save-story", args=[story.pk]))
    for path in (DAY, "/new/", "/trending/", story.get_absolute_url()):
        assert (analyst.get(path).text.count("In brief"), admin.get(path).text.count("In brief")) == (1, 0)


def test_trending_is_reached_from_a_day_and_steps_through_time(analyst, day_of_news):
    def follow(page, key):
        return analyst.get(urljoin("/trending/", re.search(rf'data-key="{key}"[^>]* href="([^"]*)"', page.text)[1]))

    that_day = follow(analyst.get(DAY), "t")
    assert that_day.context["stories"][0][0].story == story_of("deal-1")
    two_back = follow(follow(that_day, r"\["), r"\[")
    assert follow(two_back, r"\]").context["span"].end == that_day.context["span"].start
    assert "Next period" not in follow(that_day, r"\]").text


def test_a_rising_company_leads_to_its_reports_of_the_period(analyst):
    earlier = [replace(each, published=each.published - timedelta(days=3)) for each in news.RECALL]
    news.ingest([*earlier, *news.DEAL])
    trend, reason = analyst.get("/trending/").context["companies"][0]
    link = reason.clauses[0].url
    assert trend.company.name in link.replace("+", " ")
    assert {article.story for article in analyst.get(link).context["articles"]} == {story_of("deal-1").pk}


def test_a_day_says_how_many_articles_are_still_to_be_analysed(day_of_news, analyst):
    assert "still to be analysed" not in analyst.get("/").text
    Analysis.objects.filter(pk__in=[article("strike").pk, article("deal-1").pk]).update(names_version="")
    assert "2 articles still to be analysed" in analyst.get("/").text
    Article.objects.filter(own_id="strike").update(stage=Stage.SET_ASIDE)
    assert "1 article still to be analysed" in analyst.get("/").text
