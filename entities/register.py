"""Decides which entity a name is, among those held in memory. It makes no query.

A full alias names its entity outright. A short one ("Goldman", "GE", "Merkel") is only a claim, which wins when no
other entity's comes near it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from entities.lexicon import is_ordinary
from entities.models import NAME_LENGTH, Alias, Entity
from entities.places import is_place
from entities.readings import Evidence, Kind, Name
from entities.spelling import TRADE_WORDS, display_name, has_legal_form, name_key

DOMINANCE = 4
SURNAME_USES = 3
BODIES = (Kind.COMPANY, Kind.ORGANISATION)


@dataclass(eq=False)
class Entry:
    """An entity with those of its aliases that matter to the names at hand."""

    entity: Entity
    aliases: dict[str, Alias] = field(default_factory=dict)
    winner: "Entry | None" = None

    def final(self) -> "Entry":
        return self.winner.final() if self.winner else self


def keys_of(name: Name) -> set[str]:
    """Every key that resolving a name may look up."""
    return {name_key(name.name), *_short_forms(name), *filter(None, [_ticker_key(name)])}


def _ticker_key(name: Name) -> str:
    """Exchanges reuse each other's symbols, so one counts only with the name's first word."""
    return f"${name.ticker} {name_key(name.name).partition(' ')[0]}" if name.ticker else ""


def _short_forms(name: Name) -> dict[str, tuple[str, int]]:
    """The spelling of each, and 1 if the text used it or 0 if it is merely likely."""
    forms = {name_key(form): (form, 0) for form in _likely_forms(name)}
    forms |= {name_key(form): (form, 1) for form in name.short_forms}
    key = name_key(name.name)
    if name.type == Kind.PERSON:
        forms = {short: form for short, form in forms.items() if key.endswith(short.rpartition(" ")[2])}
    return {short: form for short, form in forms.items() if short != key and not is_place(short)}


def _likely_forms(name: Name) -> list[str]:
    """ "Goldman" for Goldman Sachs, but not "Apple" for Apple Hospitality: it is an ordinary word."""
    words = display_name(name.name).split()
    if name.type != Kind.COMPANY or len(words) < 2 or any(is_place(name_key(word)) for word in words):
        return []
    forms = [" ".join(words[:-1])] if len(words) > 2 and words[-1].lower() in TRADE_WORDS else []
    return [*forms, words[0]] if len(words[0]) > 3 and not is_ordinary(words[0]) else forms


class Register:
    def __init__(self, aliases: Iterable[Alias]) -> None:
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        self.touched: dict[Entry, None] = {}
        entries: dict[int, Entry] = {}
        for alias in aliases:
            entry = entries.setdefault(alias.entity.pk, Entry(alias.entity))
            entry.aliases[alias.key] = alias
            self.by_key[alias.key].append(entry)

    def enter(self, name: Name) -> Entry:
        """The entry for a name, new if need be, having learnt what the name shows."""
        key = name_key(name.name)
        entry = self._named(key, name) or self._named(_ticker_key(name), name)
        claimant = None if entry or _is_formal(name) else self._claimant(key, name.type, name.evidence)
        entry = entry or claimant or Entry(Entity(name=_shown(name), key=key))
        self.touched[entry] = None
        _learn(entry.entity, name)
        if not claimant:
            self._add_aliases(entry, name)
        return entry

    def _add_aliases(self, entry: Entry, name: Name) -> None:
        self._alias(entry, name_key(name.name), name.name).is_short = False
        if ticker := _ticker_key(name):
            twin = self._named(ticker, name)
            if twin and twin is not entry and not twin.entity.locked:
                self._merge(twin, entry)
            self._alias(entry, ticker, name.ticker).is_short = False
        for key, (spelling, uses) in _short_forms(name).items():
            self._alias(entry, key, spelling).uses += uses

    def _alias(self, entry: Entry, key: str, spelling: str) -> Alias:
        if key not in entry.aliases:
            entry.aliases[key] = Alias(key=key, spelling=spelling[:NAME_LENGTH], is_short=True)
            self.by_key[key].append(entry)
        return entry.aliases[key]

    def _holders(self, key: str, is_short: bool) -> list[Entry]:
        return [e for e in self.by_key.get(key, []) if not e.winner and e.aliases[key].is_short == is_short]

    def _named(self, key: str, name: Name) -> Entry | None:
        holders = self._holders(key, is_short=False)
        fitting = [e for e in holders if e.entity.locked or not _conflicts(e.entity, name.type, name.evidence)]
        return max(fitting, key=lambda e: (e.entity.locked, e.entity.stated, e.entity.type == name.type), default=None)

    def _claimant(self, key: str, kind: str, evidence: Evidence) -> Entry | None:
        claims = [e for e in self._holders(key, is_short=True) if _may_shorten(e, key, kind, evidence)]
        claims.sort(key=lambda entry: -entry.aliases[key].uses)
        if len(claims) > 1 and claims[0].aliases[key].uses < max(1, DOMINANCE * claims[1].aliases[key].uses):
            return None
        return claims[0] if claims else None

    def merge_short_names(self) -> None:
        """Folds "Goldman" into Goldman Sachs when the short name came first."""
        for key in list(self.by_key):
            for bare in self._holders(key, is_short=False):
                entity = bare.entity
                if (
                    entity.key != key
                    or entity.locked
                    or entity.ignored
                    or (entity.stated and entity.type != Kind.PERSON)
                ):
                    continue
                evidence = (
                    Evidence.SUGGESTED if max(entity.votes.values(), default=0) > entity.seen else Evidence.GUESSED
                )
                full = self._claimant(key, entity.type, Evidence.STATED if entity.stated else evidence)
                if full and entity.seen <= DOMINANCE * full.entity.seen:
                    self._merge(bare, full)

    def _merge(self, loser: Entry, winner: Entry) -> None:
        loser.winner = winner
        self.touched |= {loser: None, winner: None}
        winner.entity.seen += loser.entity.seen
        for key, alias in loser.aliases.items():
            if key not in winner.aliases:
                self._alias(winner, key, alias.spelling).is_short = alias.is_short


def _is_formal(name: Name) -> bool:
    return has_legal_form(name.name) and name.type == Kind.COMPANY


def _family(kind: str) -> str:
    return kind if kind in (Kind.PERSON, Kind.PLACE) else Kind.OTHER


def _conflicts(entity: Entity, kind: str, evidence: Evidence) -> bool:
    """Mr Ford is not Ford Inc; but most labels are too unsure to part two things of one name."""
    return entity.stated and evidence == Evidence.STATED and _family(entity.type) != _family(kind)


def _may_shorten(entry: Entry, key: str, kind: str, evidence: Evidence) -> bool:
    entity, uses = entry.entity, entry.aliases[key].uses
    if entity.type == Kind.PERSON:
        is_known = uses >= SURNAME_USES or (" " in key and uses > 0)
        return is_known and (kind == Kind.PERSON or evidence == Evidence.GUESSED)
    if entity.type not in BODIES or (evidence == Evidence.STATED and kind not in BODIES):
        return False
    if is_ordinary(key):
        return kind in BODIES and uses >= SURNAME_USES
    return kind in BODIES or evidence == Evidence.GUESSED


def _shown(name: Name) -> str:
    key = name_key(name.name)
    if is_place(key) and len(name.name) < len(key):
        return key.title()
    return (display_name(name.name) if name.type == Kind.COMPANY else name.name)[:NAME_LENGTH]


def _learn(entity: Entity, name: Name) -> None:
    entity.seen += 1
    entity.ticker = entity.ticker or name.ticker
    is_own = name_key(name.name) == entity.key
    if is_own or name.evidence > Evidence.GUESSED:
        entity.votes[name.type.value] = entity.votes.get(name.type.value, 0) + int(name.evidence)
    if entity.locked:
        return
    is_first_statement = name.evidence == Evidence.STATED and not entity.stated
    if is_own and (is_first_statement or _reads_better(_shown(name), entity.name)):
        entity.name = _shown(name)
    entity.stated |= name.evidence == Evidence.STATED
    entity.type = max(entity.votes, key=entity.votes.__getitem__, default=entity.type)


def _reads_better(new: str, old: str) -> bool:
    is_shouted = old.isupper() and len(old) > 5 and not new.isupper()
    is_abbreviated = len(old) < len(name_key(old)) <= len(new)
    return is_shouted or is_abbreviated
