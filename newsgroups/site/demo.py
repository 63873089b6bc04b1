"""The demo's fictional week of news, passed through the real pipeline."""

import tomllib
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from pathlib import Path

from django.utils import timezone

from newsgroups.archive.models import Source
from newsgroups.archive.progress import Progress
from newsgroups.intake.records import Record
from newsgroups.intake.storing import store_records
from newsgroups.site.sweep import finish_articles

ARTICLES = Path(__file__).parent / "demo_articles"


def load_demo(progress: Progress) -> None:
    source, _ = Source.objects.get_or_create(kind=Source.Kind.FILE, name="The fictional sample")
    if not source.listings.exists():
        store_records(demo_records(timezone.localtime()), source)
    finish_articles(progress)


def demo_records(now: datetime) -> Iterator[Record]:
    files = sorted(ARTICLES.glob("*.toml"))
    rows = {row["id"]: row for file in files for row in tomllib.loads(file.read_text("utf-8"))["article"]}
    for row in rows.values():
        yield Record(
            own_id=row["id"],
            title=row["title"],
            text=rows[row.get("reprints", row["id"])]["text"].strip(),
            publisher=row["source"],
            published=moment(row["day"], time.fromisoformat(row["time"]), now),
            story=row.get("story"),
        )


def moment(days_ago: int, clock: time, now: datetime) -> datetime:
    """Today's articles are squeezed into the hours that have passed, so that none lies in the future."""
    midnight = datetime.combine(now.date() - timedelta(days=days_ago), time(), now.tzinfo)
    passed = min((now - midnight) / timedelta(days=1), 1)
    return midnight + timedelta(hours=clock.hour, minutes=clock.minute) * passed
