"""/search/"""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from newsgroups.accounts.access import SignedInRequest
from newsgroups.base.errors import Problem
from newsgroups.search.completions import completions
from newsgroups.search.finder import Finder
from newsgroups.search.name_quotes import intended_query, with_names_quoted
from newsgroups.search.parser import DAY_FIELDS, LONGEST_QUERY, parse_query
from newsgroups.search.query_edits import narrowed, with_passing, with_units, without, written_filter
from newsgroups.search.results import Results
from newsgroups.search.spellcheck import respelt
from newsgroups.web.common.tables import download
from newsgroups.web.search import facets
from newsgroups.web.search.rows import asked_reach, matching_article_table, result_articles, result_page, result_table


def search_page(request: SignedInRequest) -> HttpResponseBase:
    text = request.GET.get("q", "")
    try:
        return dated(request, text) if "since" in request.GET or "until" in request.GET else found(request, text)
    except Problem as problem:
        return render(request, "search/search.html", {"query": text, "problem": problem}, status=400)


def dated(request: SignedInRequest, text: str) -> HttpResponse:
    """The date fields are written into the query."""
    days = [written_filter(field, day) for field in ("since", "until") if (day := request.GET.get(field))]
    query = parse_query(narrowed(without(parse_query(text).text, DAY_FIELDS), *days))
    return search_again(request, query.text)


def search_again(request: SignedInRequest, text: str) -> HttpResponse:
    kept = {name: request.GET[name] for name in ("order", "view", "format") if name in request.GET}
    return redirect(reverse("search", query={"q": text, **kept}))


def lists_articles(request: SignedInRequest) -> bool:
    return request.GET.get("view") == "articles"


def is_ranked(request: SignedInRequest) -> bool:
    return request.GET.get("order") != "newest" and not lists_articles(request)


def found(request: SignedInRequest, text: str) -> HttpResponseBase:
    query, ranked = parse_query(text), is_ranked(request)
    if (intended := intended_query(query)) != query:
        messages.info(request, "A name of several words needs quotes, so they were added.")
        return search_again(request, intended.text)
    finder, by_article = Finder(query), lists_articles(request)
    if kind := request.GET.get("format"):
        absolute = request.build_absolute_uri
        table = matching_article_table(finder) if by_article else result_table(finder, ranked, absolute)
        return download(table, "search", kind)
    if not query:
        return render(request, "search/search.html", {"query": query.text})
    results = Results(
        finder, ranked=ranked, reach=asked_reach(request), is_first_look=not by_article and "reach" not in request.GET
    )
    context = {
        "query": query.text,
        "ranked": ranked,
        "by_article": by_article,
        "quoted": with_names_quoted(query.text),
        "finder": finder,
        "has_switch": bool(finder.names("entity")),
        "switched": with_passing(query.text, not query.passing),
        "entities": sorted(finder.entities.items()),
        "units": [unit for entity in finder.asked_for for unit in finder.units[entity.pk]],
        "units_switched": with_units(query.text, not query.units),
        "filters": facets.removable(query),
        "facets": facets.facets(results),
    }
    context |= (result_articles if by_article else result_page)(request, results)
    context |= facets.dates(query) | facets.meant_entity(query)
    context["respelt"] = "" if results.scores else respelt(query.text)
    return render(request, "search/search.html", context)


def complete(request: SignedInRequest) -> HttpResponse:
    text = request.GET.get("q", "")
    found = completions(text) if len(text) <= LONGEST_QUERY else []
    return render(request, "search/completions.html", {"completions": found})
