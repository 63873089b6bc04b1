"""The figures in a sentence, and whether two of them agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from entities.facts.amounts import Unit, find_amounts, notation_of
from entities.readings import Span
from entities.text.language import ENGLISH
from entities.text.lexicon import CALENDAR, FUNCTION_WORDS
from entities.text.words import fold, stem, topic_words

NUMBER_WORDS = [
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
    *("fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
]
SCALES = {"million": 1e6, "mln": 1e6, "billion": 1e9, "bln": 1e9}
COUNT = re.compile(
    rf"(?<![\w.,:/$-])(?P<number>\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,15}}(?:\.\d{{1,6}})?|{'|'.join(NUMBER_WORDS)})"
    rf"(?: (?P<scale>{'|'.join(SCALES)}))?(?= (?:(?:new|more|other) )?(?P<noun>[a-z]{{2,}})\b)",
    re.IGNORECASE,
)
PERIODS = re.compile(r"(?:minute|hour|day|week|month|quarter|year|decade)s?", re.IGNORECASE)
YEAR = re.compile(r"(?:19|20)\d\d")
NOUN = re.compile(r" (?:d[ei] )?([^\W\d_]{3,})")
UNIT_WORDS = topic_words("percent pct million mln billion bln")
ROUNDING = 0.03
"""The most by which rounding is taken to change a figure."""
FARTHEST = 3
"""Figures that differ by a larger factor measure different things."""
NEARBY = 4
"""How many words on either side say what a figure measures, if they are in its clause."""
NEW_CLAUSE = re.compile(r";|\b(?:(?<!much )(?<!many )as(?! much| many)|while|but|despite|amid)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    unit: str
    """A currency's code, "percent", "jobs", or the stem of the word for what is counted."""
    value: float
    span: Span
    context: frozenset[str]
    """The stems of the words around it."""

    @property
    def is_count(self) -> bool:
        return not self.unit.isupper() and self.unit not in (Unit.PERCENT, Unit.JOBS)

    @property
    def is_minor(self) -> bool:
        """A count as small as that in "two people said" is often no more than a word."""
        return self.is_count and self.value < 10

    @property
    def family(self) -> str:
        """Only figures of one family agree. "19 dead" and "19 people" do, but small numbers match by chance."""
        return "count" if (self.is_count or self.unit == Unit.JOBS) and not self.is_minor else self.unit

    def agrees_with(self, other: "Figure") -> bool:
        """Whether they are equal, or one is the other rounded."""
        gap = abs(self.value - other.value)
        if self.family != other.family or gap > ROUNDING * max(self.value, other.value):
            return False
        return gap <= max(_last_place(self.value), _last_place(other.value)) * 0.51

    def rivals(self, other: "Figure") -> bool:
        """Whether they give different values for what the words around them show to be one quantity."""
        low, high = sorted((self.value, other.value))
        if self.unit != other.unit or high > FARTHEST * low or self.agrees_with(other):
            return False
        shared = len(self.context & other.context)
        return shared >= 2 and shared >= 0.6 * min(len(self.context), len(other.context))


def _last_place(value: float) -> float:
    """The worth of its last digit that is not zero: 100 for 2,400."""
    digits, _, exponent = f"{value:e}".partition("e")
    return 10.0 ** (int(exponent) - len(digits.rstrip("0").partition(".")[2]))


def find_figures(sentence: str, language: str = ENGLISH) -> tuple[Figure, ...]:
    """Amounts, and counts such as "19 dead", in order."""
    amounts = find_amounts(sentence, language=language)
    found = [(each.currency or each.unit.value, each.value, each.span) for each in amounts]
    counts = _counts(sentence) if language == ENGLISH else _foreign_counts(sentence, language)
    taken = [span for *_, span in found]
    found += [count for count in counts if not any(start <= count[2][0] < end for start, end in taken)]
    figures = (Figure(unit, value, span, _context(sentence, span, language) - {unit}) for unit, value, span in found)
    return tuple(sorted(figures, key=lambda figure: figure.span))


def _counts(sentence: str) -> Iterator[tuple[str, float, Span]]:
    """A number after a capitalised word is part of a name or a date: "S&P 500 index", "March 12 meeting"."""
    for match in COUNT.finditer(sentence):
        number, noun = match["number"].lower(), match["noun"].lower()
        before = sentence[: match.start()].split()[-1:]
        is_label = bool(before) and before[0][0].isupper() and before[0].lower() not in FUNCTION_WORDS
        is_time = YEAR.fullmatch(number) or PERIODS.fullmatch(noun) or noun in CALENDAR
        if not (is_time or not stem(noun) or (is_label and "," not in number and not match["scale"])):
            value = NUMBER_WORDS.index(number) + 2 if number in NUMBER_WORDS else float(number.replace(",", ""))
            yield stem(noun), value * SCALES.get((match["scale"] or "").lower(), 1), match.span()


def _foreign_counts(sentence: str, language: str) -> Iterator[tuple[str, float, Span]]:
    """With no lists of words to tell a date by, a number that could be a day or a year is left out."""
    notation = notation_of(language)
    for match in notation.pattern.finditer(sentence):
        noun, value = NOUN.match(sentence, match.end()), notation.value(match)
        is_alone = not sentence[: match.start()][-1:].strip(" (")
        if noun and is_alone and value > 31 and not YEAR.fullmatch(match["number"]):
            yield fold(noun[1])[:5], value, match.span()


def _context(sentence: str, span: Span, language: str) -> frozenset[str]:
    before, after = NEW_CLAUSE.split(sentence[: span[0]])[-1], NEW_CLAUSE.split(sentence[span[1] :])[0]
    words = before.split()[-NEARBY:] + after.split()[:NEARBY]
    return topic_words(" ".join(words), language) - UNIT_WORDS


def marked(sentence: str, figures: tuple[Figure, ...]) -> list[tuple[str, bool]]:
    """The sentence in pieces, each with whether it is a figure, so that a template need not trust any text."""
    pieces, position = [], 0
    for start, end in (figure.span for figure in figures):
        start = max(start, position)
        pieces += [(sentence[position:start], False), (sentence[start:end], True)]
        position = end
    return [piece for piece in [*pieces, (sentence[position:], False)] if piece[0]]
