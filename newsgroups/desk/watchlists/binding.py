"""Gives each watched name its entity, and tells the owner when that is doubtful or has changed."""

from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_

from django.db import transaction
from django.db.models import Q, QuerySet

from entities.linking.company_lists import current_directory
from entities.linking.company_rows import make_rows
from entities.linking.evidence import outdated_forms
from entities.linking.identifiers import symbol_start
from entities.linking.parents import units_in_news
from entities.models import Alias, Entity
from entities.readings import Kind
from entities.text.name_keys import name_key
from newsgroups.archive.analyser import reanalyse_stale
from newsgroups.archive.models import Article
from newsgroups.base.chunks import chunks
from newsgroups.base.lookups import checked
from newsgroups.desk.models import Watch
from newsgroups.desk.watchlists.names import SYMBOL, bare_key
from newsgroups.search.aliases import has_symbol
from newsgroups.search.meanings import WITH_TICKER, Meanings, name_starts
from newsgroups.work.write_lock import take_write_lock

BATCH = 200


def options(text: str, meanings: Meanings) -> list[Entity]:
    """What the name may mean. What looks like a ticker does not mean a person or a product that is spelt so.

    A well-known company's ticker comes first: on a watchlist, ICE is the exchange operator before the agency.
    """
    found = [each for each in meanings.of(text) if each.seen or each.company or each.locked]
    if not SYMBOL.fullmatch(text):
        return found
    found = [each for each in found if each.type == Kind.COMPANY or each.name == text]
    if found and found[0].type != Kind.COMPANY:
        found.sort(key=lambda each: not (each.locked or meanings.is_well_known(each)))
    return found


def meant_entity(text: str, meanings: Meanings) -> Entity | None:
    """It is unsaved if it is a listed company without news."""
    return next(iter(options(text, meanings)), None)


def doubt(watch: Watch) -> str:
    """What to tell an owner who has not seen what the name was taken for."""
    if (entity := watch.subject) is None or entity.type == Kind.COMPANY:
        return ""
    kind = "" if entity.type == Kind.OTHER else f" ({entity.type})"
    return f"“{watch.text}” is taken for {entity.name}{kind}, which is not a company."


def bind(watches: Sequence[Watch]) -> None:
    """Makes the rows that their companies lack, and notes what each means now. Call it with the write lock."""
    directory = current_directory()
    unsaved = [(watch, watch.entity.company) for watch in watches if watch.entity and not watch.entity.pk]
    rows = make_rows(filter(None, (directory.get(company) for _, company in unsaved)), directory)
    for watch, company in unsaved:
        watch.entity = rows.get(company)
    for watch in watches:
        watch.checked_with, entity = directory.version, watch.subject
        watch.meaning = {"name": entity.name, "type": entity.type, "company": entity.company} if entity else {}


@transaction.atomic
def save_bindings(watches: Sequence[Watch]) -> None:
    take_write_lock()
    bind(watches)
    Watch.objects.bulk_update(watches, ["entity", "meaning", "notice", "checked_with"], batch_size=BATCH)


def find_newcomers() -> None:
    """Give their entities to the watched names that the news has mentioned by now.

    A name whose entity has lost all its mentions waits again, since it may return as another entity. A company
    without news, which the owner did not choose, gives way to one that the news knows by that name or symbol.
    """
    is_gone = Q(entity__seen=0, entity__merged_into=None, entity__locked=False, entity__company="")
    is_guess = Q(entity__seen=0, entity__merged_into=None, entity__company__gt="", is_chosen=False)
    waiting = Watch.objects.filter(Q(entity=None) | is_gone | is_guess, is_search=False).exclude(checked_with="")
    for watches in chunks(waiting.select_related("entity"), 100):
        if not (named := now_named({watch.text for watch in watches})):
            continue
        meanings, found = Meanings(), []
        for watch in watches:
            entity = meant_entity(watch.text, meanings) if watch.text in named else None
            was_company = bool(watch.entity and watch.entity.company)
            if entity and entity.seen and (entity.type == Kind.COMPANY or not was_company):
                watch.entity = entity
                watch.notice = change_in(watch, []) if was_company else doubt(watch)
                found.append(watch)
        save_bindings(found)
    follow_short_names()


def follow_short_names() -> None:
    """A small company's first news may come under a short name that the directory does not take for it unasked."""
    quiet = Watch.objects.filter(checked(Q(entity__seen=0, entity__merged_into=None, entity__company__gt="")))
    for watches in chunks(quiet.select_related("entity"), 100):
        starts = {watch: name_starts(str(watch)) for watch in watches}
        unlisted = Entity.objects.filter(key__in=set[str]().union(*starts.values()), company="", seen__gt=0)
        keys = set(unlisted.values_list("key", flat=True))
        for watch in watches:
            if watch.entity and starts[watch] & keys and (entity := Meanings().with_news(watch.entity)).seen:
                watch.entity, watch.notice = entity, f"“{watch.text}” now follows the news of {label(entity)}."
                save_bindings([watch])


def now_named(texts: Collection[str]) -> set[str]:
    """Those that some alias may answer to, in one query."""
    tickers = {text: both[2] if (both := WITH_TICKER.fullmatch(text)) else text for text in texts}
    condition = reduce(or_, map(has_symbol, tickers.values()), Q(key__in=list(map(bare_key, texts))))
    keys = Alias.objects.filter(condition).values_list("key", flat=True)
    found = {key.split()[0].partition(".")[0] if key.startswith("$") else key for key in keys}
    return {text for text in texts if {bare_key(text), symbol_start(tickers[text]).partition(".")[0]} & found}


def unchecked() -> QuerySet[Watch]:
    return Watch.objects.filter(is_search=False).exclude(checked_with=current_directory().version)


def is_check_due() -> bool:
    """After an upgrade or a change in the company lists, once the archive's names have been found again."""
    if not Watch.objects.exists() or not unchecked().exists():
        return False
    return not (Article.objects.awaiting_names().exists() or outdated_forms().exists())


def check_watches() -> int:
    """A chore. It does one batch."""
    if reanalyse_stale():
        return 0
    meanings = Meanings()
    watches = list(unchecked().select_related("entity__merged_into")[:BATCH])
    for watch in watches:
        if not keeps_entity(watch, meanings):
            watch.entity = meant_entity(watch.text, meanings)
    units = units_in_news([watch.subject for watch in watches if watch.subject and watch.subject.pk])
    for watch in watches:
        gained = units.get(watch.subject.pk, []) if watch.subject and not watch.checked_with else []
        watch.notice = change_in(watch, gained) or watch.notice
    save_bindings(watches)
    return len(watches)


def keeps_entity(watch: Watch, meanings: Meanings) -> bool:
    """A choice that the owner saw is kept. A watch from before the directory may have been bound to a stray."""
    entity = watch.subject
    if entity is None:
        return watch.entity is not None  # It is ignored for now.
    if not (entity.seen or entity.locked or meanings.directory.get(entity.company)):
        return False
    if watch.checked_with or entity.locked:
        return True
    # The Watch button on an entity's page stores its name, and may have chosen a namesake.
    is_its_name = watch.text == watch.meaning.get("name") == entity.name
    return is_its_name and (entity.type in (Kind.PERSON, Kind.PLACE) or bool(entity.company))


def change_in(watch: Watch, units: Sequence[Entity]) -> str:
    """How its meaning differs from the one that was last noted."""
    was, entity = watch.meaning, watch.subject
    if entity is None:
        is_lost = was and watch.entity is None
        return f"“{watch.text}” meant {was['name']}, and now waits for its first news." if is_lost else ""
    said = []
    if not was:
        said.append(doubt(watch) or f"“{watch.text}” meant nothing so far, and now means {label(entity)}.")
    elif not is_same(was, entity):
        kind = "" if was["type"] == Kind.COMPANY else f" ({was['type']})"
        said.append(f"“{watch.text}” meant {was['name']}{kind}, and now means {label(entity)}.")
    if units:
        said.append(f"The news of {entity.name} now includes its units: {', '.join(each.name for each in units[:5])}.")
    return " ".join(said)


def is_same(was: dict[str, str], entity: Entity) -> bool:
    if was["company"] and entity.company:
        return was["company"] == entity.company
    # Merck and Merck KGaA share a key, so the directory is asked whom the former name stands for.
    former = current_directory().identify(was["name"])
    is_named = former.id == entity.company if former and entity.company else name_key(was["name"]) == entity.key
    return was["type"] == entity.type and (is_named or was["name"] == entity.name) and not was.get("is_empty")


def label(entity: Entity) -> str:
    return f"{entity.name} ({entity.ticker})" if entity.ticker else entity.name
