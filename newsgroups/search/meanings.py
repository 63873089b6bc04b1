"""What a typed name, ticker or ISIN may mean, the likeliest first.

It asks the archive's aliases, the company directory and people's rulings. A company that has no row yet comes as an
unsaved entity.
"""

import re
from collections.abc import Iterable

from django.db.models import Q

from entities.directory import Company, Directory, parse_listing
from entities.directory.names import forms_conflict, suffixes, without_share_class
from entities.linking.company_lists import current_directory
from entities.linking.company_rows import company_rows, unsaved_row
from entities.linking.identifiers import matches, normal_identifier, ruled_identifiers
from entities.linking.short_forms import DOMINANCE
from entities.models import Entity
from entities.readings import Kind
from entities.text.lexicon import is_ordinary
from entities.text.name_keys import name_key
from newsgroups.base.lookups import checked
from newsgroups.search.aliases import has_symbol, live_aliases, times_meant
from newsgroups.search.parser import UNREADABLE

NUMBERED = re.compile(r".*#(\d{1,15})")
WITH_TICKER = re.compile(r"(.+?) ?\(((?:[A-Za-z ]+: ?)?\$?[A-Z0-9][A-Z0-9./-]{0,11}[a-z]?(?:\.[A-Z]+| [A-Z]{2})?)\)")
MOST_NAMESAKES = 8


class Meanings:
    """Make one for each request or paste: it holds the directory and the rulings as they were then."""

    def __init__(self) -> None:
        self.directory: Directory = current_directory()
        self.ruled = ruled_identifiers()

    def of(self, text: str) -> list[Entity]:
        """In "Merck (ETR:MRK)" the ticker chooses among the namesakes.

        A name that ends in #12 is entity 12, and "#merck-kgaa" is the company of that id in the directory.
        """
        text = UNREADABLE.sub(" ", text).strip()
        if numbered := NUMBERED.fullmatch(text):
            entity = Entity.objects.filter(pk=numbered[1]).first()
            while entity and entity.merged_into:
                entity = entity.merged_into
            return distinct([entity] if entity else [])
        if text.startswith("#"):
            return distinct(self.rows([self.directory.get(text[1:])])) or self.named(text)
        named = self.named(text)
        if not named and (both := WITH_TICKER.fullmatch(text)):
            named, listed = self.named(both[1]), self.listed(both[2])
            agreed = self.rows([self.directory.identify(both[1], [both[2]])])
            bearers = {*map(identity, named + self.rows(self.directory.named(both[1])))}
            return distinct([*(each for each in listed if identity(each) in bearers), *agreed, *named, *listed])
        listed = self.listed(text)
        is_name = named and listed and self.outweighs_ticker(named[0], text, listed[0])
        is_symbol = text.startswith("$") or ((text.isupper() or text.isdigit()) and not is_name)
        return distinct([*listed, *named] if is_symbol else [*named, *listed])

    def named(self, text: str) -> list[Entity]:
        """A legal form rules out the companies that cannot have it: Merck KGaA never means Merck & Co."""
        key, namesakes = name_key(without_share_class(text)), self.directory.named(text)
        company = found if (found := self.directory.identify(text)) in namesakes else None
        aliases = live_aliases().filter(key__in={key, name_key(text)})
        weights = {alias.entity: times_meant(alias) for alias in sorted(aliases, key=times_meant)}
        ruled = [alias.entity for alias in aliases if alias.entity.locked and not alias.is_short]
        ranked = sorted(weights, key=lambda entity: (-weights[entity], entity.pk))
        ranked = [entity for entity in ranked if entity.name == text or not self.conflicts(text, entity, company)]
        if not (ranked or namesakes or suffixes(text)) and " " in key:
            return self.rows([self.only_one_starting(text)])
        if not company or not (listed := self.rows([company])):
            return ranked
        listed = [self.with_news(listed[0])]
        if ranked and ranked[0] in ruled and not ranked[0].company:
            return [*ranked, *listed]
        is_its_name = company.is_curated and key in (name_key(company.name), name_key(company.legal_name))
        leads = is_its_name or not ranked or listed[0].seen >= weights[ranked[0]]
        return [*listed, *ranked] if leads else [*ranked, *listed]

    def conflicts(self, text: str, entity: Entity, meant: Company | None) -> bool:
        own = self.directory.get(entity.company)
        return bool(own and suffixes(text) and own != meant and (meant or forms_conflict(text, own)))

    def listed(self, text: str) -> list[Entity]:
        """Symbols change hands, so of the directory's holder and those that texts name, the one with most news leads.

        A well-known company keeps its symbol against one that texts give on another country's exchange.
        """
        if not normal_identifier(text):
            return []
        said = {pk: [ok for own, ok in each.items() if matches(own, text)] for pk, each in self.ruled.items()}
        ruled = list(Entity.objects.filter(pk__in=[pk for pk, answers in said.items() if any(answers)]))
        learnt = [alias for alias in live_aliases().filter(has_symbol(text)) if matches(alias.spelling, text)]
        holders = self.directory.with_symbol(text)[:MOST_NAMESAKES]
        rows, famous = self.rows(holders), self.famous_lines(text, holders)
        rows[:1] = map(self.with_news, rows[:1])
        if text.isalpha() and not text.isupper():  # Most short words are some small company's symbol.
            rows = [row for number, row in enumerate(rows) if row.seen or (famous and not number)]
        rivals = [each.entity for each in learnt if not famous or any(matches(own, each.spelling) for own in famous)]
        first = sorted([*rows[:1], *rivals], key=lambda entity: -entity.seen)
        others = sorted([*(each.entity for each in learnt), *rows], key=lambda entity: not entity.seen)
        found = [*ruled, *(entity for entity in first if famous or entity.seen), *others]
        return [entity for entity in found if entity in ruled or not said.get(entity.pk)]

    def famous_lines(self, text: str, holders: list[Company]) -> list[str]:
        """The present listings under this symbol of its main holder, if that is a well-known company."""
        lines = holders[0].listings if holders and holders[0].is_curated and parse_listing(text) else ()
        return [str(line) for line in lines if not line.is_former and matches(str(line), text)]

    def outweighs_ticker(self, named: Entity, text: str, listed: Entity) -> bool:
        """A stray "AAPL" in a text does not take the symbol from Apple, but a company called AMS keeps its name."""
        if named.name != text:
            is_acronym = named.name.upper() != text
            if named.type != Kind.COMPANY and not is_acronym and listed.seen:
                return False
            return named.seen > listed.seen and not (self.is_well_known(listed) and named.type == Kind.COMPANY)
        if named.locked or self.is_well_known(named):
            return True
        if self.is_well_known(listed) and named.type in (Kind.OTHER, Kind.PRODUCT, Kind.COMPANY):
            return named.stated and named.seen > listed.seen
        return named.seen * (DOMINANCE if named.stated else 1) > listed.seen

    def is_well_known(self, entity: Entity) -> bool:
        return bool((company := self.directory.get(entity.company)) and company.is_curated)

    def rows(self, companies: Iterable[Company | None]) -> list[Entity]:
        wanted = [company for company in companies if company and not company.is_fund]
        found = company_rows(company.id for company in wanted)
        return [found.get(company.id) or unsaved_row(company) for company in wanted]

    def with_news(self, entity: Entity) -> Entity:
        """For a small company without news, the company that headlines call by the start of its name, if there is one.

        The directory does not take "Fury Gold" for Fury Gold Mines unasked. But someone who types FURY means that news.
        """
        company = self.directory.get(entity.company)
        if entity.seen or not company or company.is_curated:
            return entity
        unlisted = Entity.objects.filter(
            checked(Q(company="", seen__gt=0, ignored=False)), key__in=name_starts(company.name)
        )
        for other in unlisted.filter(type=Kind.COMPANY, ticker__in=["", company.ticker]).order_by("-seen", "pk"):
            if not suffixes(other.name) and self.only_one_starting(other.name) == company:
                return other
        return entity

    def only_one_starting(self, text: str) -> Company | None:
        """The only company whose name begins with these words, unless they are one ordinary word."""
        found = [] if is_ordinary(text) else self.directory.complete(text, 5)
        begun = [each for each in found if any(name_key(text) in name_starts(name) for name in each.names)]
        return begun[0] if len(begun) == 1 and len(found) < 5 else None

    def bearers(self, company: Entity) -> list[Entity]:
        """What has this company's name but was not matched to it, as when texts took it for a product."""
        aliases = live_aliases().filter(checked(Q(entity__company="")), key=company.key, is_short=False)
        return [each.entity for each in aliases if each.entity.type not in (Kind.PERSON, Kind.PLACE)]


def name_starts(name: str) -> set[str]:
    """The keys of its first word, its first two words, and so on."""
    spellings = {name_key(name), name_key(name.replace("'", ""))}
    return {" ".join(words[: count + 1]) for words in map(str.split, spellings) for count in range(len(words))}


def identity(entity: Entity) -> int | str:
    """An entity's id, or its company's if it is unsaved."""
    return entity.pk or entity.company


def distinct(entities: Iterable[Entity]) -> list[Entity]:
    return list({identity(entity): entity for entity in entities if not entity.ignored}.values())
