"""A small network that reads the encoder's vectors of an opening, and says who did what.

For each word it scores whether a name begins there, the name's type, whether the text is about it, the tone, and its
part in a deal. For the text it scores the type of news, the sector and more. training/tagger.py defines and trains it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from entities.directory import Directory
from entities.encoding.encoder import Vectors
from entities.encoding.opening import Opening
from entities.facts.labels import DealStatus, NewsType, Sector, Tone
from entities.ner.mentions import Labelled, Mention
from entities.ner.word_features import word_features
from entities.readings import Kind

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = "data/tagger.onnx"
OUTSIDE, BEGINS, INSIDE = range(3)
BUYER, TARGET = 1, 2
KINDS = {
    Kind.COMPANY: "ORG",
    Kind.ORGANISATION: "ORG",
    Kind.PERSON: "PERSON",
    Kind.PLACE: "GPE",
    Kind.PRODUCT: "PRODUCT",
    Kind.OTHER: "MISC",
}
"""The types that it tells apart, and spaCy's label for each."""
WORD_OUTPUTS = {"boundary": 3, "kind": len(KINDS), "subject": 2, "tone": len(Tone), "party": 3, "price": 2}
TEXT_OUTPUTS = {
    "type": len(NewsType),
    "sector": len(Sector) + 1,  # The last is "none".
    "importance": 3,
    "status": len(DealStatus),
    "teaser": 2,
    "round_up": 2,
}
"""The number of classes of each output, in the network's order."""

Place = tuple[int, int, int]
"""A sentence, and offsets in it."""


class Tags:
    """The probabilities that the tagger gives one opening."""

    def __init__(self, opening: Opening, word_scores: Vectors, text_scores: Vectors) -> None:
        self.opening = opening
        self.words, self.text = _probabilities(word_scores, WORD_OUTPUTS), _probabilities(text_scores, TEXT_OUTPUTS)

    def rows(self, place: Place) -> list[int]:
        """The words that lie in a place. None do if it is beyond the opening."""
        sentence, start, end = place
        if sentence > self.opening.whole_sentences:
            return []
        return [
            n for n, word in enumerate(self.opening.words) if word.sentence == sentence and start <= word.start < end
        ]

    def rows_of(self, mentions: Iterable[Mention]) -> list[int]:
        return [row for mention in mentions for row in self.rows((mention.sentence, mention.start, mention.end))]

    def best(self, output: str, mentions: Iterable[Mention]) -> Vectors:
        """Each class's highest probability among the mentions, or 0 if none is in the opening."""
        means = [self.mean(output, rows) for mention in mentions if (rows := self.rows_of([mention]))]
        return np.max(means, axis=0) if means else np.zeros(WORD_OUTPUTS[output], np.float32)

    def mean(self, output: str, rows: Sequence[int]) -> Vectors:
        return self.words[output][rows].mean(axis=0)

    def names(self, sentence: int) -> list[Labelled]:
        words, labels = self.opening.words, list(KINDS.values())
        return [
            (words[rows[0]].start, words[rows[-1]].end, labels[self.mean("kind", rows).argmax()])
            for rows in self._runs(sentence)
            if any(words[row].text.isalnum() for row in rows)
        ]

    def _runs(self, sentence: int) -> Iterator[list[int]]:
        run: list[int] = []
        for row, (word, scores) in enumerate(zip(self.opening.words, self.words["boundary"].tolist(), strict=True)):
            is_name = word.sentence == sentence and word.start < word.end and scores[OUTSIDE] < 0.5
            if run and (not is_name or scores[BEGINS] > scores[INSIDE]):
                yield run
                run = []
            if is_name and (run or word.text.isalnum()):
                run.append(row)
        if run:
            yield run


def tag(opening: Opening, sentences: Sequence[str], directory: Directory) -> Tags:
    """The opening must have a word."""
    return run_tagger(WEIGHTS, opening, opening.first_pieces, word_features(opening.words, sentences, directory))


def run_tagger(weights: str, opening: Opening, pieces: list[int], features: NDArray[np.int64]) -> Tags:
    inputs = {"vectors": opening.vectors[None], "pieces": np.array([pieces], np.int64), "features": features[None]}
    word_scores, text_scores = _session(weights).run(None, inputs)
    return Tags(opening, word_scores[0], text_scores[0])


def _probabilities(scores: Vectors, outputs: dict[str, int]) -> dict[str, Vectors]:
    """A softmax over each output's classes. All are done at once, since a call costs more than its arithmetic."""
    sizes = list(outputs.values())
    starts = [0, *accumulate(sizes[:-1])]
    powers = np.exp(scores - np.maximum.reduceat(scores, starts, axis=-1).repeat(sizes, axis=-1))
    shares = np.divide(powers, np.add.reduceat(powers, starts, axis=-1).repeat(sizes, axis=-1))
    return {name: shares[..., start : start + size] for name, start, size in zip(outputs, starts, sizes, strict=True)}


@cache
def _session(weights: str) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = files("entities").joinpath(weights).read_bytes()
    return onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
