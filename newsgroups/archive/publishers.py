"""The outlet behind an article: "Reuters", "reuters.com" and "uk.reuters.com" are one publisher."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from newsgroups.archive.models import Publisher

if TYPE_CHECKING:
    from tldextract import TLDExtract

HOST = re.compile(r"(?:https?://)?((?:[\w-]+\.)+[a-z]{2,})(?:/\S*)?", re.IGNORECASE)

KNOWN_SITES = {
    "afr.com": "Australian Financial Review",
    "aljazeera.com": "Al Jazeera",
    "apnews.com": "Associated Press",
    "arstechnica.com": "Ars Technica",
    "bbc.co.uk": "BBC",
    "bbc.com": "BBC",
    "bloomberg.com": "Bloomberg",
    "businessinsider.com": "Business Insider",
    "businesswire.com": "Business Wire",
    "cnbc.com": "CNBC",
    "cnn.com": "CNN",
    "economist.com": "The Economist",
    "forbes.com": "Forbes",
    "fortune.com": "Fortune",
    "ft.com": "Financial Times",
    "globenewswire.com": "GlobeNewswire",
    "independent.co.uk": "The Independent",
    "latimes.com": "Los Angeles Times",
    "marketwatch.com": "MarketWatch",
    "npr.org": "NPR",
    "nytimes.com": "The New York Times",
    "prnewswire.com": "PR Newswire",
    "reuters.com": "Reuters",
    "scmp.com": "South China Morning Post",
    "sky.com": "Sky News",
    "techcrunch.com": "TechCrunch",
    "telegraph.co.uk": "The Telegraph",
    "theguardian.com": "The Guardian",
    "thetimes.co.uk": "The Times",
    "theverge.com": "The Verge",
    "washingtonpost.com": "The Washington Post",
    "wsj.com": "The Wall Street Journal",
}
"""An aggregator gives an outlet's name and its own feed gives its site. They must not count as two publishers."""
OTHER_NAMES = {"ap": "associatedpress", "apnews": "associatedpress", "bbcnews": "bbc", "wsj": "wallstreetjournal"}


@cache
def suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # Its own copy of the list is used, so that it downloads nothing.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


@lru_cache(maxsize=10_000)
def site_of(host: str) -> str:
    return suffixes()(host.lower()).top_domain_under_public_suffix


def outlet(name: str, url: str) -> tuple[str, str]:
    """A publisher's key and name. Both are empty if the article gives no clue."""
    host = urlsplit(url).hostname or ""
    site = site_of(host) or host
    if given := HOST.fullmatch(name):
        name = site_of(given[1]) or name
    name = (name or KNOWN_SITES.get(site, site))[:255]
    plain = KNOWN_SITES.get(name, name).casefold().removesuffix(".com")
    key = re.sub(r"^the(?=...)", "", re.sub(r"\W", "", plain))[:255] or plain
    return OTHER_NAMES.get(key, key), name


def publisher_ids(outlets: Sequence[tuple[str, str]]) -> list[int | None]:
    names = {key: name for key, name in reversed(outlets) if key}
    ids = dict(Publisher.objects.filter(key__in=names).values_list("key", "pk"))
    if missing := [Publisher(key=key, name=name) for key, name in names.items() if key not in ids]:
        Publisher.objects.bulk_create(missing, ignore_conflicts=True)
        ids = dict(Publisher.objects.filter(key__in=names).values_list("key", "pk"))
    return [ids.get(key) for key, _ in outlets]
