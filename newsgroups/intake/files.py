"""Reads a file of articles, whatever its format."""

import gzip
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, tzinfo
from pathlib import Path

from entities.errors import Problem
from newsgroups.intake.readers import delimited, json_rows
from newsgroups.intake.readers.dates import Convention, DayOrMonth
from newsgroups.intake.readers.decoding import open_text
from newsgroups.intake.readers.rows import read_rows
from newsgroups.intake.records import Failure, Record

__all__ = ["DayOrMonth", "read_file"]


def read_file(path: Path, *, zone: tzinfo = UTC, day_first: bool | None = None) -> Iterator[Record | Failure]:
    """Streams its articles. Raises Problem if it cannot be read or has none, and DayOrMonth to ask for `day_first`."""
    try:
        with path.open("rb") as file, tempfile.NamedTemporaryFile() as plain:
            if file.read(2) == b"\x1f\x8b":
                shutil.copyfileobj(gzip.open(path), plain)
                plain.flush()
                path = Path(plain.name)
            with open_text(path) as text:
                head = text.read(65536)
            if head.lstrip().startswith("{"):
                yield from read_rows(lambda: json_rows.json_lines_rows(path), Convention(zone, day_first))
            else:
                yield from read_rows(lambda: delimited.csv_rows(path, head), Convention(zone, day_first))
    except (OSError, EOFError) as error:
        raise Problem(f"This file cannot be read: {error}.") from error
