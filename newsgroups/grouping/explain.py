"""Why an article is in its story. The web process calls this, so it imports neither SciPy nor a model."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from newsgroups.grouping.profiles import decode, gists
from newsgroups.grouping.terms import term, words

_TELLING_CHARACTERS = 1200
_DATELINE_WORDS = """
monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
october november december jan feb aug sept oct nov dec pm min read today year reuters brief update wire prnewswire
"""
_DATELINE_TERMS = frozenset(map(term, _DATELINE_WORDS.split()))


def nearest_members(profiles: Sequence[bytes], among: int) -> list[tuple[int, float]]:
    """Each member's most similar other among the first so many, and their similarity from 0 to 1."""
    vectors = gists(decode(profiles))
    cosines = vectors @ vectors[:among].T
    np.fill_diagonal(cosines, -2)
    return list(zip(cosines.argmax(axis=1).tolist(), cosines.max(axis=1).clip(0, 1).tolist(), strict=True))


def most_central(profiles: Sequence[bytes], among: Sequence[int]) -> int:
    """Of the positions `among`, the one most like the story as a whole; the first of equals."""
    vectors = gists(decode(profiles))
    # Rounded, since the two members of a pair are equally central but for the arithmetic.
    closeness = (vectors[list(among)] @ vectors.mean(axis=0)).round(4)
    return among[int(closeness.argmax())]


def shared_terms(text_a: str, text_b: str, limit: int = 6) -> list[str]:
    """The most telling words that two texts share, as the first writes them."""
    (weights_a, spellings), (weights_b, _) = _weighted_terms(text_a), _weighted_terms(text_b)
    shared = [text for text in weights_a if text in weights_b]
    shared.sort(key=lambda text: -weights_a[text] * weights_b[text] * _specificity(spellings[text]))
    return [spellings[text] for text in shared[:limit]]


def _weighted_terms(text: str) -> tuple[dict[str, float], dict[str, str]]:
    """News puts what matters first, and repeats it."""
    weights: dict[str, float] = {}
    spellings: dict[str, Counter[str]] = {}
    for position, word in enumerate(words(text[:_TELLING_CHARACTERS])):
        if (found := term(word)) and found not in _DATELINE_TERMS:
            weights[found] = weights.get(found, 0) + 1 / (30 + position)
            spellings.setdefault(found, Counter())[word.removesuffix("'s").removesuffix("’s")] += 1
    return weights, {found: max(seen, key=seen.__getitem__) for found, seen in spellings.items()}


def _specificity(word: str) -> float:
    """With no archive at hand to count in, names, long words and exact amounts stand in for rare words."""
    if word[0].isdecimal():
        return 6 if "." in word or "," in word else 0.5
    return min(len(word), 8) * (2 if word[0].isupper() else 1)
