"""Page titles, as MediaWiki normalises them and as people type them."""

import html
import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

TITLE_LENGTH = 255
FORBIDDEN = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ud800-\udfff\ufffd]")
ELSEWHERE = re.compile(
    r"(?i:(?:category|file|image|media|special|talk|user|wikipedia|wp|project|template|help|portal|draft|book|module"
    r"|mediawiki|wikt|wiktionary|wikisource|wikiquote|wikinews|wikibooks|commons|meta|doi|[bmnqsvw])(?: talk)?) ?:"
    r"|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):"
)
QUALIFIER = re.compile(r" \([^()]*\)$")


@lru_cache(maxsize=20_000)
def article_title(target: str) -> str:
    """The title that a link leads to, or "" if that is not an article."""
    title = " ".join(html.unescape(unquote(target)).partition("#")[0].replace("_", " ").split()).lstrip(": ")
    if len(title.encode(errors="ignore")) > TITLE_LENGTH or FORBIDDEN.search(title) or ELSEWHERE.match(title):
        return ""
    first = title[:1].upper()
    return unicodedata.normalize("NFC", first + title[1:] if len(first) == 1 else title)


def title_key(title: str) -> str:
    """The same whatever the case, accents and punctuation."""
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", title).casefold())
    return " ".join(re.findall(r"[^\W_]+", plain))[:TITLE_LENGTH]


def unqualified(title: str) -> str:
    """ "Michael Collins" for "Michael Collins (astronaut)"."""
    return QUALIFIER.sub("", title)
