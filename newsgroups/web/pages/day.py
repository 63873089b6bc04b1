"""A day's stories."""

from dataclasses import replace
from datetime import date, timedelta

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from entities.models import Entity
from newsgroups.accounts.access import SignedInRequest, allow
from newsgroups.accounts.models import Role
from newsgroups.archive.calendar import parse_day
from newsgroups.archive.models import Analysis, Article, Publisher, Stage
from newsgroups.desk import front_page
from newsgroups.desk.read_state import read_stories
from newsgroups.search.names import entity_filter, publisher_filter
from newsgroups.stories.importance.order import Order
from newsgroups.stories.listing import days
from newsgroups.stories.listing.tags import TagFilter
from newsgroups.web.common.exports import day_table
from newsgroups.web.common.parameters import number
from newsgroups.web.common.rows import story_rows
from newsgroups.web.common.tables import download
from newsgroups.web.facts.filters import page_filter
from newsgroups.web.pages.day_facets import day_facets
from newsgroups.web.ranking.choices import page_choices
from newsgroups.web.ranking.lines import shown_lines, single_stories
from newsgroups.web.search.rows import articles_url

PER_PAGE = 40
ROUND_UPS = 14


@allow(Role.ANNOTATOR)
def home(request: SignedInRequest) -> HttpResponseBase:
    if not request.user.is_analyst:
        return redirect("annotate")
    if day := days.latest_day():
        return day_page(request, day)
    return render(request, "welcome.html", {"waiting": waiting()})


def pick(request: SignedInRequest) -> HttpResponse:
    query = request.GET.copy()
    try:
        day = parse_day(query.pop("date", [""])[-1])
    except ValueError:
        return redirect("home")
    return redirect(reverse("day", args=[day], query=query))


def day_page(request: SignedInRequest, day: date) -> HttpResponseBase:
    company = Entity.objects.filter(pk=number(request.GET, "company")).first()
    publisher = Publisher.objects.filter(pk=number(request.GET, "publisher")).first()
    company = company and (company.merged_into or company)
    company_id, publisher_id = company.pk if company else 0, publisher.pk if publisher else 0
    tags, choices = page_filter(request), page_choices(request)
    whole = tags.of_day(days.load_day(day), day, company_id)
    shown = whole.only(company=company_id, publisher=publisher_id)
    if kind := request.GET.get("format"):
        return download(day_table(shown, choices.order, request.build_absolute_uri), f"stories-{day}", kind)
    # Someone who asks for a company or a type gets all of it.
    is_narrow = bool(company or tags.type)
    applied = choices._replace(business_only=choices.business_only and not is_narrow)
    selection = front_page.select(shown.listed(), request.user, applied)
    is_folded = choices.order == Order.IMPORTANCE and not is_narrow
    lines = front_page.folded(selection) if is_folded else front_page.unfolded(selection.stories)
    page = Paginator(lines, PER_PAGE).get_page(request.GET.get("page"))
    singles = single_stories(list(page))
    rows = [replace(row, counted=shown.figures(row.story.pk)) for row in story_rows(singles, day)]
    context = {
        "day": day,
        "is_today": day == timezone.localdate(),
        "zone": timezone.get_current_timezone_name(),
        "earlier": days.nearest_day(day, earlier=True),
        "later": days.nearest_day(day, earlier=False),
        "page": page,
        "rows": rows,
        "lines": shown_lines(list(page), rows, selection),
        "stories": len(shown.by_story),
        "choices": choices,
        "selection": selection,
        "counted_as": "matching" if company or publisher or tags else "on this day",
        "read": read_stories(request.user, singles),
        "articles": len(shown.articles),
        "articles_url": articles_url(day_query(day, company, publisher, tags), len(shown.articles)),
        "next_day": day + timedelta(days=1),
        "company": company,
        "publisher": publisher,
        "tags": tags,
        "round_ups": days.round_ups_of(day)[:ROUND_UPS],
        "waiting": waiting(),
    }
    return render(request, "day.html", context | day_facets(request, whole, company_id, publisher_id, tags))


def day_query(day: date, company: Entity | None, publisher: Publisher | None, tags: TagFilter) -> str:
    """The search that finds the articles which the page counts."""
    filters = [entity_filter(company) if company else "", publisher_filter(publisher) if publisher else ""]
    return " ".join([*filter(None, filters), *tags.tags, f"is:grouped on:{day}"])


def waiting() -> int:
    """New articles, and those that an upgrade or a list of companies has to be read again."""
    unread = Article.objects.filter(stage__range=(Stage.NEW, Stage.RESOLVED))
    stale = Analysis.objects.filter(names_version="")
    set_aside = stale.filter(pk__in=Article.objects.at(Stage.SET_ASIDE).values("pk"))
    return max(unread.count(), stale.count() - set_aside.count())
