"""Stores records as articles: new ones, edits of stored ones, and those that were seen before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from newsgroups.archive.leases import wait_for_lease
from newsgroups.archive.models import Article, Listing, Source
from newsgroups.archive.publishers import publisher_ids
from newsgroups.archive.rows import insert_rows
from newsgroups.intake.arrivals import Arrival, arrival
from newsgroups.intake.editing import edit
from newsgroups.intake.models import Seen, Summary
from newsgroups.intake.pacing import site_key
from newsgroups.intake.readers.cleaning import noted
from newsgroups.intake.recognising import Holder, Recogniser
from newsgroups.intake.records import Failure, Record

BATCH = 500
BATCH_CHARACTERS = 8_000_000
LONGEST_ID = 500
Item = Record | Failure


@dataclass
class Report:
    imported: int = 0
    updated: int = 0
    duplicate: int = 0
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was left out of articles that were kept."""
    listed: list[int] = field(default_factory=list)
    """The articles that the source had not listed before."""

    def __str__(self) -> str:
        return tally(self.imported, self.updated, self.duplicate, len(self.failures))


def tally(imported: int, updated: int, duplicate: int, failed: int) -> str:
    edits = f", {updated:,} updated" if updated else ""
    return f"{imported:,} imported{edits}, {duplicate:,} duplicate, {failed:,} failed"


@contextmanager
def intake_transaction() -> Iterator[None]:
    """One writer at a time decides what is new, so that two sources cannot both add an article."""
    with wait_for_lease("intake") as held, transaction.atomic():
        held.confirm()
        yield


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """If reading fails, what was read before comes first."""
    batch: list[Item] = []
    characters = 0
    try:
        for item in items:
            batch.append(item)
            characters += len(item.text) if isinstance(item, Record) else 0
            if len(batch) == BATCH or characters > BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except Exception:
        yield batch
        raise
    yield batch


def store_records(items: Iterable[Item], source: Source, *, fetch_pages: bool = False) -> Report:
    report = Report()
    for batch in batches(items):
        with storing(batch, source, report, fetch_pages=fetch_pages):
            pass
    return report


@contextmanager
def storing(batch: Sequence[Item], source: Source, report: Report, *, fetch_pages: bool = False) -> Iterator[None]:
    """Stores a batch and adds it to the report. What the block writes is committed with the articles."""
    batch = [with_usable_id(item) for item in batch]
    report.failures += [item for item in batch if isinstance(item, Failure)]
    report.notes += [f"{item.where}: {item.note}" for item in batch if isinstance(item, Record) and item.note]
    arrivals = [arrival(item) for item in batch if isinstance(item, Record)]
    with intake_transaction():
        store(arrivals, Recogniser(arrivals, source), report, fetch_pages)
        yield


def with_usable_id(item: Item) -> Item:
    if isinstance(item, Failure) or len(item.own_id) <= LONGEST_ID:
        return item
    return noted(replace(item, own_id=""), f"Its id has more than {LONGEST_ID} characters, and was left out.")


def store(arrivals: Sequence[Arrival], known: Recogniser, report: Report, fetch_pages: bool) -> None:
    fresh: dict[UUID, tuple[Arrival, Holder]] = {}
    for item in arrivals:
        if known.seen.get(item.key) or item.key in fresh or known.was_deleted(item):
            report.duplicate += 1
            continue
        holder = known.holder_of(item) or Holder(item.article, None, is_listed=True)
        is_new = holder.article is item.article
        if is_new or (holder.is_summary and not (holder.summary and holder.summary.site)):
            holder.summary = summary_of(item, known, fetch_pages) or holder.summary
        if is_new:
            report.imported += 1
        elif edit(holder, item, from_feed=known.is_feed):
            report.updated += 1
        else:
            report.duplicate += 1
        known.remember(item, holder)
        fresh[item.key] = item, holder
    save(list(fresh.values()))

    ids = {item.key: pk for item in arrivals if (pk := known.seen.get(item.key))}
    ids |= {key: holder.article.pk for key, (_, holder) in fresh.items()}
    keys = {key: ids[item.key] for item in arrivals if item.key in ids for key in (item.key, *known.handles(item))}
    mark_seen({key: pk for key, pk in keys.items() if known.seen.get(key) != pk})
    report.listed += list_under(known.source, set(ids.values()))


def summary_of(item: Arrival, known: Recogniser, fetch_pages: bool) -> Summary | None:
    if not item.version.is_summary or not (known.is_feed or item.article.text):
        return None
    reason = why_no_page(item, known, fetch_pages)
    return Summary(reason=reason) if reason else Summary(site=site_key(item.article.url), fetch_at=timezone.now())


def why_no_page(item: Arrival, known: Recogniser, fetch_pages: bool) -> str:
    if not known.is_feed:
        return "The file gave no more, and the links in files are never fetched."
    if not item.version.address:
        return "The feed gave no link to its page."
    if not known.own_address(item):
        return "The feed gives its link to other items too."
    if item.version.address.startswith("news.google."):
        return "Google News hides the address of the outlet's page."
    return "" if fetch_pages else "Its feed is set not to fetch full texts."


def save(fresh: Sequence[tuple[Arrival, Holder]]) -> None:
    new = [(item, holder) for item, holder in fresh if holder.article is item.article]
    for _, holder in fresh:
        if holder.article.pk and holder.summary:
            holder.summary.article = holder.article
            holder.summary.save()
    for (item, _), publisher in zip(new, publisher_ids([item.outlet for item, _ in new]), strict=True):
        item.article.publisher_id = publisher
    Article.objects.bulk_create([item.article for item, _ in new])
    for item, holder in new:
        if holder.summary:
            holder.summary.article = item.article
    Summary.objects.bulk_create([holder.summary for _, holder in new if holder.summary])


def mark_seen(articles: dict[UUID, int]) -> None:
    if articles:
        Seen.objects.filter(key__in=articles).delete()
        insert_rows(Seen, ["key", "article"], articles.items())


def list_under(source: Source, article_ids: set[int]) -> list[int]:
    missing = sorted(
        article_ids - set(source.listings.filter(article__in=article_ids).values_list("article", flat=True))
    )
    insert_rows(Listing, ["source", "article"], [(source.pk, pk) for pk in missing])
    return missing
