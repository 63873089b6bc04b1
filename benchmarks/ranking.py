"""Scores the default order of a day against its labelled importance, through the installed command.

usage: python -m benchmarks.ranking DATA NAME...

Each name is a day in DATA/stories or in training/labels, and is imported into an empty data folder.
"""

import argparse
import json
import math
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tests.processes import Install
from training import corpora

ROWS = 20
FIELDS = ("id", "title", "text", "published", "source", "url")
ORDER = """
import datetime, json
from newsgroups.archive.models import Article
from newsgroups.stories.listing.days import load_day
day, ids = load_day(datetime.date.fromisoformat("{day}")), dict(Article.objects.values_list("pk", "own_id"))
print(json.dumps([[ids[each.pk] for each in day.by_story[story]] for story in day.ranked()]))
"""


def day_order(install: Install, rows: Sequence[corpora.Row]) -> list[list[str]]:
    """The articles' ids, story by story."""
    code = ORDER.format(day=rows[0]["published"][:10])
    return json.loads(install.run("shell", "--no-imports", "-c", code).stdout)


def ranking_scores(rows: Sequence[corpora.Row], order: Sequence[Sequence[str]]) -> tuple[float, float]:
    """nDCG, and the share of wasted rows. A labelled story that comes a second time counts as nothing."""
    labels = {row["id"]: row["story"] for row in rows}
    grades = {row["story"]: row["importance"] for row in rows if row["story"] is not None}
    listed = (Counter(map(labels.get, ids)).most_common(1)[0][0] for ids in order)
    shown = [story for story in listed if story is not None][:ROWS]
    found = [grades[story] * (story not in shown[:place]) for place, story in enumerate(shown)]
    return gain(found) / gain(sorted(grades.values(), reverse=True)[:ROWS]), found.count(0) / ROWS


def gain(grades: Sequence[int]) -> float:
    return sum((2**grade - 1) / math.log2(place) for place, grade in enumerate(grades, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="+", metavar="NAME")
    args = parser.parse_args()
    print("| Day | nDCG@20 | Wasted rows |\n|---|---|---|")
    for name in args.names:
        rows = corpora.stories(args.data, name)
        with tempfile.TemporaryDirectory() as folder:
            install, path = Install(Path(folder, "home"), NEWSGROUPS_TIME_ZONE="UTC"), Path(folder, "day.jsonl")
            blind = ({field: row[field] for field in FIELDS} for row in sorted(rows, key=lambda row: row["title"]))
            path.write_text("".join(json.dumps(row) + "\n" for row in blind))
            install.run("ingest", path)
            print("| {} | {:.2f} | {:.2f} |".format(name, *ranking_scores(rows, day_order(install, rows))), flush=True)


if __name__ == "__main__":
    main()
