"""What is new since the last visit, and marking stories as read."""

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from newsgroups.accounts.access import SignedInRequest
from newsgroups.desk import reading
from newsgroups.web.exports import story_table
from newsgroups.web.parameters import number
from newsgroups.web.rows import story_rows
from newsgroups.web.tables import download

PER_PAGE = 40


@never_cache
def new_page(request: SignedInRequest) -> HttpResponseBase:
    news = reading.news_for(request.user)
    unread = news.stories()
    if kind := request.GET.get("format"):
        return download(story_table(list(unread), request.build_absolute_uri), "new", kind)
    page = Paginator(list(unread), PER_PAGE).get_page(request.GET.get("page"))
    continuing = news.continuing(list(page))
    rows = [(row, row.story.pk in continuing, unread[row.story.pk]) for row in story_rows(list(page))]
    return render(request, "unread/new.html", {"news": news, "page": page, "rows": rows})


@require_POST
def visited(request: SignedInRequest) -> HttpResponse:
    caught_up = "caught_up" in request.POST
    reading.record_visit(request.user, number(request.POST, "upto"), caught_up=caught_up)
    return redirect("new") if caught_up else HttpResponse(status=204)


@require_POST
def mark(request: SignedInRequest, pk: int) -> HttpResponse:
    if request.POST.get("unread") == "true":
        reading.mark_unread(request.user, pk)
    else:
        reading.mark_read(request.user, pk, number(request.POST, "upto"))
    return HttpResponse(status=204)
