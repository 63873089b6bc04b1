"""Sorts the forms of one block into senses. A sense is one thing under one name, however that is spelt."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from entities.linking.forms import Form, Forms, family, usual_word_order
from entities.readings import Evidence, Kind
from entities.text.name_keys import has_legal_form

MOSTLY_GUESSED = 1.5
"""The mean weight of the votes for a type, up to which they are little more than guesses."""


class Pin(NamedTuple):
    """A ruling on a key. With a family, it is about one of the things that share the name."""

    entity: int
    family: str
    """A value of `forms.family`, or ORGANISATION for what is plainly no firm."""

    @property
    def kind(self) -> str:
        return Kind.COMPANY if self.family == Kind.OTHER else self.family


Pins = Mapping[str, Sequence[Pin]]
"""By key, in order of precedence."""


@dataclass(eq=False)
class Sense:
    key: str
    forms: Forms
    pinned: int = 0
    """The entity that a person has ruled it to be, if any."""

    @cached_property
    def keys(self) -> set[str]:
        return {form.key for form in self.forms}

    @cached_property
    def identifier(self) -> str:
        return max(form.identifier for form in self.forms)

    @cached_property
    def company(self) -> str:
        return max(form.company for form in self.forms)

    @cached_property
    def seen(self) -> int:
        return self.forms.total()

    @cached_property
    def votes(self) -> dict[Kind, float]:
        return type_votes(self.forms)

    @cached_property
    def type(self) -> Kind:
        return Kind.COMPANY if self.company else winning_type(self.votes)

    @cached_property
    def evidence(self) -> Evidence:
        if any(form.weight == Evidence.STATED for form in self.forms):
            return Evidence.STATED
        return Evidence.SUGGESTED if self.votes[self.type] > MOSTLY_GUESSED * self.seen else Evidence.GUESSED

    @cached_property
    def is_formal(self) -> bool:
        return any(form.is_formal for form in self.forms)

    @cached_property
    def is_no_firm(self) -> bool:
        return all(form.is_no_firm for form in self.forms)

    @cached_property
    def rank(self) -> tuple[bool, int, str, str, str]:
        """Orders senses from the least to the best established, with no ties."""
        return self.evidence == Evidence.STATED, self.seen, self.key, self.type, self.identifier


def type_votes(forms: Mapping[Form, int]) -> dict[Kind, float]:
    """Guesses repeat one another's mistakes, so n of them weigh only √n."""
    sure: Counter[Kind] = Counter()
    guessed: Counter[Kind] = Counter()
    for form, count in forms.items():
        weight = form.weight
        (guessed if weight == Evidence.GUESSED else sure)[form.type] += count * weight
    return {kind: sure[kind] + math.sqrt(guessed[kind]) for kind in {*sure, *guessed}}


def winning_type(votes: Mapping[Kind, float]) -> Kind:
    return max(sorted(votes), key=votes.__getitem__)


def senses_of(block: Forms, pins: Pins) -> list[Sense]:
    by_key: defaultdict[str, Forms] = defaultdict(Counter)
    for form, count in block.items():
        by_key[form.key][form] = count
    senses = []
    for key, forms in by_key.items():
        namesakes = [Sense(key, some) for some in split_namesakes(forms)]
        for pin in pins.get(key, ()):
            for sense in [closest_in_family(namesakes, pin.kind)] if pin.family else namesakes:
                sense.pinned = sense.pinned or pin.entity
        senses += namesakes
    return join_respellings(senses) if len(by_key) > 1 else senses


def split_namesakes(forms: Forms) -> list[Forms]:
    return [part for some in split_families(forms) for firms in split_firms(some) for part in split_companies(firms)]


def split_families(forms: Forms) -> list[Forms]:
    """Mr Ford is not Ford Inc. Only types that texts state outright are sure enough to part two things of one name.

    Less is asked beside a listed company, whose name the models take for a place or a person only with good reason.
    """
    enough = Evidence.SUGGESTED if any(form.company for form in forms) else Evidence.STATED
    stated: Counter[str] = Counter()
    for form, count in forms.items():
        if form.weight >= enough:
            stated[family(form.type)] += count
    return divide(forms, stated, lambda form: family(form.type))


def split_firms(forms: Forms) -> list[Forms]:
    """The Dow is not Dow Inc, so a report on the market is no news of that company."""
    others = Counter({form: count for form, count in forms.items() if form.is_no_firm})
    return [forms - others, others] if others and any(form.company for form in forms) else [forms]


def split_companies(forms: Forms) -> list[Forms]:
    """Merck KGaA is not Merck & Co. Nor is a firm whose legal form or listing made the directory reject its name."""

    def identifier(form: Form) -> str | None:
        return form.identifier or ("" if has_listed and (form.listings or has_legal_form(form.name)) else None)

    has_listed = any(form.company for form in forms)
    stated: Counter[str] = Counter()
    for form, count in forms.items():
        if (known := identifier(form)) is not None:
            stated[known] += count
    return divide(forms, stated, identifier)


def divide(forms: Forms, parts: Counter[str], part_of: Callable[[Form], str | None]) -> list[Forms]:
    """A form that belongs to none of the counted `parts` goes to the commonest."""
    if len(parts) < 2:
        return [forms]
    commonest = max(sorted(parts), key=parts.__getitem__)
    divided: defaultdict[str | None, Forms] = defaultdict(Counter)
    for form, count in forms.items():
        divided[part_of(form) if part_of(form) in parts else commonest][form] = count
    return list(divided.values())


def closest_in_family(senses: Sequence[Sense], kind: str) -> Sense:
    """Within its family, a listed company is meant unless `kind` is that of an agency or an index."""
    is_firm = kind not in (Kind.ORGANISATION, Kind.OTHER)
    return max(senses, key=lambda each: (family(each.type) == family(kind), each.is_no_firm != is_firm, each.rank))


def join_respellings(senses: list[Sense]) -> list[Sense]:
    """Folds "Wal-Mart" into Walmart, or the other way round if that is better established."""
    joined: list[Sense] = []
    for sense in sorted(senses, key=lambda sense: (sense.type == Kind.COMPANY, sense.rank), reverse=True):
        if not sense.pinned and (twin := next((each for each in joined if is_respelling(sense, each)), None)):
            joined[joined.index(twin)] = Sense(twin.key, twin.forms + sense.forms, twin.pinned)
        else:
            joined.append(sense)
    return joined


def is_respelling(sense: Sense, of: Sense) -> bool:
    if sense.key in of.keys or (sense.identifier and of.identifier not in ("", sense.identifier)):
        return False
    is_firm = sense.type == Kind.COMPANY or (sense.evidence == Evidence.GUESSED and not sense.is_no_firm)
    return (is_firm and of.type == Kind.COMPANY) or usual_word_order(sense.key) == usual_word_order(of.key)
