"""The fourth stage: put an article's words, without its boilerplate, into the index."""

from collections.abc import Sequence
from itertools import chain

from django.db import transaction

from entities.readings import Span, full_text
from newsgroups.archive.models import Article, Stage
from newsgroups.base.chunks import chunks
from newsgroups.base.progress import Progress, no_progress
from newsgroups.search.engines import Documents, engine
from newsgroups.search.keys import key_of
from newsgroups.search.models import Entry
from newsgroups.search.words import FULL_STOP, in_headline, layers
from newsgroups.work.batch_writes import batch_write
from newsgroups.work.leases import try_lease, wait_for_lease

BATCH, CHARACTERS = 500, 2_000_000
INDEXER = "indexer"
MOST_BYTES = 300_000
"""Of one article's words. With their positions they must fit the megabyte that a tsvector holds."""


def index_articles() -> int:
    """One batch, the newest first, so that today's news does not wait for a large import."""
    with try_lease(INDEXER) as held:
        if held is None:
            return 0
        waiting = Article.objects.at(Stage.GROUPED)
        ids = waiting.order_by("-pk").batch(BATCH, CHARACTERS)
        with batch_write(held):
            # Locked before they are read, or an edit in between would be indexed as it was before.
            ids = list(waiting.filter(pk__in=ids).select_for_update().values_list("pk", flat=True))
            write_entries(ids)
            return Article.objects.filter(pk__in=ids).update(stage=Stage.INDEXED)


def rebuild_index(progress: Progress = no_progress) -> int:
    """Index anew every article that has been indexed, as after a restore. No stage changes, so no alert repeats."""
    with wait_for_lease(INDEXER) as held:
        ids = list(Article.objects.filter(stage__gte=Stage.INDEXED).order_by("pk").values_list("pk", flat=True))
        for done, some in enumerate(chunks(ids, BATCH)):
            progress("Indexing", done * BATCH, len(ids))
            with transaction.atomic():
                held.confirm()
                write_entries(some)
        progress("Indexing", len(ids), len(ids))
        return len(ids)


def write_entries(ids: Sequence[int]) -> None:
    Entry.objects.filter(article__in=ids).delete()
    engine().add(documents(ids))


def documents(ids: Sequence[int]) -> Documents:
    columns = ["pk", "shown_at", "title", "text", "analysis__sentences", "language"]
    rows = Article.objects.filter(pk__in=ids).values_list(*columns)
    found = {key_of(moment, pk): document(*row) for pk, moment, *row in rows}
    return dict(sorted(found.items()))


def document(title: str, text: str, spans: Sequence[Span] | None, language: str) -> list[str]:
    """The headline comes twice, once marked, so that it can be searched by itself."""
    whole = full_text(title, text)
    sentences = [whole[start:end] for start, end in spans] if spans else [title, text]
    runs = [*map(in_headline, layers(sentences[0], language))]
    found = [word for run in chain(runs, *(layers(each, language) for each in sentences)) for word in (*run, FULL_STOP)]
    while len(whole) > MOST_BYTES // 40 and len(" ".join(found).encode()) > MOST_BYTES:
        del found[len(found) * 9 // 10 :]
    return found
