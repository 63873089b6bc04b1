"""From an address that a person pasted to a feed."""

import time
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from django.utils import timezone

from entities.errors import Problem
from newsgroups.accounts.models import User
from newsgroups.intake import limits
from newsgroups.intake.feeds import add_feeds, feed_key, refuse_in_demo, tidy, typed_url
from newsgroups.intake.models import Feed
from newsgroups.intake.pacing import give_rest, rest_asked, rests, site_key
from newsgroups.intake.polling import ACCEPT
from newsgroups.intake.readers.feeds import NotAFeed, read_feed
from newsgroups.intake.readers.opml import Subscription
from newsgroups.intake.readers.pages import discover_feeds
from newsgroups.net.door import Reply, TimedOut, Unreachable, fetch

SECONDS = 25
SECONDS_EACH = 10
USUAL_PATHS = ["/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml"]
MOST_TRIED = 4
SIBLINGS_KEPT = 20


def subscribe(typed: str, *, folder: str = "", by: User | None) -> tuple[Feed, bool]:
    """Add the feed at an address, or the one that the page there offers. Also says whether it is new."""
    refuse_in_demo()
    url, folder = typed_url(typed), tidy(folder)
    if known := Feed.objects.filter(key=feed_key(url)).first():
        return known, False
    search = Search()
    url, title = search.find(url, may_be_plain="://" not in typed)
    added = add_feeds([Subscription(url, title, folder)], by=by)
    feed = Feed.objects.filter(key=feed_key(url))
    feed.update(siblings=[other for other in search.offered if other != url][:SIBLINGS_KEPT])
    return feed.get(), bool(added.feeds)


class Search:
    def __init__(self) -> None:
        self.deadline = time.monotonic() + SECONDS
        self.offered: list[str] = []

    def find(self, url: str, *, may_be_plain: bool) -> tuple[str, str]:
        """A feed's address and title."""
        try:
            page = self.get(url)
        except Unreachable as error:
            if not may_be_plain or isinstance(error, TimedOut):
                raise
            page = self.get(url := url.replace("https://", "http://", 1))
        with suppress(NotAFeed):
            return as_feed(url, page)
        self.offered = discover_feeds(page.body, page.url)
        problems = []
        for candidate in self.candidates(page.url):
            try:
                return as_feed(candidate, self.get(candidate))
            except Problem as problem:
                problems.append(problem)
        if self.offered and problems:
            raise Problem(f"This page names a feed, {self.offered[0]}, but that could not be read. {problems[0]}")
        raise Problem("No feed was found at this address. Look on the site for a link called RSS, and paste that.")

    def candidates(self, page_url: str) -> Iterator[str]:
        for url in dict.fromkeys([*self.offered[:MOST_TRIED], *(urljoin(page_url, path) for path in USUAL_PATHS)]):
            if time.monotonic() < self.deadline - 1:
                yield url

    def get(self, url: str) -> Reply:
        if rest := rests().filter(site=site_key(url)).first():
            raise Problem(f"This site has asked to be left alone until {timezone.localtime(rest.until):%H:%M}.")
        seconds = round(min(SECONDS_EACH, self.deadline - time.monotonic()))
        reply = fetch(url, headers={"Accept": ACCEPT}, max_bytes=limits.FEED, seconds=seconds)
        if wait := rest_asked(reply):
            give_rest(site_key(url), wait)
        if not reply.ok:
            raise Problem(f"The site answered {reply.status_line}.")
        return reply


def as_feed(url: str, reply: Reply) -> tuple[str, str]:
    title = read_feed(reply.body, reply.url, reply.content_type).title
    return typed_url(reply.url) if reply.moved else url, title
