"""Digests: diaries and round-ups of unrelated stories. One joins no story, so doubt counts against it."""

import re
from collections.abc import Sequence

ANNOUNCED = re.compile(
    r"\b(?:press digest|news digest|(?:morning|evening|daily|weekend) (?:news )?(?:briefing|brief|call|digest)|"
    r"deals of the day|factors to watch|stocks to watch|news (?:summary|roundup|round-up|in brief|highlights)|"
    r"stocks making the biggest moves|(?:things|stories) (?:you need )?to know (?:today|before the|for \w+day|this morning)|"
    r"(?:top|most important) stories|what the papers say)\b|^diary ?[-:]",
    re.IGNORECASE,
)
FEWEST_SEGMENTS = 4
LONGEST_SEGMENT = 0.45


def is_digest(headline: str, paragraphs: Sequence[set[int]], companies: set[int], in_headline: set[int]) -> bool:
    """`paragraphs` hold the people and organisations named in each, by number."""
    if ANNOUNCED.search(headline):
        return True
    named = [names for names in paragraphs if names]
    parts = segments(named)
    return False


def segments(paragraphs: Sequence[set[int]]) -> list[range]:
    """The finest split into contiguous runs of paragraphs that share no name."""
    last = {name: index for index, names in enumerate(paragraphs) for name in names}
    runs, start, reach = [], 0, 0
    for index, names in enumerate(paragraphs):
        reach = max(reach, index, *(last[name] for name in names))
        if reach == index:
            runs.append(range(start, index + 1))
            start = index + 1
    return runs
