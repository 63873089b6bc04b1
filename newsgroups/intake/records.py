"""What every reader yields, whatever the format."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Record:
    """One article as plain text, with a title or a text or both."""

    title: str = ""
    text: str = ""
    url: str = ""
    """An HTTP(S) address as the source gave it, or nothing."""
    publisher: str = ""
    published: datetime | date | None = None
    """A time with its zone, or a calendar day where the source gave no time."""
    own_id: str = ""
    """The file's id for it, which means something only within that file."""
    story: str | None = None
    """A gold label, which only evaluation and annotation read."""
    excluded: str = ""
    """Why a gold file leaves it unscored: partial, summary or invalid."""
    where: str = ""
    """Its place in the source, such as "line 12"."""
    guid: str = ""
    """A feed's id for it. Some feeds repeat one across items."""
    is_summary: bool = False
    """The text is only a summary or the opening, which the article's page may replace."""
    note: str = ""
    """What was left out of it and why, such as an unusable link. A report shows it beside `where`."""


@dataclass(frozen=True)
class Failure:
    """An item that could not be read. It costs no other item."""

    where: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"
