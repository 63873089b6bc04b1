"""Which words are ordinary English, and which are known proper names (SCOWL; see data/README.md)."""

import gzip
from functools import cache
from importlib.resources import files


def wordset(words: str) -> frozenset[str]:
    """Words parted by spaces; an underscore joins those of a phrase."""
    return frozenset(word.replace("_", " ") for word in words.split())


FUNCTION_WORDS = wordset(
    "a an the and or but nor of in on at to for from by with without as into onto over under after before about "
    "against amid among between during through up down out off than that this these those is are was were be been "
    "has have had will would can could should not no it its he she his her they their we our you your i my if when "
    "while why how what where which who so yet also both all some any each more most says said say via per vs since "
    "until despite however meanwhile although though because like unlike here there now then do does did"
)
CALENDAR = wordset(
    "january february march april may june july august september october november december jan feb mar apr jun jul "
    "aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"
)


@cache
def _words() -> frozenset[str]:
    return frozenset(gzip.decompress(files("entities").joinpath("data/words.txt.gz").read_bytes()).decode().split())


def is_ordinary(word: str) -> bool:
    """True of "Apple" and "low-cost", whatever their case, but not of "Goldman"."""
    words, lower = _words(), word.lower()
    return lower in words or ("-" in lower and all(part in words or part.isdigit() for part in lower.split("-")))


def is_proper(word: str) -> bool:
    """True of well-known names, which may be ordinary words too: "Boeing", "Bill"."""
    return word.capitalize() in _words()
