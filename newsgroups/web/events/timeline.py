"""An event's charts: its coverage by day, and who entered when."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.text import Truncator

from entities.readings import Kind
from newsgroups.events.findings import Involved
from newsgroups.events.presenters import EventPresenter
from newsgroups.web.common.charts import Chart, plain
from newsgroups.web.common.tables import Table

REACH = timedelta(days=120)
"""The chart opens on the days this near to the date, so that one misdated article does not squash it."""
DAY = timedelta(days=1)
MOST_ROWS, HEIGHT = 10, 220


def timeline(presenter: EventPresenter) -> Chart | None:
    run_up, uses = Counter(presenter.leading_up.values()), presenter.coverage
    if not presenter.before or not (days := sorted({*run_up, *uses})):
        return None
    event, query, start = presenter.event, presenter.findings["query"], timezone.localdate(presenter.before)
    label = "Using the name" if query else "In the story and its follow-ups"
    label = "In its stories" if "steps" in presenter.findings else label

    def users(day: date) -> str:
        return reverse("event-articles", args=[event.pk], query={"coverage": day}) if presenter.covering else ""

    traces = [
        bars("In the run-up", "c2", run_up, lambda day: f"{event.get_absolute_url()}?day={day}#run-up"),
        bars(label, "accent", uses, users),
    ]
    near = [start, *(day for day in days if abs(day - start) <= REACH)]
    rows = [(written(day), run_up[day], uses.get(day, 0)) for day in days]
    table = Table(["Day", "In the run-up", label], rows)
    return Chart("Articles a day, before and after", traces, layout(start, min(near), max(near)), table)


def entries(presenter: EventPresenter, entities: Sequence[Involved]) -> Chart | None:
    """A row for each of the first entities, with a dot on each day on which the event's articles name it."""
    naming = [(one, Counter(days.values())) for one in entities if (days := presenter.days_naming(one))]
    rows = sorted(naming[:MOST_ROWS], key=lambda row: min(row[1]))
    if len(every_day := {day for _, days in rows for day in days}) < 2:
        return None
    url = reverse("event-articles", args=[presenter.event.pk])
    traces = [dots(place, one, days, url) for place, (one, days) in enumerate(rows)]
    labels = [plain(Truncator(one["name"]).chars(24)) for one, _ in rows]
    shape = {
        "height": max(HEIGHT, 50 + 17 * len(rows)),
        "showlegend": False,
        "xaxis": {"type": "date", "range": [str(min(every_day) - DAY), str(max(every_day) + DAY)], "nticks": 5},
        "yaxis": {"tickvals": list(range(len(rows))), "ticktext": labels, "range": [len(rows) - 0.4, -0.7]},
    }
    cells = [(one["name"], written(min(days)), written(max(days)), days.total()) for one, days in rows]
    return Chart("Who entered when", traces, shape, Table(["Name", "First named", "Last named", "Articles"], cells))


def dots(place: int, one: Involved, counts: Mapping[date, int], url: str) -> dict[str, Any]:
    days = sorted(counts)
    sizes = [round(min(15, 4 + 3 * counts[day] ** 0.5)) for day in days]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "meta": "accent" if one["type"] == Kind.COMPANY else "muted",
        "x": [day.isoformat() for day in days],
        "y": [place] * len(days),
        "line": {"width": 1},
        "marker": {"size": sizes, "opacity": 1, "line": {"width": 0}},
        "text": [f"{plain(one['name'])}: {counts[day]}" for day in days],
        "customdata": [f"{url}?entity={one['entity']}&coverage={day}" for day in days],
        "hovertemplate": "%{x|%-d %b %Y}<br>%{text}<extra></extra>",
    }


def written(day: date) -> str:
    return dateformat.format(day, "j M Y")


def bars(name: str, colour: str, counts: Mapping[date, int], link: Callable[[date], str]) -> dict[str, Any]:
    return {
        "type": "bar",
        "name": name,
        "meta": colour,
        "x": [day.isoformat() for day in counts],
        "y": list(counts.values()),
        "customdata": [link(day) for day in counts],
        "hovertemplate": f"%{{x|%-d %b %Y}}<br>{name}: %{{y}}<extra></extra>",
    }


def layout(start: date, first: date, last: date) -> dict[str, Any]:
    """A bar is centred on its day's midnight, so the line stands at the noon before."""
    at = f"{start - DAY} 12:00"
    line = {
        "type": "line",
        "x0": at,
        "x1": at,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"dash": "dot", "width": 1.5},
    }
    side = "right" if start - first > last - start else "left"
    note = {"x": at, "y": 1, "yref": "paper", "xanchor": side, "yanchor": "top", "text": "Run-up ends"}
    return {
        "height": HEIGHT,
        "showlegend": True,
        "shapes": [line],
        "annotations": [note | {"showarrow": False}],
        "xaxis": {"type": "date", "range": [str(first - DAY), str(last + DAY)]},
        "yaxis": {"title": {"text": "Articles"}, "tickformat": ",d"},
    }
