"""Settings for PostgreSQL's planner, whose defaults suit long reports read from spinning disks."""

from typing import Any


def tune_planner(connection: Any, **_: Any) -> None:
    """Otherwise it compiles a page's query for longer than it runs, and reads a million rows to find a thousand."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off; SET random_page_cost = 1.1")
