"""Fits newsgroups/stories/importance/weights.json on the labelled days, grouped as an import would group them.

python -m training.importance DATA
"""

import argparse
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import django
import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from entities.directory import open_directory
from entities.readings import Reading
from entities.salience.companies import salient_companies
from newsgroups.grouping.batches import Batch
from newsgroups.grouping.default import group
from newsgroups.grouping.profiles import decode, gists
from newsgroups.intake.records import Record
from newsgroups.stories.importance.features import SOURCE, Features, report_features
from newsgroups.stories.importance.look_alikes import COMPARED, Candidate, pair_features
from newsgroups.stories.importance.model import WEIGHTS, Model, coverage_features
from newsgroups.stories.importance.sources import OPENING, Text, original_sources
from training import corpora

OTHER_DAYS = ("feeds-0317", "business-0116")
"""In DATA/stories. Its other days are left for measuring."""
NOISE = 0.3
"""The tagger learnt from these days, so it grades them too surely. Its grade is blurred by this standard deviation."""
LEAST_REPORTS = 25
"""Of a source, for it to have a weight."""
SOURCE_SCALE, DAY_SCALE = 0.5, 3
"""A feature that is scaled down is held closer to zero, and one that is scaled up is left freer."""
ROUNDS = 2


class Story(NamedTuple):
    label: Any
    """The labelled story that most of its articles are in."""
    grade: int
    reports: list[Features]
    sources: list[int]
    gists: Any
    type: str
    company: int


def read_day(rows: list[corpora.Row]) -> list[Story]:
    from newsgroups.base.progress import no_progress
    from newsgroups.stories.evaluation.batches import analysed

    rows = sorted(rows, key=lambda row: row["published"])
    return list(stories(rows, *analysed(list(map(record_of, rows)), no_progress)))


def record_of(row: corpora.Row) -> Record:
    return Record(row["title"], row["text"], row["url"], row["source"], datetime.fromisoformat(row["published"]))


def stories(rows: Sequence[corpora.Row], batch: Batch, readings: Sequence[Reading]) -> Iterator[Story]:
    """Each argument has an item for each article, in time order."""
    members, directory, numbers = defaultdict(list), open_directory(), {"": 0}
    groups, originals, profiles = group(batch), batch.originals, decode(batch.profiles)
    for at, reading in enumerate(readings):
        if not reading.is_round_up and rows[at]["story"] is not None:
            members[groups[at]].append(at)
    for articles in members.values():
        label, grade = Counter((rows[at]["story"], rows[at]["importance"]) for at in articles).most_common(1)[0][0]
        reports = [at for at in articles if originals[at] == at or originals[at] not in articles]
        texts = [text_of(rows[at], profiles[at]) for at in reports]
        facts, companies = [readings[at].facts for at in reports], [main_company(readings[at]) for at in reports]
        sizes = [getattr(directory.get(company), "size", 0) if company else None for company in companies]
        yield Story(
            label,
            grade,
            list(map(report_features, texts, facts, sizes)),
            [source for source in original_sources(texts) if source is not None],
            gists(profiles[reports]),
            Counter(each.type if each else "" for each in facts).most_common(1)[0][0],
            numbers.setdefault(Counter(companies).most_common(1)[0][0], len(numbers)),
        )


def text_of(row: corpora.Row, profile: Any) -> Text:
    from newsgroups.intake.storing.arrivals import arrival

    phrases, (_, publisher) = frozenset(profile["phrases"].tolist()) - {0}, arrival(record_of(row)).outlet
    return Text(publisher, row["title"], row["text"][:OPENING], phrases, int(profile["length"]))


def main_company(reading: Reading) -> str:
    names = (reading.names[at] for at in salient_companies([(name, name.type) for name in reading.names]))
    return next((name.company or name.name for name in names), "")


def fit(days: Sequence[Sequence[Story]]) -> Model:
    model = fit_grades(days)
    return model._replace(pair=fit_pairs(days, model))


def fit_grades(days: Sequence[Sequence[Story]]) -> Model:
    """Which report of a story is the best depends on the weights, so the two are found in turn.

    A main story is one of its own day's twenty, however busy the day. So each day has biases of its own while fitting.
    """
    known, on_day = [story for day in days for story in day], np.repeat(np.eye(len(days)), list(map(len, days)), axis=0)
    counts = Counter(name for story in known for report in story.reports for name in report)
    names = [name for name, count in counts.items() if count >= LEAST_REPORTS]
    scales = np.array([SOURCE_SCALE if name.startswith(SOURCE) else 1 for name in names])
    reports = [np.array([[each.get(name, 0) for name in names] for each in story.reports]) * scales for story in known]
    breadth, text = np.array([coverage_features(story.sources) for story in known]), names.index("text")
    grades = np.array([story.grade for story in known])
    noise = np.random.default_rng(0).normal(0, NOISE, len(known)) * (grades > 0)
    # Each story is asked two questions, and the last columns say which, on what day: is it real news, and a main story?
    questions = [DAY_SCALE * np.kron(which, on_day) for which in np.eye(2)]
    weights = is_text = np.eye(len(names))[text]
    for _ in range(ROUNDS):
        pooled = np.array([(its[(its @ weights).argmax()] + its.mean(axis=0)) / 2 for its in reports])
        copies = [np.c_[pooled + sign * np.outer(noise, is_text), breadth] for sign in (1, -1)]
        asked = csr_array(np.vstack([np.c_[copy, question] for copy in copies for question in questions]))
        fitted = LogisticRegression(C=0.5, max_iter=1000).fit(asked, np.tile(np.r_[grades > 0, grades > 1], 2))
        weights, (wide, originals), biases = np.split(fitted.coef_[0], [len(names), len(names) + 2])
    real, main = fitted.intercept_[0] + DAY_SCALE * biases.reshape(2, -1).mean(axis=1)
    story = rounded(["bias", "breadth", "originals", "main"], [real, wide, originals, main - real])
    return Model(rounded(names, weights * scales), story, {})


def candidates(day: Sequence[Story], model: Model) -> list[tuple[Candidate, Any]]:
    """The day's best stories, with their labels."""
    found = []
    for story in day:
        scores = list(map(model.report_score, story.reports))
        score = model.story_score(scores, story.sources)
        found.append((Candidate(score, story.type, story.company, story.gists[np.argmax(scores)]), story.label))
    return sorted(found, key=lambda pair: -pair[0].score)[:COMPARED]


def fit_pairs(days: Sequence[Sequence[Story]], model: Model) -> dict[str, float]:
    rows, answers = [], []
    for day in days:
        best, labels = zip(*candidates(day, model), strict=True)
        features, pairs = pair_features(best), np.triu_indices(len(best), 1)
        rows.append(np.stack([values[pairs] for values in features.values()], axis=1))
        answers.append(np.equal(*(np.array(labels)[side] for side in pairs)))
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(np.vstack(rows), np.concatenate(answers))
    return rounded(list(features), fitted.coef_[0])


def rounded(names: Sequence[str], weights: Any) -> dict[str, float]:
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def save(model: Model) -> None:
    WEIGHTS.write_text(json.dumps(model._asdict(), indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news/ and stories/")
    data = parser.parse_args().data
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "newsgroups.site.settings")
    django.setup()
    days = [corpora.stories(data, name) for name in (*corpora.training_sets("feeds", "business"), *OTHER_DAYS)]
    save(fit(list(map(read_day, days))))


if __name__ == "__main__":
    main()
