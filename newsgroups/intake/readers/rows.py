"""Rows of named values, from a table or from JSON, into records."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from newsgroups.intake import limits
from newsgroups.intake.readers.cleaning import finish
from newsgroups.intake.readers.columns import listed, match_columns
from newsgroups.intake.readers.dates import Convention, UnreadableDate, read_date, settle_order, states_zone
from newsgroups.intake.records import Failure, Record

NULLS = {"", "null", "none", "nan", "nat", "na", "n/a", "#n/a", "\\n", "-", "–", "—", "undefined", "unknown", "false"}
NOT_EXCLUDED = {"0", "no", "n"}
SHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")
NEWSAPI_CUT = re.compile(r"\[\+\d+ chars\]$")


@dataclass(frozen=True)
class Row:
    where: str
    cells: Mapping[str, str]

    def fields(self) -> dict[str, str]:
        """Each field's value, from the best of its columns that has one."""
        return {
            field: next((self.cells[name] for name in names if _present(field, self.cells[name])), "")
            for field, names in match_columns(tuple(self.cells)).items()
        }


Rows = Iterator[Row | Failure]


def read_rows(rows: Callable[[], Rows], convention: Convention) -> Iterator[Record | Failure]:
    """Takes two passes, since the last row may be the one that shows whether the day comes first."""
    if convention.day_first is None:
        dates = ((row.where, row.fields().get("published", "")) for row in rows() if isinstance(row, Row))
        convention = replace(convention, day_first=settle_order(dates))
    for row in rows():
        yield row if isinstance(row, Failure) else _record(row, convention)


def _present(field: str, value: str) -> bool:
    word = value.strip()[:20].lower()
    if field == "excluded":
        return word not in NULLS | NOT_EXCLUDED
    return word not in NULLS and word != "true"  # "published" can be a flag


def _record(row: Row, convention: Convention) -> Record | Failure:
    fields = row.fields()
    if not fields:
        return Failure(row.where, f"It has no title or text. Its fields are: {listed(row.cells)}.")
    if fields.get("title") == "[Removed]":
        return Failure(row.where, "NewsAPI has withdrawn this article.")
    _reassign(fields)
    if SHEET_ERROR.fullmatch(label := fields.get("story", "").strip()):
        return Failure(row.where, f"Its story label is the spreadsheet error {label}.")
    fields["story"] = re.sub(r"^(\d+)\.0$", r"\1", label)  # pandas writes 7.0 in a column that has gaps
    try:
        published = _published(fields, convention)
    except UnreadableDate as error:
        return Failure(row.where, str(error))
    text, is_summary = _text(fields)
    plain = {name: fields.get(name, "") for name in ("title", "url", "publisher", "own_id", "story", "excluded")}
    return finish(Record(text=text, is_summary=is_summary, published=published, where=row.where, **plain))


def _reassign(fields: dict[str, str]) -> None:
    """Two column names have a second meaning, which their values give away."""
    if "text" not in fields and len(fields.get("story", "")) > limits.NAME:
        fields["text"] = fields.pop("story")
    if "url" not in fields and re.match(r"https?://[^/]+/\S{8}", fields.get("publisher", "")):
        fields["url"] = fields.pop("publisher")


def _published(fields: dict[str, str], convention: Convention) -> datetime | date | None:
    value, clock, zone = (fields.get(name, "") for name in ("published", "time", "zone"))
    if not value and fields.get("day"):
        value = " ".join(filter(None, (fields.get(name, "").removesuffix(".0") for name in ("year", "month", "day"))))
    if not value:
        return None
    published = read_date(value.removesuffix(" 00:00:00") if clock else value, convention)
    if clock and not isinstance(published, datetime):
        value = clock if re.search(r"\d{4}-\d\d-|\d/\d+/", clock) else f"{published} {clock}"
        published = read_date(value, convention)
    if zone and isinstance(published, datetime) and not states_zone(value):
        return read_date(f"{value} {zone}", convention)
    return published


def _text(fields: dict[str, str]) -> tuple[str, bool]:
    """The fullest text, and whether it is only a summary."""
    text = fields.get("text", "")
    if cut := NEWSAPI_CUT.search(text[-30:]):
        return _from_html(text.removesuffix(cut[0])), True
    text = text or _from_html(fields.get("html", ""))
    return (text, False) if text else (fields.get("summary", ""), True)


def _from_html(markup: str) -> str:
    if not markup:
        return ""
    from newsgroups.intake.readers.markup import html_to_text

    return html_to_text(markup)
