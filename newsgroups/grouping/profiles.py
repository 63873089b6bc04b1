"""An article as grouping sees it: one record of fixed size, which depends on that article alone.

This module reads records, and imports no model. `profiler` makes them.
"""

import zlib
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entities.facts.labels import NewsType

FORMAT = 3
DIMENSIONS, TERMS, PHRASES = 384, 208, 48
SUBJECTS, OTHERS, AMOUNTS = 3, 4, 4
KEY_BITS = 20
RECORD = np.dtype(
    [
        # What the headline and the opening say, and what the headline says without its companies' names.
        ("gist", "i1", DIMENSIONS),
        ("action", "i1", DIMENSIONS),
        # Sorted and padded with zeros. From the top: the key, then three bits each of role, focus, count and rarity.
        ("terms", "<u4", TERMS),
        # Where each term first appears: 0 in the headline, else the count of the body's terms so far.
        ("positions", "u1", TERMS),
        # The smallest hashes of all runs of three terms: an even sample of the wording.
        ("phrases", "<u4", PHRASES),
        # Hashes, padded with zeros: of the companies that it is about, the main one first; of the other people and
        # bodies in its headline, such as a broker; and of its first sums and counts.
        ("subjects", "<u4", SUBJECTS),
        ("others", "<u4", OTHERS),
        ("amounts", "<u4", AMOUNTS),
        ("length", "<u2"),
        # From 0 to 255.
        ("types", "u1", len(NewsType)),
        ("teaser", "u1"),
        # For its main company: -1, 0 or 1.
        ("tone", "i1"),
        ("is_english", "?"),
        ("is_round_up", "?"),
        # A number for its language if the multilingual encoder read it, else 0.
        ("language", "u1"),
        ("genre", "<u2"),
    ],
    align=True,
)
BLANK = bytes(RECORD.itemsize)
ROLE, FOCUS, COUNT, RARITY = 9, 6, 3, 0

Records = NDArray[Any]
Packed = NDArray[np.integer[Any]]
Vectors = NDArray[np.float32]


class Role(IntEnum):
    WORD = 0
    NUMBER = 1
    OTHER_NAME = 2
    PLACE = 3
    PERSON = 4
    ORGANISATION = 5
    COMPANY = 6
    WEEKDAY = 7


def decode(profiles: Sequence[bytes]) -> Records:
    """A profile of an earlier release's layout reads as a blank one, until its article has been analysed again."""
    return np.frombuffer(b"".join(each if len(each) == len(BLANK) else BLANK for each in profiles), RECORD)


def unit(vectors: NDArray[Any]) -> Vectors:
    floats = vectors.astype(np.float32)
    floats /= np.maximum(np.sqrt(np.einsum("ij,ij->i", floats, floats)), 1e-9)[:, None]
    return floats


def dot(ours: Vectors, theirs: Vectors) -> Vectors:
    return np.einsum("...d,...d->...", ours, theirs)


def gists(records: Records) -> Vectors:
    """One unit vector for each article, by which its neighbours are found."""
    return unit(records["gist"])


def keys(packed: Packed) -> Packed:
    return packed >> (32 - KEY_BITS)


def field(packed: Packed, shift: int) -> Packed:
    return (packed >> shift) & 7


def key_of(text: str) -> int:
    """Never zero, which is padding."""
    return zlib.crc32(text.encode(errors="replace")) % (2**KEY_BITS - 1) + 1
