"""Fits newsgroups/grouping/projection.npy and then weights.json.

python -m training.grouping DATA [--cache FOLDER]
"""

import argparse
import json
import os
import pickle
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import django
import numpy as np

from newsgroups.grouping import projection, scorer
from newsgroups.grouping.batches import Batch, Labels
from newsgroups.grouping.profiles import decode, gists
from newsgroups.grouping.trainer import UNSCORED, Corpus, fit, without_outlets
from training import corpora, look_alikes

FEEDS = ["feeds-0317", "feeds-0414", "feeds-0609"]
BUSINESS = ["business-0111", "business-0115", "business-0116", "business-0119"]
OTHERS = ["ecbplus", "giveme5w", "groundnews", "allsides"]
PUBLIC = [*FEEDS, *BUSINESS, *OTHERS]
OWN = corpora.training_sets("feeds", "business")
ANONYMOUS = ["business-0115", "groundnews"]
"""These are learnt from a second time without their outlets, since many files name none."""
OWN_FEEDS = corpora.training_sets("feeds")
IN_WEEKS = [*OWN_FEEDS, "feeds-0317", "feeds-0414"]
"""These are also learnt from amid the days around them, where an article has more rivals, as it has in daily use."""
OTHERS_EMPHASIS, AMID_EMPHASIS, TWINS_EMPHASIS = 2, 3, 0.25
VARIANTS = {"amid": corpora.amid_its_week, "twins": look_alikes.with_twins}
FIELDS = ("id", "title", "text", "published", "source", "url", "story")


@contextmanager
def workspace(cache: Path | None) -> Iterator[Path]:
    """Sets Django up on an empty data folder, and yields a folder for analysed corpora."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DJANGO_SETTINGS_MODULE="newsgroups.site.settings", NEWSGROUPS_HOME=home)
        django.setup()
        from newsgroups.site.schema import prepare_database

        prepare_database()
        (folder := cache or Path(home)).mkdir(parents=True, exist_ok=True)
        yield folder


def rows_of(data: Path, name: str) -> list[corpora.Row]:
    """A public corpus or one of our own days. The name may end in one of the VARIANTS, as in "feeds-0127-amid"."""
    day, _, variant = name.rpartition("-")
    return VARIANTS[variant](data, day) if variant in VARIANTS else corpora.stories(data, name)


def load(data: Path, name: str, folder: Path) -> tuple[Batch, Labels]:
    """Its rows as an import would see them."""
    from newsgroups.stories.scorer_training import labelled_batch

    if not (kept := folder / f"{name}.batch").exists():
        print(f"Reading {name}", file=sys.stderr)
        lines = (json.dumps({field: row.get(field) for field in FIELDS}) + "\n" for row in rows_of(data, name))
        (path := folder / f"{name}.jsonl").write_text("".join(lines))
        kept.write_bytes(pickle.dumps(labelled_batch(path)))
    return pickle.loads(kept.read_bytes())


def training_corpora(data: Path, folder: Path) -> list[tuple[str, Corpus]]:
    """Each with the name of the corpus that it was made from."""

    def corpus(name: str, emphasis: float) -> Corpus:
        return Corpus(*load(data, name, folder), emphasis=emphasis)

    found = {name: corpus(name, OTHERS_EMPHASIS if name in OTHERS else 1) for name in OWN + PUBLIC}
    return [
        *found.items(),
        *((name, without_outlets(found[name])) for name in ANONYMOUS),
        *((name, corpus(f"{name}-amid", AMID_EMPHASIS)) for name in IN_WEEKS),
        *((name, corpus(f"{name}-twins", TWINS_EMPHASIS)) for name in OWN_FEEDS),
    ]


def fit_projection(days: Iterable[tuple[Batch, Labels]]) -> None:
    scored = []
    for batch, stories in days:
        is_used = (stories != UNSCORED) & (batch.originals == np.arange(len(stories)))
        scored.append((gists(decode(batch.profiles))[is_used], stories[is_used]))
    np.save(projection.SHIPPED, projection.fit_directions(scored).astype(np.float16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news/ and stories/")
    parser.add_argument("--cache", type=Path, help="where to keep the analysed corpora for the next run")
    args = parser.parse_args()
    with workspace(args.cache) as folder:
        fit_projection(load(args.data, name, folder) for name in OWN)
        scorer.SHIPPED.write_text(fit([corpus for _, corpus in training_corpora(args.data, folder)]).to_json())


if __name__ == "__main__":
    main()
