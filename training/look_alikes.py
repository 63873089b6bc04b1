"""Invents stories that differ from real ones only in whom they concern, to train the grouping on.

A real day seldom has one company doing the same thing twice, so a scorer that saw only real days would take
"Acme to buy Borex" and "Acme to buy Corvan" for one story.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from training import corpora
from training.corpora import Row

TYPES = ("deal", "contract", "legal", "people", "operations", "product", "financing", "distress")
"""In other news, such as a market report or a company's results, a second name is often only an example."""
MOST_REPORTS = 4
OUTLETS = 40
FIGURE = re.compile(r"(?<![\w.,])(?!20\d\d\b)\d+")

Names = dict[str, list[str]]
"""By type."""


def headline_names(row: Row) -> dict[str, str]:
    """With their types. The main company comes first."""
    subjects = [(*subject["spans"][0], "company") for subject in row["subjects"] if subject["spans"]]
    spans = [*sorted(subjects), *row["names"]]
    return {row["title"][start:end]: kind for start, end, kind in spans if end <= len(row["title"])}


def names_of(rows: list[Row]) -> Names:
    found = defaultdict(list)
    for name, kind in {name: kind for row in rows for name, kind in headline_names(row).items()}.items():
        found[kind].append(name)
    return found


def has_two_parties(row: Row) -> bool:
    return row["type"] in TYPES and bool(row["subjects"]) and len(headline_names(row)) > 1


def look_alikes(reports: list[Row], donors: list[Row], names: Names, chance: random.Random) -> Iterator[Row]:
    """Two further stories of the same main party, if this one has two parties."""
    counts = Counter(each for row in reports for each in headline_names(row).items())
    parties = [each for each, count in counts.most_common(3) if 2 * count > len(reports)]
    if len(parties) < 2:
        return
    kept, (old, kind) = parties[0][0], chance.choice(parties[1:])
    reports = [row for row in reports if old in row["title"] and kept in row["title"]][:MOST_REPORTS]
    # The same words with another second party, and mostly with other figures.
    new, added = chance.choice(names[kind]), chance.randrange(5)
    for row in reports:
        title = FIGURE.sub(lambda figure: str(int(figure[0]) + added), row["title"]).replace(old, new)
        yield invented(row, title, "twin", chance)
    # Another headline of the same type, with this story's main party in place of its own.
    for row in reports[:1]:
        if alike := [donor for donor in donors if donor["type"] == row["type"]]:
            donor = chance.choice(alike)
            yield invented(row, donor["title"].replace(next(iter(headline_names(donor))), kept), "cousin", chance)


def invented(row: Row, title: str, suffix: str, chance: random.Random) -> Row:
    """A few hours from `row`, and from its outlet or another."""
    published = datetime.fromisoformat(row["published"]) + timedelta(hours=chance.gauss(0, 2))
    source = row["source"] if chance.random() < 0.2 else f"Outlet {chance.randrange(OUTLETS)}"
    keys = {key: f"{row[key]}-{suffix}" for key in ("id", "story")}
    return keys | {"title": title, "text": "", "published": published.isoformat(), "source": source}


def with_twins(data: Path, name: str) -> list[Row]:
    """One of our days. Only the stories that got look-alikes keep their labels, and they are cut to their headlines."""
    rows, chance, stories = corpora.labelled(data, name), random.Random(name), defaultdict(list)
    donors = [row for each in corpora.training_sets("extra", "written") for row in corpora.labelled(data, each)]
    donors = list(filter(has_two_parties, donors))
    names = names_of(donors)
    for row in rows:
        stories[row["story"]].append(row)
    made = {
        story: list(look_alikes(reports, donors, names, chance))
        for story, reports in stories.items()
        if story is not None and any(map(has_two_parties, reports))
    }
    originals = [row | ({"text": ""} if made.get(row["story"]) else {"story": None}) for row in rows]
    return originals + [row for some in made.values() for row in some]
