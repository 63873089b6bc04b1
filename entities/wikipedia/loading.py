"""Loading a dump in short transactions, so that the rest of the product works meanwhile."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from django.db import connection, transaction

from entities.chunks import chunks
from entities.errors import Problem
from entities.progress import Progress
from entities.wikipedia.dumps import DumpReader
from entities.wikipedia.models import DUMP, Inlinks, Page
from entities.wikipedia.storing import make_page, store_pages

BATCH_PAGES = 500
BATCH_CHARACTERS = 4 << 20
COUNTS_PER_STATEMENT = 300
ENGLISH_WIKIPEDIA = "https://en.wikipedia.org/w/index.php"


def load_dump(path: Path, progress: Progress) -> tuple[int, int]:
    """Add its pages, replacing those of the same titles. Returns the numbers of articles and of redirects."""
    articles = redirects = 0
    with path.open("rb") as file:
        try:
            for pages in _batches(DumpReader(file)):
                _store(pages)
                redirects += sum(bool(page.target) for page in pages)
                articles += sum(not page.target for page in pages)
                if file.seekable():
                    progress("Loading the dump (MB)", file.tell() >> 20, path.stat().st_size >> 20)
        except Problem as problem:
            kept = f" Pages loaded before that, which are kept: {articles + redirects:,}."
            raise Problem(f"{path}: {problem}{kept if articles + redirects else ''}") from problem
    if not articles + redirects:
        raise Problem(f"{path}: The export holds no article with its text. Use a “pages-articles” dump.")
    return articles, redirects


def _batches(reader: DumpReader) -> Iterator[list[Page]]:
    pages, size = [], 0
    try:
        for revision in reader:
            # A "stub" dump lists pages without their text, and must not blank those that are loaded.
            if revision.wikitext or revision.redirect:
                pages.append(make_page(revision, DUMP, reader.site or ENGLISH_WIKIPEDIA))
                size += len(revision.wikitext or "")
            if len(pages) >= BATCH_PAGES or size >= BATCH_CHARACTERS:
                yield pages
                pages, size = [], 0
    except Problem:
        yield pages
        raise
    yield pages


@transaction.atomic
def _store(pages: list[Page]) -> None:
    """A replaced page's links are taken off the counts, so loading twice changes nothing."""
    latest = {page.title: page for page in pages}
    change = Counter(target for page in latest.values() for target in page.targets)
    for replaced in Page.objects.filter(edition=DUMP, title__in=latest).only("outlinks"):
        change.subtract(replaced.targets)
    store_pages(pages)
    rows = sorted((DUMP, title, count) for title, count in change.items() if count)
    table = Inlinks._meta.db_table
    with connection.cursor() as cursor:
        for some in chunks(rows, COUNTS_PER_STATEMENT):
            cursor.execute(
                f"INSERT INTO {table} (edition, title, pages) VALUES {', '.join(['(%s, %s, %s)'] * len(some))} "
                f"ON CONFLICT (edition, title) DO UPDATE SET pages = {table}.pages + excluded.pages",
                [value for row in some for value in row],
            )
