"""Replaces a feed's summary with the text of the article's page. Whatever fails, the summary stays."""

from collections.abc import Container
from datetime import timedelta
from http import HTTPStatus

from django.db.models import F
from django.utils import timezone

from entities.errors import Problem
from newsgroups.archive.models import Article
from newsgroups.intake import limits
from newsgroups.intake.arrivals import arrival
from newsgroups.intake.editing import save_edit, take_date
from newsgroups.intake.models import Summary
from newsgroups.intake.pacing import PAGE_GAP, give_rest, rest_asked
from newsgroups.intake.readers.pages import read_page
from newsgroups.intake.records import Record
from newsgroups.intake.robots import RulesUnknown, check_robots
from newsgroups.intake.storing import intake_transaction
from newsgroups.net.door import Reply, Unreachable, fetch

RETRIES = [timedelta(minutes=10), timedelta(hours=1), timedelta(hours=6), timedelta(days=1)]


def ask(summary: Summary, intranet: Container[str]) -> tuple[Reply, timedelta]:
    """The page, and its site's delay between pages. Touches no database, so that any thread may call it."""

    def check(url: str) -> None:
        check_robots(url, intranet)

    url, accept = summary.article.url, {"Accept": "text/html, application/xhtml+xml, */*;q=0.5"}
    delay = check_robots(url, intranet)
    return fetch(url, headers=accept, max_bytes=limits.PAGE, intranet=intranet, before_redirect=check), delay


def settle(summary: Summary, answer: tuple[Reply, timedelta] | Problem) -> bool:
    """Whether the article has a new text."""
    row = Summary.objects.filter(pk=summary.pk)
    retry_at = timezone.now() + RETRIES[summary.attempts] if summary.attempts < len(RETRIES) else None
    # Counted before the page is parsed, so that one which kills the worker is given up too. An edit in the meantime
    # has changed `fetch_at`, and the page is then asked for afresh.
    if not row.filter(fetch_at=summary.fetch_at).update(attempts=F("attempts") + 1, fetch_at=retry_at):
        return False
    try:
        return replace_text(summary, page_record(summary, answer))
    except (Unreachable, RulesUnknown) as problem:
        if isinstance(problem, RulesUnknown):
            give_rest(summary.site, problem.wait, pages_only=True)
        row.update(reason=str(problem))
    except Problem as problem:
        row.update(reason=str(problem), fetch_at=None)
    return False


def page_record(summary: Summary, answer: tuple[Reply, timedelta] | Problem) -> Record:
    if isinstance(answer, Problem):
        raise answer
    reply, delay = answer
    if delay.total_seconds() > PAGE_GAP:
        give_rest(summary.site, delay, pages_only=True)
    if wait := rest_asked(reply):
        give_rest(summary.site, wait)
    if not reply.ok:
        may_pass = wait or reply.status >= 500 or reply.status == HTTPStatus.REQUEST_TIMEOUT
        raise (Unreachable if may_pass else Problem)(f"Its page answered {reply.status_line}.")
    return read_page(reply.body, reply.url, reply.content_type, summary.article.title)


def replace_text(summary: Summary, page: Record) -> bool:
    feed_text = summary.text if summary.is_replaced else summary.article.text
    if len(page.text) <= len(feed_text):
        raise Problem("Its page has no more text than the feed gave.")
    with intake_transaction():
        if (article := Article.objects.filter(pk=summary.pk).first()) is None:
            return False
        Summary.objects.filter(pk=summary.pk).update(is_replaced=True, text=feed_text, reason="", fetch_at=None)
        if article.text == page.text:
            return False
        article.title, article.text = article.title or page.title, page.text
        take_date(article, arrival(page).article)
        save_edit(article)
    return True
