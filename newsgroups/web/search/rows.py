"""Search results as story rows with snippets, for pages, the API and downloads alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.urls import reverse

from entities.chunks import chunks
from entities.errors import Problem
from newsgroups.accounts.access import SignedInRequest
from newsgroups.desk.reading import read_stories
from newsgroups.search.finding import Finder
from newsgroups.search.ranking import REACH
from newsgroups.search.results import FARTHEST_REACH, Hit, Results
from newsgroups.search.snippets import Snippet
from newsgroups.web.exports import story_table
from newsgroups.web.parameters import number
from newsgroups.web.rows import StoryRow, story_rows
from newsgroups.web.tables import Table

PER_PAGE = 20


@dataclass(frozen=True)
class ResultRow:
    row: StoryRow
    hit: Hit
    snippet: Snippet


def search_url(text: str) -> str:
    return reverse("search", query={"q": text})


def asked_reach(request: SignedInRequest) -> int:
    return min(max(number(request.GET, "reach"), REACH), FARTHEST_REACH)


def result_rows(results: Results, hits: Sequence[Hit]) -> list[ResultRow]:
    rows = {row.story.pk: row for row in story_rows([hit.story for hit in hits])}
    pairs = zip(hits, results.snippets(hits), strict=True)
    return [ResultRow(rows[hit.story], hit, snippet) for hit, snippet in pairs if snippet and hit.story in rows]


def result_page(request: SignedInRequest, results: Results) -> dict[str, Any]:
    """What search/results.html takes."""
    page = Paginator(results.hits, PER_PAGE).get_page(request.GET.get("page"))
    return {
        "results": results,
        "more": "" if results.is_complete else "+",
        "farther": min(10 * results.reach, FARTHEST_REACH),
        "page": page,
        "rows": result_rows(results, list(page)),
        "read": read_stories(request.user, [hit.story for hit in page]),
        "round_ups": results.round_ups(6),
    }


def result_table(finder: Finder, ranked: bool, absolute: Callable[[str], str]) -> Table:
    """Every story that matches, however far back."""
    if len(finder.articles(FARTHEST_REACH + 1)) > FARTHEST_REACH:
        raise Problem(f"A download holds the stories of at most {FARTHEST_REACH:,} articles. Choose fewer days.")
    results = Results(finder, ranked=ranked, reach=FARTHEST_REACH)

    def rows() -> Iterator[list[Any]]:
        for hits in chunks(results.hits, 500):
            stories = {cells[0]: cells for cells in story_table([hit.story for hit in hits], absolute).rows}
            for hit, snippet in zip(hits, results.snippets(hits), strict=True):
                if snippet and hit.story in stories:
                    link = absolute(snippet.article.get_absolute_url())
                    yield [*stories[hit.story], len(hit.articles), link, snippet.text]

    return Table([*story_table([], absolute).columns, "matching articles", "quoted article", "sentence"], rows())
