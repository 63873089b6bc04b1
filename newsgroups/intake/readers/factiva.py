"""Factiva exports, in the article layout or with the two-letter field codes of its indexed layout."""

import re
from collections.abc import Iterator
from dataclasses import replace

from newsgroups.intake.readers.cleaning import finish
from newsgroups.intake.readers.dates import Convention, date_or_note
from newsgroups.intake.readers.plain import unwrap
from newsgroups.intake.records import Failure, Record

END = re.compile(r"^[ \t]*(?:AN[ \t|]*)?(?:Do[ck]umento?) ([A-Za-z0-9]{25})[ \t|]*$", re.MULTILINE)
CODES = "SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN|CLM"
FIELD = re.compile(rf"^ ?({CODES})(?:[ \t]*\||\t|  +|[ \t]*$)", re.MULTILINE)
WORD_COUNT = re.compile(r"\d[\d,. ]* (?:words|mots|Wörter|palabras|parole|palavras|woorden|слов)$")
TIME = re.compile(r"\d\d?:\d\d\b.{0,12}$")
COPYRIGHT = re.compile(r"copyright|©|\(c\)|all rights reserved", re.IGNORECASE)
LANGUAGE = re.compile(r"English|Anglais|Englisch|French|Français|German|Deutsch|Spanish|Español|Italiano?")


def recognises(text: str) -> bool:
    return bool(END.search(text))


def read(text: str, convention: Convention) -> Iterator[Record | Failure]:
    *parts, rest = END.split(text)
    for number, (document, accession) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        fields = _fields(document)
        raw, stated = _indexed(fields) if "PD" in fields or "HD" in fields else _article(document)
        published, note = date_or_note(stated.strip(), convention)
        yield finish(replace(raw, published=published, note=note, own_id=accession, where=f"document {number}"))
    if "HD" in _fields(rest) or any(WORD_COUNT.match(line.strip()) for line in rest.split("\n")):
        yield Failure(f"document {len(parts) // 2 + 1}", "It is cut short. Download it again.")


def _fields(document: str) -> dict[str, str]:
    parts = FIELD.split(document)
    return {code: value.strip(" |\n") for code, value in zip(parts[1::2], parts[2::2], strict=True)}


def _indexed(fields: dict[str, str]) -> tuple[Record, str]:
    title, lead, rest, source, day, clock = (fields.get(code, "") for code in ("HD", "LP", "TD", "SN", "PD", "ET"))
    return Record(title, f"{lead}\n\n{rest}", publisher=source), f"{day} {clock}" if day else ""


def _article(document: str) -> tuple[Record, str]:
    """Section, headline, byline, word count, date, time, source, codes, language, copyright, and the text."""
    lines = document.split("\n")
    filled = [(n, line.strip()) for n, line in enumerate(lines) if line.strip()]
    count = max(
        (i for i, (_, line) in enumerate(filled) if WORD_COUNT.match(line) and _dates(filled, i + 1)), default=-1
    )
    day = count + 1 if count >= 0 else next((i for i in range(len(filled)) if _dates(filled, i)), None)
    if day is None:
        return Record("".join(line for _, line in filled[:1]), "\n".join(line for _, line in filled[1:])), ""
    head = [line for _, line in filled[day : day + 12]]
    timed = len(head) > 1 and bool(TIME.match(head[1]))
    last = next((i for i, line in enumerate(head) if LANGUAGE.fullmatch(line) or COPYRIGHT.search(line)), 1 + timed)
    last += any(COPYRIGHT.search(line) for line in head[last + 1 : last + 2])
    text = unwrap("\n".join(lines[filled[min(day + last, len(filled) - 1)][0] + 1 :]))
    title = _headline([line for _, line in filled[: day if count < 0 else count]])
    return Record(title, text, publisher="".join(head[1 + timed : 2 + timed])), " ".join(head[: 1 + timed])


def _dates(filled: list[tuple[int, str]], index: int) -> bool:
    return any(re.fullmatch(r"\d\d?\.? .{3,16} \d{4}|\w+ \d\d?, \d{4}", line) for _, line in filled[index : index + 1])


def _headline(lines: list[str]) -> str:
    """A section may stand above it and a byline below. Both are short."""
    return max((line for line in lines[-3:] if not line.startswith("By ")), key=len, default="")
