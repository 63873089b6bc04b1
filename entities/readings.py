"""What reading one text yields. Offsets count in `full_text(title, text)`."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

Span = tuple[int, int]


class Kind(StrEnum):
    COMPANY = "company"
    ORGANISATION = "organisation"
    PERSON = "person"
    PLACE = "place"
    PRODUCT = "product"
    EVENT = "event"
    OTHER = "other"


class Evidence(IntEnum):
    """How well a text shows a name's type, as the weight of its vote in the archive."""

    GUESSED = 1
    LABELLED = 2
    SUGGESTED = 6
    STATED = 30


@dataclass(frozen=True)
class Name:
    """One named thing in one text, with all its spellings there."""

    name: str
    """Its fullest spelling in this text."""
    type: Kind
    spans: tuple[Span, ...]
    salience: float
    """√(prominence × frequency), after Escoter et al. 2017."""
    focus: float
    """How likely it is, from 0 to 1, that the text is mainly about it."""
    ticker: str = ""
    evidence: Evidence = Evidence.SUGGESTED
    short_forms: tuple[str, ...] = ()
    """What else this text calls it, such as "Goldman" or "GE"."""


@dataclass(frozen=True)
class Reading:
    text: str
    """The title, a newline and the text."""
    sentences: tuple[Span, ...]
    """The headline without its wire prefix (an empty span if there is none), then the body without boilerplate."""
    names: tuple[Name, ...]
    """Most salient first."""
    lead: Span
    """The sentence that best opens the piece, without its dateline. Empty if none is worth showing."""
    is_english: bool = True
    is_digest: bool = False

    @property
    def headline(self) -> str:
        return self.text[slice(*self.sentences[0])]

    @property
    def body(self) -> list[str]:
        return [self.text[start:end] for start, end in self.sentences[1:]]


def full_text(title: str, text: str) -> str:
    return f"{title}\n{text}"
