"""Scores the default grouping method on corpora that were left out of its training, for docs/measurements.md.

usage: python -m benchmarks.grouping DATA [--keep FOLDER] [--live] [--put-aside]

With --keep, FOLDER gets the weights that each corpus was scored with, as CORPUS.json for NEWSGROUPS_WEIGHTS, and the
analysed articles for the next run.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from newsgroups.grouping.batches import FREE, Batch, Labels
from newsgroups.grouping.default import group, reopened
from newsgroups.grouping.metrics import Scores, score
from newsgroups.grouping.scorer import Scorer, current_scorer
from newsgroups.grouping.trainer import UNSCORED, fit
from training.corpora import PUT_ASIDE
from training.grouping import BUSINESS, FEEDS, IN_WEEKS, OTHERS, load, training_corpora, workspace

ARRIVING_TOGETHER = 10


def live(batch: Batch, scorer: Scorer) -> Labels:
    """In time order, a few articles at a time as polls bring them, with no run in between."""
    order = np.argsort(batch.times, kind="stable")
    stories = np.full(len(order), FREE)
    for start in range(0, len(order), ARRIVING_TOGETHER):
        arrived = order[: start + ARRIVING_TOGETHER]
        so_far = replace(batch, settled=stories).part(arrived)
        settled = np.where(reopened(so_far, scorer=scorer), FREE, so_far.settled)
        stories[arrived] = group(replace(so_far, settled=settled), scorer=scorer)
    return stories


def scores(stories: Labels, found: Labels) -> Scores:
    return score(stories[stories != UNSCORED], found[stories != UNSCORED])


def measure(data: Path, name: str, folder: Path, scorer: Scorer, with_live: bool) -> list[float]:
    batch, stories = load(data, name, folder)
    nightly = scores(stories, group(batch, scorer=scorer))
    arriving = scores(stories, live(batch, scorer)).rand_gain if with_live and name not in OTHERS else np.nan
    amid = np.nan
    if name in (*IN_WEEKS, *PUT_ASIDE):
        week, labels = load(data, f"{name}-amid", folder)
        amid = scores(labels, group(week, scorer=scorer)).rand_gain
    show(name, figures := [nightly.rand_gain, nightly.pair_precision, nightly.pair_recall, arriving, amid])
    return figures


def quality(data: Path, folder: Path, with_live: bool) -> None:
    """Four fits, each without one corpus of every kind."""
    corpora, figures = training_corpora(data, folder), {}
    for number in range(4):
        left_out = [name for kind in (FEEDS, BUSINESS, OTHERS) for name in kind[number : number + 1]]
        scorer = fit([corpus for name, corpus in corpora if name not in left_out])
        for name in left_out:
            (folder / f"{name}.json").write_text(scorer.to_json())
            figures[name] = measure(data, name, folder, scorer, with_live)
    for title, names in (("feeds days", FEEDS), ("business days", BUSINESS), ("other four", OTHERS)):
        show(f"Mean of the {title}", list(map(fmean, zip(*(figures[name] for name in names), strict=True))))


def show(name: str, figures: list[float]) -> None:
    print("|", " | ".join([name, *("" if np.isnan(each) else f"{each:.3f}" for each in figures)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--live", action="store_true", help="also assign the articles as they arrive")
    parser.add_argument("--put-aside", action="store_true", help="score the shipped weights on the days put aside")
    args = parser.parse_args()
    with workspace(args.keep) as folder:
        print("| Corpus | Rand gain | Pair precision | Pair recall | Live | Amid its week |\n|---|---|---|---|---|---|")
        if not args.put_aside:
            quality(args.data, folder, args.live)
        for name in PUT_ASIDE if args.put_aside else ():
            measure(args.data, name, folder, current_scorer(), args.live)


if __name__ == "__main__":
    main()
