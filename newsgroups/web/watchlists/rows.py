"""A grid's lines with their leading stories, for the page, the API and downloads alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from newsgroups.desk.watching.grid import Grid, Line
from newsgroups.web.rows import StoryRow, story_rows
from newsgroups.web.search.rows import search_url
from newsgroups.web.sparklines import Sparkline
from newsgroups.web.tables import Table
from newsgroups.web.templatetags.news import counted

STORIES_SHOWN = 3


@dataclass(frozen=True)
class GridRow:
    line: Line
    leading: list[StoryRow]

    @property
    def url(self) -> str:
        return search_url(self.line.query)

    @property
    def sparkline(self) -> Sparkline:
        return Sparkline(self.line.daily, "Articles a day")

    @property
    def reason(self) -> str:
        if not (change := self.line.change):
            return "No earlier news to compare" if self.line.is_complete else "Too broad to compare"
        usual = "none" if change.usual < 0.5 else f"{round(change.usual):,}"
        return f"{counted(change.reports, 'report') if change.reports else 'No reports'}, usually {usual}"


def grid_rows(grid: Grid) -> list[GridRow]:
    ids = list({pk for line in grid.lines for pk in line.stories[:STORIES_SHOWN]})
    rows = {row.story.pk: row for row in story_rows(ids)}
    return [GridRow(line, [rows[pk] for pk in line.stories[:STORIES_SHOWN] if pk in rows]) for line in grid.lines]


def grid_table(grid: Grid, absolute: Callable[[str], str]) -> Table:
    def cells(row: GridRow) -> Iterator[Any]:
        line, change, watch = row.line, row.line.change, row.line.watch
        yield from (str(watch), watch.subject and watch.subject.ticker, str(grid.first), str(grid.last))
        yield from (len(line.stories), line.articles)
        yield from (change.reports, round(change.usual, 1), change.direction) if change else [None] * 3
        top = next(iter(row.leading), None)
        yield from (top.article.headline, absolute(top.story.get_absolute_url())) if top else [None] * 2
        yield from (
            (absolute(line.snippet.article.get_absolute_url()), line.snippet.text) if line.snippet else [None] * 2
        )

    figures = ["name", "ticker", "from", "to", "stories", "articles", "reports", "usual reports", "change"]
    columns = [*figures, "top story", "link", "quoted article", "sentence"]
    return Table(columns, (list(cells(row)) for row in grid_rows(grid)))
