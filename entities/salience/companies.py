"""The companies that a text is mainly about."""

from collections.abc import Sequence

from entities.readings import Kind, Name

MOST = 3
LEAST_FOCUS = 0.4


def salient_companies(candidates: Sequence[tuple[Name, Kind]]) -> list[int]:
    """Positions among a text's names, each given with its entity's type in the archive; the main company first."""
    focus = {index: name.focus for index, (name, kind) in enumerate(candidates) if kind == Kind.COMPANY}
    ranked = sorted(focus, key=lambda index: -focus[index])
    return [index for index in ranked[:MOST] if focus[index] >= LEAST_FOCUS]


def agreed_type(name: Name, in_archive: Kind) -> Kind:
    """A name counts as a company only if its own text takes it for one too. Other names' focus has another scale."""
    return name.type if in_archive == Kind.COMPANY else in_archive
