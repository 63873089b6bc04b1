"""A day's stories."""

from collections import Counter
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from entities.models import Entity
from newsgroups.accounts.access import SignedInRequest, allow
from newsgroups.accounts.models import Role
from newsgroups.archive.calendar import parse_day
from newsgroups.archive.models import Article, Publisher, Stage
from newsgroups.desk.reading import read_stories
from newsgroups.stories import days
from newsgroups.web.exports import story_table
from newsgroups.web.parameters import number
from newsgroups.web.rows import story_rows
from newsgroups.web.tables import download

PER_PAGE = 40
FACETS = 14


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
    company_id, publisher_id = (
        (company.merged_into_id or company.pk) if company else 0,
        publisher.pk if publisher else 0,
    )
    whole = days.load_day(day)
    shown = whole.only(company=company_id, publisher=publisher_id)
    if kind := request.GET.get("format"):
        return download(story_table(shown.ranked(), request.build_absolute_uri), f"stories-{day}", kind)
    page = Paginator(shown.ranked(), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "day": day,
        "is_today": day == timezone.localdate(),
        "zone": timezone.get_current_timezone_name(),
        "earlier": days.nearest_day(day, earlier=True),
        "later": days.nearest_day(day, earlier=False),
        "page": page,
        "rows": story_rows(list(page), day),
        "read": read_stories(request.user, list(page)),
        "articles": shown.articles,
        "company": company,
        "publisher": publisher,
        "digests": days.digests_of(day)[:FACETS],
        "waiting": waiting(),
    }
    return render(request, "day.html", context | facets(whole, company_id, publisher_id))


def facets(whole: days.Day, company: int, publisher: int) -> dict[str, Any]:
    """The choices of each filter, counted as they would be with the other filter as it stands."""
    by_company = whole.only(publisher=publisher)
    by_publisher = whole.only(company=company)
    companies = by_company.companies()[:FACETS]
    publishers = Counter(pk for reports in by_publisher.reports.values() for pk in reports if pk).most_common(100)
    entities = Entity.objects.only("name").in_bulk([pk for pk, _ in companies])
    outlets = Publisher.objects.in_bulk([pk for pk, _ in publishers])
    return {
        "companies": [(entities[pk], stories) for pk, stories in companies],
        "publishers": [(outlets[pk], stories) for pk, stories in publishers],
    }


def waiting() -> int:
    return Article.objects.filter(stage__range=(Stage.NEW, Stage.RESOLVED)).count()
