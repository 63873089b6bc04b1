"""Fits newsgroups/grouping/projection_languages.npy, and then weights_languages.json from the English weights.

python -m training.grouping_languages DATA [--cache FOLDER]
"""

import argparse
import json
import pickle
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from entities.encoding.downloads import MULTILINGUAL, encoder_folder
from newsgroups.archive.analysis import analyse
from newsgroups.grouping import default, projection, scorer
from newsgroups.grouping.batches import Batch, Labels, Rules
from newsgroups.grouping.candidates import Candidates, grouped
from newsgroups.grouping.fact_features import DAY
from newsgroups.grouping.language_features import UNKNOWN_WORD
from newsgroups.grouping.network import Examples, Network, Schedule, joined
from newsgroups.grouping.profiles import KEY_BITS, RARITY, ROLE, Records, Role, decode, field, gists, keys
from newsgroups.grouping.rules import Partition
from newsgroups.grouping.scorer import Scorer
from newsgroups.grouping.trainer import UNSCORED, Corpus
from training import corpora
from training.grouping import load, rows_of, workspace

WORLD = corpora.training_sets("world")
BUSINESS = ["feeds-0225-twins", "feeds-0127", "feeds-0218", "business-0129", "business-0109"]
"""There are no labelled days of foreign business news, so these English ones stand in for them."""
UNLABELLED = [f"2023-04-{day}" for day in (24, 25, 27, 28, 29, 30)] + [f"2023-05-0{day}" for day in (1, 2, 4, 5, 6, 7)]
"""Without the day that is measured, and those next to it."""
STAND_INS = ("sw", "tl", "yo")
"""Languages for which reading has no rules of its own."""
FOR_ARTICLES, FOR_STORIES = Schedule(epochs=6, rate=0.003, decay=1.0), Schedule(epochs=10, rate=0.002, decay=2.0)
BUSINESS_WEIGHT, SPARSE_WEIGHT = 0.5, 0.25
DAYS_LATE = 1.5
CAUTION = 0.4
"""Taken from all log-odds. In cross-validation it costs no Rand gain, and there are fewer wrong joins."""
LOOSER = -0.2

Day = tuple[Batch, Labels]


def as_if_foreign(data: Path, name: str, folder: Path) -> Day:
    """Three articles in five are read by the multilingual models, and lose half their words in translation."""
    if not (kept := folder / f"{name}-foreign.batch").exists():
        (batch, stories), rows = load(data, name, folder), rows_of(data, name)
        chosen = [at for at in range(len(rows)) if at % 5 < len(STAND_INS)]
        analyses = analyse([(rows[at]["title"], rows[at]["text"], STAND_INS[at % 5]) for at in chosen])
        profiles = {at: mistranslated(each.profile) for at, each in zip(chosen, analyses, strict=True)}
        batch = replace(batch, profiles=[profiles.get(at, own) for at, own in enumerate(batch.profiles)])
        kept.write_bytes(pickle.dumps((batch, stories)))
    return pickle.loads(kept.read_bytes())


def unlabelled_day(data: Path, date: str, folder: Path) -> Batch:
    from newsgroups.stories.scorer_training import labelled_batch

    if not (kept := folder / f"{date}.batch").exists():
        rows = [row for row in corpora.read(data / "news" / "world-2023.jsonl.gz") if row["published"].startswith(date)]
        (path := folder / f"{date}.jsonl").write_text("".join(json.dumps(row | {"story": 1}) + "\n" for row in rows))
        kept.write_bytes(pickle.dumps(labelled_batch(path)[0]))
    return pickle.loads(kept.read_bytes())


def mistranslated(profile: bytes) -> bytes:
    records = decode([profile]).copy()
    terms, language = records["terms"][0], np.uint32(records["language"][0])
    is_lost = (terms > 0) & (field(terms, ROLE) == Role.WORD) & (keys(terms) % (language + 251) % 2 == 0)
    return with_other_keys(records, is_lost)


def untranslated(profile: bytes, language: int) -> bytes:
    """As in a language of which the glossary makes little: only its numbers and a few words are left to compare."""
    records = decode([profile]).copy()
    terms = records["terms"][0]
    is_lost = (terms > 0) & (field(terms, ROLE) != Role.NUMBER) & (keys(terms) % (language + 251) % 6 > 0)
    terms |= is_lost * np.uint32(UNKNOWN_WORD << RARITY)
    records["language"] = language
    return with_other_keys(records, is_lost)


def with_other_keys(records: Records, is_lost: NDArray[np.bool_]) -> bytes:
    terms = records["terms"][0] ^ is_lost * (np.uint32(records["language"][0]) << np.uint32(32 - KEY_BITS))
    order = np.argsort(terms - np.uint32(1))  # The padding stays last.
    records["terms"][0], records["positions"][0] = terms[order], records["positions"][0][order]
    records["phrases"] = 0
    return records.tobytes()


def in_many_languages(day: Day) -> Day:
    """Every third article is in one of twenty languages that are hardly translated."""
    batch, stories = day
    profiles = [each if at % 3 else untranslated(each, 1 + at % 20) for at, each in enumerate(batch.profiles)]
    return replace(batch, profiles=profiles), stories


def bare(day: Day) -> Day:
    """As a file without dates and outlets."""
    batch, stories = day
    return replace(batch, times=batch.times * np.nan, publishers=np.full_like(batch.publishers, -1)), stories


def sparse(day: Day, number: int) -> Day:
    """As an archive with a few slow feeds might have it: one story in three, few lone articles, and many late."""
    (batch, stories), random = day, np.random.default_rng(number)
    sizes = np.bincount(stories + 1)[stories + 1]
    is_chosen = (stories != UNSCORED) & (stories % 3 == number)
    kept = np.flatnonzero(is_chosen & (random.random(len(stories)) < np.where(sizes > 2, 0.9, 0.2)))
    part = batch.part(kept)
    return replace(part, times=part.times + random.exponential(DAYS_LATE * DAY, len(kept))), stories[kept]


def second_pass(day: Day, weight: float = 1.0) -> Corpus:
    """With the English articles already in the groups that the English scorer makes."""
    batch, stories = day
    english, weights, partition = Candidates(batch), scorer.read_scorer(scorer.SHIPPED), Partition(batch)
    default.group_candidates(partition, english, weights)
    groups = [each.tolist() for each in grouped(np.arange(len(stories)), partition.labels())]
    return Corpus(replace(batch, rules=Rules(together=groups)), stories, across_languages=True, emphasis=weight)


def adapted(network: Network, sets: Sequence[Examples], schedule: Schedule) -> Network:
    """The features that the English network lacks start with no weight."""
    features = joined(sets).features
    names = [name for name in features if name not in network.names]
    values, zeros = np.array([features[name] for name in names], np.float32), [-1] * len(names)
    wider = Network(
        (*network.names, *names),
        np.append(network.mean, values.mean(axis=1)),
        np.append(network.spread, values.std(axis=1) + 0.05),
        np.insert(network.inner, zeros, 0, axis=0),
        np.insert(network.outer, zeros, 0),
    )
    fitted = wider.adapted(sets, schedule)
    fitted.outer[-1] -= CAUTION
    return fitted


def fit(days: Sequence[Corpus]) -> Scorer:
    start = scorer.read_scorer(scorer.SHIPPED)
    articles = adapted(start.articles, [each for day in days for each in day.article_examples], FOR_ARTICLES)
    groups = [each for day in days for each in day.story_examples(articles) if each.weights.any()]
    return Scorer(articles, adapted(start.stories, groups, FOR_STORIES))


def fit_projection(batches: Sequence[Batch]) -> None:
    """On the stories that the English weights and projection find in unlabelled days, which are many."""
    shutil.copy(projection.SHIPPED, projection.FOR_LANGUAGES)
    weights, found = scorer.read_scorer(scorer.SHIPPED), []
    for batch in batches:
        partition, is_original = Partition(batch), batch.originals == np.arange(len(batch.originals))
        for across_languages in (False, True):
            default.group_candidates(partition, Candidates(batch, across_languages), weights, LOOSER)
        found.append((gists(decode(batch.profiles))[is_original], partition.labels()[is_original]))
    np.save(projection.FOR_LANGUAGES, projection.fit_directions(found).astype(np.float16))
    projection.read_directions.cache_clear()


def training_days(data: Path, folder: Path) -> list[Corpus]:
    world, business = (
        [load(data, name, folder) for name in WORLD],
        [as_if_foreign(data, name, folder) for name in BUSINESS],
    )
    lesser = [*business, bare(world[0]), bare(business[-1])]
    slow = [in_many_languages(sparse(day, number)) for day in world for number in range(3)]
    weighted = [(world, 1.0), (lesser, BUSINESS_WEIGHT), (slow, SPARSE_WEIGHT)]
    return [second_pass(day, weight) for days, weight in weighted for day in days]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news/ and stories/")
    parser.add_argument("--cache", type=Path, help="where to keep the analysed corpora for the next run")
    args = parser.parse_args()
    encoder_folder(MULTILINGUAL)
    with workspace(args.cache) as folder:
        fit_projection([unlabelled_day(args.data, date, folder) for date in UNLABELLED])
        scorer.FOR_LANGUAGES.write_text(fit(training_days(args.data, folder)).to_json())


if __name__ == "__main__":
    main()
