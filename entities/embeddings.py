"""Sentence vectors from all-MiniLM-L6-v2."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entities.downloads import embedding_model, embedding_tokenizer

DIMENSIONS = 384


@cache
def _load() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = Tokenizer.from_file(str(embedding_tokenizer())).compile()
    return tokenizer, onnxruntime.InferenceSession(embedding_model(), options)


def embed(texts: Sequence[str], max_tokens: int = 128) -> NDArray[np.float32]:
    from tokenizers import Truncation

    tokenizer, session = _load()
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        ids = np.array(
            [tokenizer.encode(text, padding=None, truncation=Truncation(max_length=max_tokens)).ids], np.int64
        )
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors[row] = session.run(None, feed)[0][0].mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
