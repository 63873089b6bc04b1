"""The words of a text, reduced so that spellings of one word or one amount are equal."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0970-\u0dff])"
WORD = re.compile(
    rf"(?:[A-Z]\.){{2,}}|{_LETTER}+(?:[&'’]{_LETTER}+|\d+)*|\d+(?:,\d{{3}})*(?:\.\d+)?|[{_UNSPACED}]+",
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ENDING = re.compile(r"(?<=...)(?:ings?|ed|ly|(?<![su])s)$")

_FUNCTION_WORDS = """
a about above after again against all also am among an and another any are aren't as at be because been before being
below between both but by can can't could did didn't do does doesn't doing don't during each for from further had has
have having he her here hers him his how however i if in into is isn't it its itself just may me might more most much
must my no nor not now of off on once only or other our out over own per same she should since so some such than that
the their them then there these they this those through to too under until upon very via was wasn't we were what when
where whether which while who whom whose why will with within without won't would yet you your
said say says saying told according mr mrs ms inc corp ltd plc llc co
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def words(text: str) -> Iterator[str]:
    """As written. Scripts without spaces yield overlapping pairs of characters."""
    for word in WORD.findall(text):
        if word >= "\u0e00" and _IS_UNSPACED.match(word):
            yield from (word[start : start + 2] for start in range(len(word) - 1))
        else:
            yield word


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'").replace(".", ""))
    return re.sub("[\u0300-\u036f]", "", letters).removesuffix("'s")


@lru_cache(maxsize=1 << 16)
def term(word: str) -> str:
    """What a word is compared as; empty for a word that says nothing."""
    if word[0].isdecimal():
        return _amount(word)
    word = plain(word)
    if len(word) < 2 or word in FUNCTION_WORDS:
        return ""
    return _stem(word)


def _amount(digits: str) -> str:
    """Three significant digits, since outlets round differently. Four bare digits are a year or a code."""
    if len(digits) == 4 and digits.isdecimal():
        return digits
    return f"{float(digits.replace(',', '')):.3g}"


def _stem(word: str) -> str:
    stem = _ENDING.sub("", word)
    if len(stem) > 3:
        stem = stem.removesuffix("e")
        stem = stem[:-1] if stem[-1] == stem[-2] else stem
    return re.sub("y$", "i", stem)[:7] if stem.isalpha() else stem
