"""Finds spaCy's entities in passages of text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from entities.downloads import spacy_model


@cache
def load_pipeline(*components: str) -> Any:
    """Stock spaCy with only the named components, or all of them."""
    import spacy

    return spacy.load(spacy_model(), enable=components) if components else spacy.load(spacy_model())


def find_spans(passages: Sequence[str]) -> list[list[tuple[int, int, str]]]:
    nlp = load_pipeline("ner")
    with nlp.memory_zone():
        return [[(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in nlp.pipe(passages, batch_size=64)]
