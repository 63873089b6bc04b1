"""A form is all that the linker uses of one name in one text. Equal forms are counted, not stored twice."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, Self

from entities.directory import bare_symbol
from entities.readings import Evidence, Kind, Name
from entities.text.name_keys import LONGEST_NAME, has_legal_form, name_key, solid
from entities.text.places import is_place

IN_PASSING = 0.3
"""The salience up to which a text only mentions a name."""


class Form(NamedTuple):
    name: str
    type: Kind
    evidence: Evidence
    listings: tuple[str, ...]
    short_forms: tuple[str, ...]
    company: str
    is_repeated: bool
    is_salient: bool

    @classmethod
    def of(cls, name: Name) -> Self:
        flags = len(name.spans) > 1, name.salience > IN_PASSING
        return cls(name.name, name.type, name.evidence, name.listings, name.short_forms, name.company, *flags)

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def block(self) -> str:
        return block_of(self.key)

    @property
    def weight(self) -> Evidence:
        """How well it shows its type. A company's legal form, or its place in the directory, leaves no doubt."""
        is_sure = self.type == Kind.COMPANY and (self.company or has_legal_form(self.name))
        return Evidence.STATED if is_sure else self.evidence

    @property
    def is_no_firm(self) -> bool:
        return shows_no_firm(self.type, self.evidence)

    @property
    def is_formal(self) -> bool:
        """Whether it is a company's official name, and so not short for another."""
        return self.type == Kind.COMPANY and (has_legal_form(self.name) or self.name.endswith(" Group"))

    @property
    def identifier(self) -> str:
        """What no other company has: its id in the directory, else an ISIN that the text gives, else nothing."""
        return self.company or next((listing for listing in self.listings if not bare_symbol(listing)), "")

    @property
    def symbol_keys(self) -> dict[str, str]:
        """A key for each of its listings. Exchanges reuse symbols, so one counts only with the name's first word."""
        words = self.key.split(" ")
        start = " ".join(words[: 2 if is_place(words[0]) else 1])
        return {f"${bare_symbol(listing) or listing} {start}"[:LONGEST_NAME]: listing for listing in self.listings}

    @property
    def join_keys(self) -> list[str]:
        """Forms that share one of these are one company, however they are spelt."""
        return [*self.symbol_keys, *([f"$:{self.identifier}"] if self.identifier else [])]


Forms = Counter[Form]


@lru_cache(maxsize=50_000)
def block_of(key: str) -> str:
    """Keys that may be spellings of one name share a block, and are always loaded and decided together."""
    return solid(usual_word_order(key))


def usual_word_order(key: str) -> str:
    """The Department of Justice is the Justice Department. Ministries are left apart, since every country has them."""
    return f"{key.removeprefix('department of ')} department" if key.startswith("department of ") else key


def family(kind: str) -> str:
    """Types are often confused within a family (company, organisation, product), and seldom across families."""
    return kind if kind in (Kind.PERSON, Kind.PLACE) else Kind.OTHER


def shows_no_firm(kind: str, evidence: int) -> bool:
    """Whether a text shows that a name means an index, an agency or the like, whatever company has the name too."""
    return (
        evidence >= Evidence.SUGGESTED
        if kind == Kind.ORGANISATION
        else kind == Kind.OTHER and evidence >= Evidence.LABELLED
    )
