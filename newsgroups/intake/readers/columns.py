"""Which column, or JSON key, holds what."""

import re
from collections.abc import Iterable
from functools import lru_cache

from entities.errors import Problem
from newsgroups.intake.readers import zones
from newsgroups.intake.readers.cleaning import excerpt

# Best first. Names are compared without case, spaces or punctuation.
NAMES = {
    "title": "title headline headlinetext titles headlines heading hed "
    "titel überschrift titre titulo título titular titolo",
    "text": "text body content bodytext contenttext plaintext textbody contents article texte texto testo inhalt",
    "html": "contenthtml bodyhtml html",
    "summary": "description summary abstract snippet lead leadparagraph excerpt teaser shortdescription standfirst "
    "openingtext",
    "published": "published publishedat publishdate publisheddate publicationdate datepublished datepublish pubdate "
    "publishedon publishtime publishedtime publicationtime datetime date datum fecha "
    "posted postedat",
    "time": "time publishtime publishedtime publicationtime timepublished pubtime uhrzeit zeit heure hora",
    "year": "year",
    "month": "month",
    "day": "day",
    "zone": "timezone tz",
    "publisher": "publisher publishername sourcename medianame outlet publication publicationname publicationtitle "
    "pubtitle source mediaoutlet newspaper sitename sourcedomain site domain quelle",
    "url": "url link canonicalurl permalink href uri sourceurl",
    "own_id": "id articleid storiesid docid documentid uuid guid",
    "story": "story",
    "excluded": "excluded",
}
ALIASES = {field: names.split() for field, names in NAMES.items()}
QUALIFIER = re.compile(r"^(?:article|story|news|post|document|web|full|main)(?=.)|of(?:the)?(?:article|story)$")
"""`Article Title` and `Title of the article` are titles. `story_id`, though, is seldom an article's id."""
UNQUALIFIED = ("own_id", "story", "excluded")
ZONE = re.compile(rf"[(\[](?P<bracketed>{zones.PATTERN})[)\]]|(?P<last>(?i:utc|gmt))\s*$")
DATE_LIKE = re.compile(r"^date|date$|^published|^timestamp|^created(?:at)?$")
OTHER_DATE = re.compile(
    "modif|update|download|index|crawl|scrap|collect|load|access|retriev|candidate|mandate|line$|by$|in$"
)

Columns = dict[str, tuple[str, ...]]


def _key(name: str) -> str:
    return re.sub(r"\(.*\)|(?:utc|gmt)\s*$|[\W_]", "", name[:100].casefold())


@lru_cache(maxsize=256)
def match_columns(names: tuple[str, ...]) -> Columns:
    """For each field that is there, the columns that may hold it, best first."""
    keys = {name: _key(name) for name in names}
    bare = {name: QUALIFIER.sub("", key, count=1) for name, key in keys.items() if QUALIFIER.search(key)}
    found = {
        field: tuple(
            name
            for alias in aliases
            for spelt in ([keys] if field in UNQUALIFIED else [keys, bare])
            for name in spelt
            if spelt[name] == alias
        )
        for field, aliases in ALIASES.items()
    }
    dated = tuple(name for name, key in keys.items() if DATE_LIKE.search(key) and not OTHER_DATE.search(key))
    days = tuple(name for name in found["published"] if name not in found["time"])
    # Where the date of publication is blank, another kind of date would be a wrong one.
    found["published"] = days or found["published"] or dated[:1] or found["time"][:1]
    found["time"] = tuple(name for name in found["time"] if name not in found["published"])
    if not (found["text"] or found["html"] or found["summary"] or found["title"]):
        return {}
    return {field: columns for field, columns in found.items() if columns}


@lru_cache(maxsize=256)
def zone_in(name: str) -> str:
    """That of a heading such as `Time (ET)` or `published_utc`."""
    found = ZONE.search(name[:100])
    return (found["bracketed"] or found["last"]) if found else ""


def check_distinct(header: list[str]) -> None:
    keys = [name.strip().casefold() for name in header]
    for columns in match_columns(tuple(header)).values():
        if keys.count(columns[0].strip().casefold()) > 1:
            raise Problem(f"This table has two columns named {excerpt(columns[0])}. Rename or remove one of them.")


def listed(names: Iterable[str]) -> str:
    return ", ".join([excerpt(name) for name in names if name.strip()][:20]) or "none"
