"""Decides which entity a name is, among those held in memory. It makes no query.

A full alias names its entity outright. A short one ("Goldman", "GE", "Merkel") is only a claim, which wins when no
other entity's comes near it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from entities.claims import ESTABLISHED, claims, differs_only_in_scope, is_believed, is_short_for_trade_name
from entities.lexicon import is_ordinary
from entities.models import NAME_LENGTH, Alias, Entity
from entities.places import is_place
from entities.readings import Evidence, Kind, Name
from entities.spelling import SYNONYMS, display_name, has_legal_form, name_key, respellings, solid

DOMINANCE = 4
INNER_CAPITAL = re.compile("[a-z][A-Z]")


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
    keys = {name_key(name.name), *claims(name)}
    if name.type == Kind.COMPANY or name.evidence == Evidence.GUESSED:
        keys.update([other for key in keys for other in respellings(key)])
    return keys | set(filter(None, [_ticker_key(name), _reworded_key(name)]))


def _reworded_key(name: Name) -> str:
    """The Department of Justice is the Justice Department. Ministries are left apart, since every country has them."""
    key = name_key(name.name)
    if key.startswith("department of "):
        return f"{key.removeprefix('department of ')} department"
    return f"department of {key.removesuffix(' department')}" if key.endswith(" department") else ""


def _ticker_key(name: Name) -> str:
    """Exchanges reuse each other's symbols, so one counts only with the name's first word."""
    if not name.ticker:
        return ""
    words = name_key(name.name).split(" ")
    return " ".join([f"${name.ticker}", *words[: 2 if is_place(words[0]) else 1]])


class Register:
    def __init__(self, aliases: Iterable[Alias]) -> None:
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        self.spellings: dict[str, set[str]] = defaultdict(set)
        """The keys that are held, by their solid form."""
        self.touched: dict[Entry, None] = {}
        entries: dict[int, Entry] = {}
        for alias in aliases:
            entry = entries.setdefault(alias.entity.pk, Entry(alias.entity))
            self._hold(entry, alias)

    def enter(self, name: Name) -> Entry:
        """The entry for a name, new if need be, having learnt what the name shows."""
        key = name_key(name.name)
        if name.type == Kind.COMPANY and has_legal_form(name.name):
            name = replace(name, evidence=Evidence.STATED)
        entry = self._named(key, name) or self._named(_ticker_key(name), name) or self._named(_reworded_key(name), name)
        claimant = None if entry or _is_formal(name) else self._claimant(key, name.type, name.evidence)
        entry = entry or claimant or Entry(Entity(name=_shown(name), full_name=_shown(name), key=key))
        self.touched[entry] = None
        _learn(entry.entity, name)
        if not claimant:
            self._add_aliases(entry, name)
        if len(solid(key)) < len(solid(entry.entity.key)):
            _count_use_alone(entry.entity, self._alias(entry, key, name.name), 1, is_official=_is_formal(name))
        return entry

    def _add_aliases(self, entry: Entry, name: Name) -> None:
        self._alias(entry, name_key(name.name), name.name).is_short = False
        self._take_back(name_key(name.name))
        if ticker := _ticker_key(name):
            twin = self._named(ticker, name)
            if twin and twin is not entry and not twin.entity.locked:
                self._merge(twin, entry)
            self._alias(entry, ticker, name.ticker).is_short = False
        for key, (spelling, uses) in claims(name).items():
            self._alias(entry, key, spelling).uses += uses

    def _take_back(self, key: str) -> None:
        """Once Siemens AG is known, Siemens Energy no longer goes by "Siemens"."""
        for entry in self._holders(key, is_short=True):
            entity = entry.entity
            if entity.full_name and not entity.locked and name_key(entity.name) == key:
                entity.name = entity.full_name
                self.touched[entry] = None

    def _alias(self, entry: Entry, key: str, spelling: str) -> Alias:
        if key not in entry.aliases:
            self._hold(entry, Alias(key=key, spelling=spelling[:NAME_LENGTH], is_short=True))
        return entry.aliases[key]

    def _hold(self, entry: Entry, alias: Alias) -> None:
        entry.aliases[alias.key] = alias
        self.by_key[alias.key].append(entry)
        self.spellings[solid(alias.key)].add(alias.key)

    def _holders(self, key: str, is_short: bool) -> list[Entry]:
        return [e for e in self.by_key.get(key, []) if not e.winner and e.aliases[key].is_short == is_short]

    def _named(self, key: str, name: Name) -> Entry | None:
        holders = self._holders(key, is_short=False)
        fitting = [e for e in holders if e.entity.locked or not _conflicts(e.entity, name.type, name.evidence)]
        return max(fitting, key=lambda e: (e.entity.locked, e.entity.stated, e.entity.type == name.type), default=None)

    def _claimant(self, key: str, kind: str, evidence: Evidence) -> Entry | None:
        held: Counter[Entry] = Counter()
        for spelling in sorted(self.spellings.get(solid(key), ())):
            for entry in self._holders(spelling, is_short=True):
                if spelling == key or entry.entity.type == Kind.COMPANY:
                    held[entry] += entry.aliases[spelling].uses
        ranked = [(e, n) for e, n in held.most_common() if n or is_believed(key, n, e.entity.type, kind, evidence)]
        if not ranked or (len(ranked) > 1 and ranked[0][1] < max(1, DOMINANCE * ranked[1][1])):
            return None
        entry, uses = ranked[0]
        return entry if is_believed(key, uses, entry.entity.type, kind, evidence) else None

    def merge_respellings(self) -> None:
        """Folds "Wal-Mart" into Walmart, or the other way round if that is the commoner."""
        for keys in [sorted(keys) for keys in self.spellings.values() if len(keys) > 1]:
            named = {e: key for key in keys for e in self._holders(key, is_short=False) if _may_be_respelt(e.entity)}
            firms = [entry for entry in named if entry.entity.type == Kind.COMPANY]
            if winner := max(firms, key=lambda entry: (entry.entity.stated, entry.entity.seen), default=None):
                for entry, key in named.items():
                    if key != named[winner] and entry.entity.key == key:
                        self._merge(entry, winner)

    def merge_short_names(self) -> None:
        """Folds "Goldman" into Goldman Sachs when the short name came first."""
        for key in sorted(self.by_key):
            for bare in self._holders(key, is_short=False):
                entity = bare.entity
                if entity.key != key or entity.locked or entity.ignored:
                    continue
                full = self._claimant(key, entity.type, _evidence(entity))
                if not full or full is bare or entity.seen > DOMINANCE * full.entity.seen:
                    continue
                alias = full.aliases.get(key)
                if not _is_incorporated(entity) or (
                    alias and alias.uses and differs_only_in_scope(key, full.entity.key)
                ):
                    self._merge(bare, full)
                    full.aliases[key].is_short &= not _is_incorporated(entity)
                    _count_use_alone(full.entity, full.aliases[key], entity.seen)

    def _merge(self, loser: Entry, winner: Entry) -> None:
        loser.winner = winner
        self.touched |= {loser: None, winner: None}
        winner.entity.seen += loser.entity.seen
        for key, alias in loser.aliases.items():
            if key not in winner.aliases:
                self._alias(winner, key, alias.spelling).is_short = alias.is_short


def _is_formal(name: Name) -> bool:
    return name.type == Kind.COMPANY and (has_legal_form(name.name) or name.name.endswith(" Group"))


def _may_be_respelt(entity: Entity) -> bool:
    is_firm = entity.type == Kind.COMPANY or _evidence(entity) == Evidence.GUESSED
    return is_firm and not entity.locked and not entity.ignored


def _family(kind: str) -> str:
    return kind if kind in (Kind.PERSON, Kind.PLACE) else Kind.OTHER


def _conflicts(entity: Entity, kind: str, evidence: Evidence) -> bool:
    """Mr Ford is not Ford Inc; but most labels are too unsure to part two things of one name."""
    return entity.stated and evidence == Evidence.STATED and _family(entity.type) != _family(kind)


def _is_incorporated(entity: Entity) -> bool:
    return entity.stated and entity.type == Kind.COMPANY


def _evidence(entity: Entity) -> Evidence:
    if entity.stated:
        return Evidence.STATED
    return Evidence.SUGGESTED if max(entity.votes.values(), default=0) > 1.5 * entity.seen else Evidence.GUESSED


def _count_use_alone(entity: Entity, alias: Alias, times: int, is_official: bool = False) -> None:
    """Texts that give only the short form expect readers to know it, so it is the name to show: "IBM", "Toyota"."""
    alias.uses_alone += times
    if entity.locked or entity.type == Kind.PERSON:
        return
    is_usual = alias.uses_alone >= ESTABLISHED and 2 * alias.uses_alone > entity.seen
    if is_official or is_usual or (alias.uses and is_short_for_trade_name(alias.key, name_key(entity.name))):
        entity.name = display_name(alias.spelling)


def _shown(name: Name) -> str:
    key = name_key(name.name)
    if key in SYNONYMS.values() or (is_place(key) and name.name.isupper()):
        return key.title()
    return (display_name(name.name).replace(".Com", ".com") if name.type == Kind.COMPANY else name.name)[:NAME_LENGTH]


def _learn(entity: Entity, name: Name) -> None:
    entity.seen += 1
    entity.ticker = entity.ticker or name.ticker
    if name_key(name.name) == entity.key or name.evidence > Evidence.GUESSED:
        entity.votes[name.type.value] = _with_vote(entity.votes.get(name.type.value, 0), name.evidence)
    if entity.locked:
        return
    is_first_statement = name.evidence == Evidence.STATED and not entity.stated
    if name_key(name.name) == name_key(entity.name) and (is_first_statement or _reads_better(name, entity.name)):
        entity.name = _shown(name)
    entity.stated |= name.evidence == Evidence.STATED
    entity.type = max(entity.votes, key=entity.votes.__getitem__, default=entity.type)


def _with_vote(votes: float, evidence: Evidence) -> float:
    """Guesses repeat one another's mistakes, so n of them weigh only √n."""
    return round(math.hypot(votes, 1) if evidence == Evidence.GUESSED else votes + evidence, 4)


def _reads_better(name: Name, old: str) -> bool:
    """Wires flatten case both ways: "NESTLE" for Nestle, "Abb" for ABB, "Jetblue" for JetBlue."""
    new = _shown(name)
    if old.isupper() != new.isupper() and 3 < len(new) < 6:
        # Whether it is "Citi" or "LVMH" shows only in running text.
        return len(name.spans) > 1 and not has_legal_form(name.name)
    if old.isupper():
        return len(old) > 5 and not new.isupper()
    changed = [word for word, was in zip(new.split(), old.split(), strict=False) if word != was]
    is_official = _is_formal(name) and all(map(INNER_CAPITAL.search, changed))
    is_acronym = (word.isupper() and len(word) < 4 and not is_ordinary(word) for word in changed)
    return old.lower() == new.lower() and not is_place(name_key(new)) and (is_official or all(is_acronym))
