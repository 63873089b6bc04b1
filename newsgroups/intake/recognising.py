"""Finds the stored article, if any, of which an arrival is a version. It takes a fixed number of queries a batch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Max
from django.utils import timezone

from newsgroups.archive.models import Article, Source
from newsgroups.intake.arrivals import Arrival
from newsgroups.intake.identity import canonical, names_a_page, seen_key
from newsgroups.intake.models import Seen, Summary
from newsgroups.intake.sameness import Pair, Version

FRESH = timedelta(days=2)


@dataclass
class Holder:
    """An article that is stored, or about to be."""

    article: Article
    summary: Summary | None
    is_listed: bool
    """By the source that is being read."""

    @property
    def is_summary(self) -> bool:
        return not self.article.text or bool(self.summary and not self.summary.is_replaced)

    @property
    def version(self) -> Version:
        article, summary = self.article, self.summary.text if self.summary else ""
        return Version(article.title, article.text, canonical(article.url), article.published, self.is_summary, summary)


class Recogniser:
    def __init__(self, arrivals: Sequence[Arrival], source: Source) -> None:
        self.source, self.is_feed = source, source.kind == Source.Kind.FEED
        distinct = {item.key: item for item in arrivals}.values()
        self.guids = Counter(item.guid for item in distinct)
        self.addresses = Counter(item.version.address for item in distinct)
        keys = [key for item in arrivals for key in (item.key, *self.handles(item))]
        self.seen: dict[UUID, int | None] = dict(Seen.objects.filter(key__in=keys).values_list("key", "article"))
        self.by_handle: dict[UUID | None, Holder] = {}
        self.by_address: dict[int | None, Holder] = {}
        self.crowded: set[int] = set()
        self.load([item for item in distinct if not self.seen.get(item.key)])

    def item_key(self, item: Arrival) -> UUID | None:
        """How its feed knows it: by its guid or else its link, unless the feed repeats that across items."""
        name = item.guid if item.guid and self.guids[item.guid] == 1 else self.own_address(item)
        return seen_key("item", str(self.source.pk), name) if self.is_feed and name else None

    def own_address(self, item: Arrival) -> str:
        return item.version.address if self.addresses[item.version.address] == 1 else ""

    def handles(self, item: Arrival) -> list[UUID]:
        return [key for key in (self.item_key(item), item.number_key) if key]

    def load(self, fresh: Sequence[Arrival]) -> None:
        at_addresses = Article.objects.filter(url_key__in={item.article.url_key for item in fresh} - {None})
        latest = list(at_addresses.values_list("url_key").annotate(Max("pk"), Count("pk")))
        handled = {key: pk for item in fresh for key in self.handles(item) if (pk := self.seen.get(key))}
        ids = {*handled.values(), *(pk for _, pk, _ in latest)}
        listed = set(self.source.listings.filter(article__in=ids).values_list("article", flat=True))
        holders = {
            article.pk: Holder(article, getattr(article, "summary", None), article.pk in listed)
            for article in Article.objects.filter(pk__in=ids).select_related("summary")
        }
        self.by_handle.update((key, holders[pk]) for key, pk in handled.items())
        self.by_address.update((key, holders[pk]) for key, pk, _ in latest)
        self.crowded.update(key for key, _, count in latest if count > 1)

    def remember(self, item: Arrival, holder: Holder) -> None:
        holder.is_listed = True
        self.by_handle.update(dict.fromkeys(self.handles(item), holder))
        if item.article.url_key:
            self.by_address[item.article.url_key] = holder

    def was_deleted(self, item: Arrival) -> bool:
        """A feed does not bring it back, even reworded. A file does, since someone chose to import that."""
        if not self.is_feed or self.seen.get(item.key):
            return False
        is_fresh = item.version.published and item.version.published > timezone.now() - FRESH
        is_named = item.guid not in ("", item.article.url) or names_a_page(item.version.address)
        key = self.item_key(item) if is_named and not is_fresh else None
        return item.key in self.seen or (key in self.seen and not self.seen[key])

    def holder_of(self, item: Arrival) -> Holder | None:
        for holder, test in (
            (self.by_handle.get(self.item_key(item)), self.by_item),
            (self.by_address.get(item.article.url_key), self.by_link),
            (self.by_handle.get(item.number_key), self.by_number),
        ):
            if holder and test(Pair(holder.version, item.version), holder, item):
                return holder
        return None

    def by_item(self, pair: Pair, holder: Holder, item: Arrival) -> bool:
        return pair.is_same_item()

    def by_link(self, pair: Pair, holder: Holder, item: Arrival) -> bool:
        if self.in_one_file(holder, item):
            return False
        if not self.own_address(item) or (holder.is_listed and not self.is_feed):
            # A link that a source gives to several items identifies none, but one item may come under two spellings.
            return holder.article.url != item.article.url and pair.old.title == pair.new.title and pair.same_text
        if holder.is_listed:
            return pair.is_reissue()
        if item.article.url_key in self.crowded:
            return pair.is_reissue() and pair.is_same_page(trust_link=False)
        return pair.is_same_page(trust_link=self.is_feed)

    def by_number(self, pair: Pair, holder: Holder, item: Arrival) -> bool:
        return not self.in_one_file(holder, item) and pair.is_new_slug()

    def in_one_file(self, holder: Holder, item: Arrival) -> bool:
        """Rows to which their file gives different ids are different articles."""
        return holder.is_listed and not self.is_feed and holder.article.own_id != item.article.own_id
