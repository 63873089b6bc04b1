"""Stores records as articles: new ones, edits of stored ones, and those that were seen before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from newsgroups.archive.analysing import reanalyse
from newsgroups.archive.calendar import noon
from newsgroups.archive.chunks import chunks
from newsgroups.archive.leases import wait_for_lease
from newsgroups.archive.models import Article, Listing, Source
from newsgroups.archive.progress import Progress, unseen
from newsgroups.archive.publishers import outlet, publisher_ids
from newsgroups.archive.rows import insert_rows
from newsgroups.intake.identity import address_key, canonical, is_edit, version_key
from newsgroups.intake.models import Seen
from newsgroups.intake.records import Failure, Record

BATCH = 500
CLOCK_SLACK = timedelta(days=1)


@dataclass
class Report:
    imported: int = 0
    updated: int = 0
    duplicate: int = 0
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was left out of articles that were kept."""

    @property
    def found(self) -> int:
        return self.imported + self.updated + self.duplicate + len(self.failures)

    def __str__(self) -> str:
        updated = f", {self.updated:,} updated" if self.updated else ""
        return f"{self.imported:,} imported{updated}, {self.duplicate:,} duplicate, {len(self.failures):,} failed"


@dataclass
class Arrival:
    key: UUID
    outlet: tuple[str, str]
    article: Article


def store_records(items: Iterable[Record | Failure], source: Source, progress: Progress = unseen) -> Report:
    report, step = Report(), f"Reading {source}"
    for batch in chunks(items, BATCH):
        report.failures += [item for item in batch if isinstance(item, Failure)]
        report.notes += [f"{item.where}: {item.note}" for item in batch if isinstance(item, Record) and item.note]
        arrivals = [arrival(item) for item in batch if isinstance(item, Record)]
        with wait_for_lease("intake") as held, transaction.atomic():
            held.confirm()
            store(arrivals, source, report)
        progress(step, report.found, None)
    progress(step, report.found, report.found)
    return report


def arrival(record: Record) -> Arrival:
    now, address, publisher = timezone.now(), canonical(record.url), outlet(record.publisher, record.url)
    date_only = record.published is not None and not isinstance(record.published, datetime)
    published = record.published if isinstance(record.published, datetime | None) else noon(record.published)
    if published and published > now + CLOCK_SLACK:
        published, date_only = None, False
    article = Article(title=record.title, text=record.text, url=record.url, url_key=address_key(address))
    article.own_id, article.first_seen = record.own_id, now
    article.published, article.date_only, article.shown_at = published, date_only, published or now
    return Arrival(version_key(record, address, publisher[0]), publisher, article)


def store(arrivals: Sequence[Arrival], source: Source, report: Report) -> None:
    seen = dict(Seen.objects.filter(key__in=[item.key for item in arrivals]).values_list("key", "article"))
    fresh = list({item.key: item for item in reversed(arrivals) if item.key not in seen}.values())[::-1]
    report.duplicate += len(arrivals) - len(fresh)
    list_under(source, filter(None, seen.values()))

    edited = sole_holders([item.article for item in fresh], source)
    new = []
    for item, publisher in zip(fresh, publisher_ids([item.outlet for item in fresh]), strict=True):
        article, old = item.article, edited.get(item.article.url_key)
        article.publisher_id = publisher
        if old and is_edit((old.title, old.text), (article.title, article.text)):
            item.article = edit(edited.pop(article.url_key), article)
        else:
            new.append(article)
    Article.objects.bulk_create(new)
    insert_rows(Seen, ["key", "article"], [(item.key, item.article.pk) for item in fresh])
    list_under(source, [item.article.pk for item in fresh])
    report.imported += len(new)
    report.updated += len(fresh) - len(new)


def sole_holders(articles: Sequence[Article], source: Source) -> dict[int | None, Article]:
    """The stored article at each address. One that a file gives to several rows, like a home page, identifies none."""
    stored = Article.objects.filter(url_key__in=[article.url_key for article in articles if article.url_key])
    holders = defaultdict(list)
    for key, pk in stored.values_list("url_key", "pk"):
        holders[key].append(pk)
    sole = Article.objects.filter(pk__in=[pks[0] for pks in holders.values() if len(pks) == 1])
    return {article.url_key: article for article in sole.exclude(listings__source=source)}


def edit(old: Article, new: Article) -> Article:
    """A summary never replaces a full text, and the first date stays."""
    if len(new.text) >= len(old.text) / 2:
        old.text = new.text
    old.title = new.title or old.title
    if old.published is None and new.published:
        old.published, old.date_only, old.shown_at = new.published, new.date_only, new.shown_at
    old.save(update_fields=["title", "text", "published", "date_only", "shown_at"])
    reanalyse(Article.objects.filter(pk=old.pk))
    return old


def list_under(source: Source, article_ids: Iterable[int]) -> None:
    Listing.objects.bulk_create([Listing(source=source, article_id=pk) for pk in article_ids], ignore_conflicts=True)
