"""When two records are one article."""

import hashlib
from datetime import UTC, datetime
from uuid import UUID

from courlan import normalize_url

from newsgroups.archive.reprints import shingles, words
from newsgroups.intake.records import Record

MIN_SHARED_TEXT = 0.6


def canonical(url: str) -> str:
    """Without what differs between links to one page: scheme, www, tracking parameters, last slash and anchor."""
    if not url:
        return ""
    page, _, anchor = normalize_url(url, strict=False, trailing_slash=False).partition("#")
    route = f"#{anchor}" if anchor.startswith(("/", "!")) else ""
    return page.partition("://")[2].removeprefix("www.").rstrip("/") + route


def digest(*parts: str, size: int) -> bytes:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=size).digest()


def address_key(address: str) -> int | None:
    return int.from_bytes(digest(address, size=8), signed=True) if address else None


def version_key(record: Record, address: str, publisher_key: str) -> UUID:
    """The same for the same words at the same address or, without one, from the same publisher at the same time."""
    published = record.published.astimezone(UTC) if isinstance(record.published, datetime) else record.published
    origin = address or f"{publisher_key} {published}"
    return UUID(bytes=digest(origin, " ".join(record.title.split()), " ".join(record.text.split()), size=16))


def is_edit(old: tuple[str, str], new: tuple[str, str]) -> bool:
    """Whether two (title, text) at one address are versions of one article. In doubt they are not, and both stay."""
    old_text, new_text = shingles(words(old[1])), shingles(words(new[1]))
    if not old_text or not new_text:
        return words(old[0]) == words(new[0])
    return len(old_text & new_text) >= MIN_SHARED_TEXT * min(len(old_text), len(new_text))
