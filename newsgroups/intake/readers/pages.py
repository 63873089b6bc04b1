"""An article's web page."""

import re
from datetime import date, datetime

import trafilatura
from lxml.html import HtmlElement

from entities.errors import Problem
from newsgroups.intake import limits
from newsgroups.intake.readers.cleaning import absolute_url, clean_line, clean_url, finish
from newsgroups.intake.readers.dates import Convention, date_or_note, states_zone
from newsgroups.intake.readers.decoding import decode_markup
from newsgroups.intake.readers.markup import parse_html
from newsgroups.intake.readers.non_articles import why_not_an_article
from newsgroups.intake.records import Failure, Record

DATE_NAMES = (
    "article:published_time og:article:published_time datepublished og:published_time article.published pubdate "
    "publishdate publish-date parsely-pub-date sailthru.date dc.date.issued dcterms.created date"
)
LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
POINTER = re.compile(
    r"(?:read (?:more|also|next)|(?:also read|see (?:also|more))|related):.{0,200}$|\|[-|]+$", re.IGNORECASE
)
"""A line that points to another article, or the rule under a table's header."""
FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json")
FEED_LINK = re.compile(r"(?:[/.](?:rss|atom)|/feed|/(?:rss|atom|feed|index)\.xml)/?$", re.IGNORECASE)


class NotAnArticle(Problem):
    """A wall, a login, an error, an index or the like. The message says which."""


def read_page(body: bytes, url: str = "", content_type: str = "", expected_title: str = "") -> Record:
    """`url` is where the page was found, after redirects; `expected_title` is its headline in the feed."""
    limits.check_size(len(body), limits.PAGE, "page")
    if body.startswith(b"%PDF") or re.match(r"image/|audio/|video/|application/(?:pdf|zip|json)", content_type):
        raise NotAnArticle("This is a download or a media file, not a web page.")
    markup = decode_markup(body, content_type)
    page = parse_html(markup)
    url = clean_url(url) or _own_address(page, markup)
    title = _title(page)
    text = _main_text(markup, title)
    if reason := why_not_an_article(page, title, text, url, expected_title):
        raise NotAnArticle(reason)
    # A site's name for itself is often a section's ("U.S."), so its address is the better guide to the publisher.
    publisher = "" if url else _meta(page, "og:site_name")[: limits.NAME]
    raw = Record(title, text, url, publisher, _published(page, markup), where="page")
    if isinstance(record := finish(raw), Failure):
        raise NotAnArticle(record.reason)
    return record


def discover_feeds(body: bytes, url: str) -> list[str]:
    """The feeds that a page declares, or else those it links to. Feeds of comments come last."""
    limits.check_size(len(body), limits.PAGE, "page")
    page = parse_html(decode_markup(body))
    declared = [
        link.get("href", "") for link in page.iter("link") if link.get("type", "").lower().startswith(FEED_TYPES)
    ]
    linked = [href for href in page.xpath("//a/@href") if FEED_LINK.search(href)]
    base = absolute_url(page.xpath("string(//base/@href)"), url) or url
    found = dict.fromkeys(clean_url(absolute_url(href, base)) for href in declared or linked)
    return sorted(filter(None, found), key=lambda address: "comments" in address)


def _main_text(markup: str, title: str) -> str:
    # It prunes the tree that it is given. Without `fast`, its second opinions let in more boilerplate than text.
    lines = (trafilatura.extract(parse_html(markup), include_comments=False, fast=True) or "").split("\n")
    return "\n\n".join(line for line in lines if clean_line(line) not in ("", title) and not POINTER.match(line))


def _meta(page: HtmlElement, *names: str) -> str:
    stated = {
        (tag.get(attribute) or "").lower(): tag.get("content") or tag.get("datetime") or ""
        for tag in reversed(list(page.iter("meta", "time")))
        for attribute in ("property", "name", "itemprop")
    }
    return next((stated[name].strip() for name in names if stated.get(name)), "")


def _own_address(page: HtmlElement, markup: str) -> str:
    saved_from = re.search(r"<!-- saved from url=\(\d+\)(\S+)", markup[:2000])
    stated = [page.xpath("string(//link[@rel='canonical']/@href)"), _meta(page, "og:url"), saved_from and saved_from[1]]
    return next(filter(None, (clean_url(address or "") for address in stated)), "")


def _title(page: HtmlElement) -> str:
    """The headline, without the site's name after it."""
    stated = clean_line(_meta(page, "og:title", "twitter:title") or page.findtext(".//title") or "")
    headings = [clean_line(heading.text_content()) for heading in page.iter("h1")]
    if within := [heading for heading in headings if heading in stated and 2 * len(heading) > len(stated)]:
        return within[0]
    site = re.escape(_meta(page, "og:site_name"))
    return re.sub(rf" \| [^|]{{1,30}}$| [-–—] {site}$", "", stated) or next(filter(None, headings), "")


def _published(page: HtmlElement, markup: str) -> datetime | date | None:
    """Only what the page states. A time without a zone is the publisher's own, so only its day is known."""
    stated = [*LINKED_DATA_DATE.findall(markup)[:1], *(_meta(page, name) for name in DATE_NAMES.split())]
    for value in sorted(filter(None, stated), key=lambda value: not (":" in value and states_zone(value))):
        if published := date_or_note(value.replace("\\/", "/"), Convention())[0]:
            return published.date() if isinstance(published, datetime) and not states_zone(value) else published
    return None
