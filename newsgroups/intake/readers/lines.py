"""Numbered lines, in bounded memory."""

from collections.abc import Iterator
from typing import TextIO

from newsgroups.intake import limits

TOO_LONG = f"It is longer than the limit of {limits.ROW // limits.MB} MB for one row."


def numbered_lines(file: TextIO) -> Iterator[tuple[int, str | None]]:
    """A line past the limit comes as None."""
    for number, line in enumerate(iter(lambda: file.readline(limits.ROW), ""), 1):
        fits = len(line) < limits.ROW
        yield number, line if fits else None
        while not fits and line and not line.endswith("\n"):
            line = file.readline(limits.ROW)
