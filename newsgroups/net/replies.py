"""What a server answered."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http.client import responses

LONGEST_WAIT = timedelta(days=1)


@dataclass(frozen=True)
class Reply:
    url: str
    """Where the redirects ended."""
    status: int
    headers: Mapping[str, str]
    """Names are matched in any letter case."""
    body: bytes
    """With gzip and the like undone."""
    moved: bool = False
    """There were redirects, and all were permanent."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def status_line(self) -> str:
        return f"{self.status} {responses.get(self.status, '')}".strip()

    @property
    def content_type(self) -> str:
        return self.headers.get("Content-Type", "")

    @property
    def retry_after(self) -> timedelta | None:
        return parse_retry_after(self.headers.get("Retry-After", ""), datetime.now(UTC))


def parse_retry_after(value: str, now: datetime) -> timedelta | None:
    """Seconds or a date, held between nothing and a day."""
    try:
        if value.strip().isdecimal():
            seconds = float(value)
        else:
            moment = parsedate_to_datetime(value)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
