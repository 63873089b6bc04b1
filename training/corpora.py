"""Joins the labels in training/labels to the texts that they were made on, which belong to their publishers."""

import gzip
import json
import zlib
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

Row = dict[str, Any]

LABELS = Path(__file__).with_name("labels")
WEIGHTS = Path(__file__).parent.parent / "entities"
NEWS = ("feeds-2026", "business-2018-01", "world-2023", "reuters-1987")
PUT_ASIDE = ("feeds-0204", "business-0124")
"""Nothing is trained or tuned on these, and nobody reads their errors."""
DAYS_AROUND = 3


def read(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def news(data: Path) -> dict[str, Row]:
    return {row["id"]: row for name in NEWS for row in read(data / "news" / f"{name}.jsonl.gz")}


def labelled(data: Path, name: str) -> list[Row]:
    """The articles of one file of labels, each with its labels. Invented headlines come with theirs."""
    return [(row if "title" in row else news(data)[row["id"]] | row) for row in read(LABELS / f"{name}.jsonl.gz")]


def stories(data: Path, name: str) -> list[Row]:
    """A public corpus, or one of our own days."""
    return read(path) if (path := data / "stories" / f"{name}.jsonl.gz").exists() else labelled(data, name)


def amid_its_week(data: Path, name: str) -> list[Row]:
    """A labelled day, and then the news of the days around it, without labels."""
    rows = stories(data, name)
    ids, days = {row["id"] for row in rows}, {date.fromisoformat(row["published"][:10]) for row in rows}
    near = {str(day + timedelta(days=offset)) for day in days for offset in range(-DAYS_AROUND, DAYS_AROUND + 1)}
    return rows + [row for row in news(data).values() if str(row["published"])[:10] in near and row["id"] not in ids]


def training_sets(*prefixes: str) -> list[str]:
    names = sorted(path.name.removesuffix(".jsonl.gz") for path in LABELS.iterdir())
    return [name for name in names if name.startswith(prefixes) and name not in PUT_ASIDE]


def openings(data: Path) -> list[Row]:
    """All the articles whose headline and opening were labelled for training."""
    return [row for name in training_sets("feeds", "business", "extra") for row in labelled(data, name)]


def is_validation(row: Row) -> bool:
    """One article in twelve is kept from the tagger, so that models which build on it see how it does on new text."""
    return zlib.crc32(row["id"].encode()) % 12 == 0
