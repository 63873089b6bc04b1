"""Fits newsgroups/stories/listing/link_weights.json to the model-labelled pairs in labels/thread-links.jsonl.gz.

python -m training.threads DATA

A pair `continues` if both articles are about one specific matter, such as a bid, a lawsuit, a collapse or a war, or
are successive reports on one market. Two pieces of news, opinions or filings that only share a company do not.
"""

import argparse
import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np

from newsgroups.archive.analysis import analyse
from newsgroups.base.chunks import chunks
from newsgroups.grouping.network import Examples, Network, Schedule
from newsgroups.grouping.profiles import decode, gists
from newsgroups.stories.listing import link_model
from training import corpora

SCHEDULE = Schedule(epochs=120, rate=0.004, decay=1.0)


def pair_features(pairs: Sequence[corpora.Row], news: dict[str, corpora.Row]) -> list[link_model.Features]:
    ids = sorted({pair[side] for pair in pairs for side in ("id", "earlier")})
    texts = [(news[each]["title"], news[each]["text"]) for each in ids]
    analyses = [each for some in chunks(texts, 256) for each in analyse(some)]
    outlines = {
        pk: link_model.outline(each.reading, decode([each.profile])[0]) for pk, each in zip(ids, analyses, strict=True)
    }
    vectors = dict(zip(ids, gists(decode([each.profile for each in analyses])), strict=True))
    times = {pk: datetime.fromisoformat(news[pk]["published"]) for pk in ids}
    return [
        link_model.features(outlines[a], outlines[b], float(vectors[a] @ vectors[b]), times[a] - times[b])
        for a, b in ((pair["id"], pair["earlier"]) for pair in pairs)
    ]


def fit(features: Sequence[link_model.Features], labels: Sequence[bool]) -> Network:
    targets = np.array(labels, np.float32)
    return Network.fitted([Examples(link_model.as_columns(features), targets, np.ones_like(targets))], SCHEDULE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news/")
    pairs = corpora.read(corpora.LABELS / "thread-links.jsonl.gz")
    examples = list(zip(pairs, pair_features(pairs, corpora.news(parser.parse_args().data)), strict=True))
    training = [(found, pair["continues"]) for pair, found in examples if not pair["put_aside"]]
    fitted = fit([found for found, _ in training], [label for _, label in training])
    link_model.WEIGHTS.write_text(json.dumps(fitted.as_data(), separators=(",", ":")) + "\n")
    linked = [
        pair["continues"]
        for pair, found in examples
        if pair["put_aside"] and link_model.probabilities([found])[0] >= link_model.THRESHOLD
    ]
    print(f"Of the pairs that were put aside, {len(linked)} are linked, {sum(linked)} of them rightly.")


if __name__ == "__main__":
    main()
