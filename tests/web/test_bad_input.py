import re
from itertools import product

import pytest
from django.contrib.admin import site
from django.test import Client
from django.urls import get_resolver, reverse

from entities.models import Entity
from newsgroups.accounts.models import Role
from newsgroups.archive.models import Article, Publisher
from newsgroups.stories.models import Story

MARKUP = "\"'><marquee>"
PARAMETERS = ["q", "page", "day", "since", "until", "days", "company", "entity", "story", "name", "order", "show"]
ARGUMENT = re.compile(r"\(\?P<\w+>[^)]*\)|<[^>]*>")


def routes(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        route = prefix + str(each.pattern).strip("^$")
        if not route.startswith("/admin/"):
            yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def addresses(argument):
    return {ARGUMENT.sub(argument, route) for route in routes()} - {"/api/schema/"}


@pytest.mark.parametrize("odd", [f"a\0{MARKUP}", "9" * 30])
def test_no_route_fails_on_an_odd_query(admin, odd):
    for address in addresses("1"):
        reply = admin.get(address, dict.fromkeys(PARAMETERS, odd))
        assert reply.status_code < 500, address
        assert "html" not in reply.get("Content-Type", "") or MARKUP not in reply.text, address


def test_an_odd_id_is_not_found(admin):
    for address in (addresses("a%00b") | addresses("9" * 30)) - addresses("1"):
        assert admin.get(address).status_code == 404, address


def test_the_admins_lists_survive_nul_and_refuse_an_endless_search(admin):
    for model, options in site._registry.items():
        filters = {f"{name}__exact": "a\0b" for name in options.list_filter if isinstance(name, str)}
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert admin.get(address, {"q": "a\0b", **filters}).status_code in (200, 302)
    assert admin.get("/admin/accounts/user/", {"q": "w " * 1100}).status_code == 400


def test_the_schema_says_that_the_status_is_one_object(admin):
    reply = admin.get("/api/schema/", {"format": "json"}).json()["paths"]["/api/status/"]["get"]["responses"]["200"]
    assert reply["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Status"}


def test_unusable_json_is_refused_with_a_reason(analyst):
    cases = [
        ("[" * 100_000, 400, "nested too deeply"),
        ('{"entity": 1, "type": "\\ud800"}', 400, "surrogate"),
        ("{", 400, "JSON parse error"),
        (" " * 3_000_000, 413, "too long"),
    ]
    for (body, status, reason), kind in product(cases, ["application/json", "*/*"]):
        reply = analyst.generic("POST", "/api/corrections/retype/", body, kind)
        assert reply.status_code == status
        assert reason in reply.json()["detail"]


def test_a_whole_surrogate_pair_is_a_character(analyst):
    reply = analyst.post("/api/briefs/", '{"title": "Up \\ud83d\\udcc8"}', content_type="application/json")
    assert reply.json()["title"] == "Up 📈"


def test_strangers_and_annotators_can_open_only_what_is_meant_for_them(sign_in):
    def opened(client):
        return {address for address in addresses("1") if client.get(address).status_code == 200}

    public = {"/healthz", "/sign-in/"}
    assert opened(Client()) == public
    assert all("/annotat" in address for address in opened(sign_in(Role.ANNOTATOR)) - public - {"/account/"})


def test_publishers_markup_stays_text(day_of_news, analyst):
    Article.objects.update(title=MARKUP, url=MARKUP)
    Entity.objects.update(name=MARKUP)
    Publisher.objects.filter(pk=Article.objects.first().publisher_id).update(name=MARKUP)
    pages = {"story": Story, "article": Article, "entity": Entity}
    for address in ["/", *(reverse(name, args=[model.objects.first().pk]) for name, model in pages.items())]:
        page = analyst.get(address, follow=True).text
        assert "&lt;marquee&gt;" in page, address
        assert "<marquee>" not in page, address


@pytest.mark.parametrize("odd", ["(", "9" * 30])
def test_the_admin_refuses_lookups_and_ids_that_its_pages_never_send(admin, odd):
    users = "/admin/accounts/user/"
    for lookup in ("id__in", "id__range", "username__regex", "last_login__year"):
        assert admin.get(users, {lookup: odd}).status_code == 400
    assert admin.post(users, {"action": "make_links", "_selected_action": odd}).status_code == 400
    assert admin.get(users, {"role__exact": Role.ANALYST}).context["cl"].result_count == 0


def test_an_impossible_annotator_is_an_error_in_the_form(analyst):
    assert "annotators" in analyst.post("/annotate/", {"annotators": "9" * 30}).context["form"].errors


def test_json_sent_as_a_form_is_refused_rather_than_ignored(analyst):
    reply = analyst.post("/api/briefs/", '{"title": "Monday"}', content_type="application/x-www-form-urlencoded")
    assert reply.status_code == 415


def test_a_cookie_with_nul_is_no_cookie(client, db):
    reply = client.get("/", headers={"Cookie": r'newsgroups="abcdefgh\000"'})
    assert (reply.status_code, reply.wsgi_request.COOKIES) == (302, {})
