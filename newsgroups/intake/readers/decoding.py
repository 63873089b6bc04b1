"""Bytes into text, the way a web browser does it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from w3lib.encoding import html_encoding, html_to_unicode

from entities.errors import Problem
from newsgroups.intake import limits

# The library takes a country from this address, and never fetches it. Without one, a short "£5" can become "Ł5".
WESTERN = "https://example.uk/"
BOM_DROPPING = {"utf-8": "utf-8-sig", "utf-16-le": "utf-16", "utf-16-be": "utf-16"}


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Bytes that do not decode become lone surrogates, so that they cost only their own row."""
    with path.open("rb") as file:
        encoding = html_encoding(None, file.read(limits.MB), url=WESTERN)
    try:
        with path.open(encoding=BOM_DROPPING.get(encoding, encoding), errors="surrogateescape") as text:
            yield text
    except UnicodeDecodeError as error:
        raise Problem("This file is cut short or in a mixed encoding. Save it again as UTF-8.") from error


def decode_markup(body: bytes, content_type: str = "") -> str:
    return html_to_unicode(content_type, body, url=WESTERN)[1]
