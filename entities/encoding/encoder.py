"""Runs a sentence encoder, which is loaded on first use, on one thread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from entities.encoding.downloads import ENGLISH, GRAPH, TOKENIZER, EncoderModel, encoder_folder
from entities.encoding.word_pieces import SentencePiece, WordPiece
from newsgroups.base.errors import Problem

Vectors = NDArray[np.float32]

DIMENSIONS = 384
POSITIONS = 512
PIECES_AT_ONCE = 256
"""Enough to be worth reading the weights for, and few enough to stay in the processor's cache."""
CHARACTERS_PER_TOKEN = 50  # Ten times the usual. The tokenizer would otherwise read all of a text before cutting it.


def embed(texts: Sequence[str], max_tokens: int = 128, model: EncoderModel = ENGLISH) -> Vectors:
    """A unit vector for the first `max_tokens` word pieces (at most 512) of each text. Time is linear in those."""
    encoder = load_encoder(model)
    vectors, most = np.empty((len(texts), DIMENSIONS), np.float32), min(max_tokens, POSITIONS) - 2
    pieces = [encoder.tokenizer.pieces(text[: most * CHARACTERS_PER_TOKEN])[:most] for text in texts]
    for row, last, _ in encoder.encode(pieces):
        vectors[row] = last.mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def load_encoder(model: EncoderModel) -> "Encoder":
    return Encoder(model)


class Encoder:
    def __init__(self, model: EncoderModel) -> None:
        import onnxruntime

        folder, options = encoder_folder(model), onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
        # The graph is written as it should run. The optimiser would fuse its layer norms into a slower operator.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        try:
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
            self.tokenizer = (WordPiece if model.tokenizer == TOKENIZER else SentencePiece)(folder / model.tokenizer)
        except Exception as error:  # ONNX Runtime's errors share no narrower base class.
            raise Problem(
                f"The embedding model in {folder} could not be loaded. Delete that folder to download it again."
            ) from error

    def encode(self, texts: Sequence[Sequence[int]]) -> Iterator[tuple[int, Vectors, Vectors]]:
        """Takes each text's word pieces. Yields, in any order, its position and its vectors from the last layer and
        from the middle one. The last is mostly about the text's topic, and the middle still about each word's part.

        There is a vector for an opening mark, one for each word piece, and one for a closing mark.
        """
        for batch in equal_lengths([len(pieces) + 2 for pieces in texts], PIECES_AT_ONCE):
            pieces = np.array([[self.tokenizer.first, *texts[at], self.tokenizer.last] for at in batch], np.int64)
            inputs = {"pieces": pieces, "positions": np.arange(pieces.shape[1], dtype=np.int64)}
            yield from zip(batch, *self._session.run(None, inputs), strict=True)


def equal_lengths(lengths: Sequence[int], total: int) -> Iterator[list[int]]:
    """Positions, in batches of one length each. A batch's lengths add up to little more than `total`."""
    by_length = defaultdict(list)
    for position, length in enumerate(lengths):
        by_length[length].append(position)
    for length, positions in by_length.items():
        size = total // length + 1
        yield from (positions[start : start + size] for start in range(0, len(positions), size))
