"""A person's corrections to entities. Each is stored as rulings, which the linker obeys until it is undone."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction

from entities.linking.forms import family, shows_no_firm
from entities.models import NAME_LENGTH, Alias, Entity, MergeRuling, NameForm, Ruling
from entities.readings import Kind as Type
from entities.text.name_keys import name_key
from newsgroups.accounts.models import User
from newsgroups.archive.mentions import note_relinked, relink
from newsgroups.base.errors import Problem
from newsgroups.stories.corrections.stories import quoted
from newsgroups.stories.models import Correction, Placement
from newsgroups.stories.summary.relinked import refresh_latest
from newsgroups.work.write_lock import take_write_lock

Kind = Correction.Kind


@transaction.atomic
def merge_entities(*, keep: Entity, absorb: Entity, by: User | None) -> Correction:
    """Links to the absorbed entity lead to the kept one, and so do its spellings in later news."""
    take_write_lock()
    keep, absorb = current(keep), current(absorb)
    if keep == absorb:
        raise Problem("These are one entity already.")
    merge = MergeRuling.objects.create(entity=keep, absorbed=absorb)
    summary = f"Merged {quoted(absorb)} into {quoted(keep)}"
    return record(Kind.MERGE_ENTITY, summary, keep, by, anchors(absorb), absorbed=absorb.pk, merge=merge.pk)


@transaction.atomic
def split_entity(
    *,
    entity: Entity,
    spellings: Collection[str] = (),
    articles: Collection[int] = (),
    name: str = "",
    type: str = "",
    by: User | None,
) -> Correction:
    """A new entity takes some spellings in all news or, for a namesake, the mentions in some articles."""
    take_write_lock()
    entity = current(entity)
    keys, known = set(map(name_key, spellings)), spellings_of(entity)
    in_articles = entity.mentions.filter(article__in=articles)
    if not keys <= known.keys() or in_articles.values("article").distinct().count() < len(set(articles)):
        raise Problem("Some of those no longer belong to this entity. Someone may have just corrected it.")
    names = [spelling for key in sorted(keys) for spelling in known[key]]
    if not (first := next(iter(spellings), None) or in_articles.values_list("name", flat=True).first()):
        raise Problem("Select the spellings or the articles that mean something else.")
    if not entity.mentions.exclude(name__in=names).exclude(article__in=articles).exists():
        raise Problem("That would leave nothing behind. To change what it is called, rename it.")
    name = checked_name(name or first[:NAME_LENGTH])
    new = Entity.objects.create(name=name, key=name_key(name), type=checked_type(type or entity.type), locked=True)
    forms = list(entity.forms.all())
    rulings = rulings_on([form for form in forms if form.key in keys], new)
    # A namesake has its mentions by article, not by spelling, so they can leave it only in that way.
    by_article = entity.mentions.filter(name__in=[n for key in keys - {f.key for f in forms} for n in known[key]])
    for article, spelling in {row for some in (in_articles, by_article) for row in some.values_list("article", "name")}:
        rulings.append(Ruling(entity=new, key=name_key(spelling), spelling=spelling[:NAME_LENGTH], text=article))
    # The other spellings stay, even those that were only short for one that leaves.
    rulings += anchors(entity, [form for form in forms if keys and form.key not in keys]) + name_claim(new, name)
    summary = f"Split {quoted(new)} off from {quoted(entity)}"
    correction = record(Kind.SPLIT_ENTITY, summary, entity, by, rulings, new=new.pk)
    Placement.objects.bulk_create(
        Placement(correction=correction, article_id=pk, is_tied=False, is_chosen=False) for pk in set(articles)
    )
    return correction


@transaction.atomic
def rename_entity(*, entity: Entity, name: str, by: User | None) -> Correction:
    take_write_lock()
    entity, name = current(entity), checked_name(name)
    if name == entity.name:
        raise Problem("That is its name already.")
    summary = f"Renamed {quoted(entity)} to {quoted(name)}"
    Entity.objects.filter(pk=entity.pk).update(name=name)
    return record(Kind.RENAME, summary, entity, by, name_claim(entity, name), was={"name": entity.name})


@transaction.atomic
def retype_entity(*, entity: Entity, type: str, by: User | None) -> Correction:
    take_write_lock()
    entity = current(entity)
    if checked_type(type) == entity.type and entity.locked:
        raise Problem("That is its type already.")
    summary = f"Changed the type of {quoted(entity)} from {entity.type} to {type}"
    return set_fact(Kind.RETYPE, summary, entity, by, type=type)


@transaction.atomic
def ignore_entity(*, entity: Entity, by: User | None) -> Correction:
    """It is shown nowhere, and no story is presented by it."""
    take_write_lock()
    entity = current(entity)
    if entity.ignored:
        raise Problem("It is ignored already.")
    return set_fact(Kind.IGNORE, f"Ignored {quoted(entity)}", entity, by, ignored=True)


@transaction.atomic
def add_alias(*, entity: Entity, name: str, by: User | None) -> Correction:
    """The spelling means this entity in all news, past and future. An entity that was only that name is absorbed."""
    take_write_lock()
    entity, name = current(entity), checked_name(name)
    key = name_key(name)
    owners = set(Alias.objects.filter(key=key, is_short=False).values_list("entity", flat=True))
    if owners == {entity.pk}:
        raise Problem(f"{quoted(name)} means {quoted(entity)} already. Case and legal forms make no difference.")
    summary = f"Added the alias {quoted(name)} to {quoted(entity)}"
    return record(Kind.ALIAS, summary, entity, by, [Ruling(entity=entity, key=key, spelling=name)])


def set_fact(kind: str, summary: str, entity: Entity, by: User | None, **fact: Any) -> Correction:
    Entity.objects.filter(pk=entity.pk).update(**fact)
    note_relinked(entity.mentions.values_list("article", flat=True))
    return record(kind, summary, entity, by, [], was={name: getattr(entity, name) for name in fact})


def record(
    kind: str, summary: str, entity: Entity, by: User | None, rulings: list[Ruling], **details: Any
) -> Correction:
    """Stores the rulings and puts them into effect. From now on the entity keeps its name and type."""
    rulings = Ruling.objects.bulk_create([*anchors(entity), *rulings])
    Entity.objects.filter(pk=entity.pk).update(locked=True)
    details["rulings"] = [ruling.pk for ruling in rulings]
    correction = Correction.objects.create(kind=kind, summary=summary, entity=entity, by=by, details=details)
    relink((ruling.key for ruling in rulings), entities_of(correction))
    refresh_latest()
    return correction


def entities_of(correction: Correction) -> list[int]:
    return [pk for pk in (correction.entity_id, *map(correction.details.get, ("new", "absorbed"))) if pk]


def anchors(entity: Entity, forms: Iterable[NameForm] | None = None) -> list[Ruling]:
    """Ties an entity to its own name, or to these forms, so that the linker never merges it away.

    A spelling that it has by another ruling gets no anchor, so that it leaves when that ruling is undone.
    """
    forms = list(entity.forms.filter(key=entity.key) if forms is None else forms)
    ruled = Ruling.objects.filter(key__in={form.key for form in forms}, is_anchor=False, text=None)
    taken = set(ruled.values_list("key", flat=True))
    return rulings_on([form for form in forms if form.key not in taken], entity, is_anchor=True)


def rulings_on(forms: list[NameForm], entity: Entity, is_anchor: bool = False) -> list[Ruling]:
    """One for each key, with the family of its surest form, so that Mr Ford is left out of a ruling on Ford Inc."""
    surest = {form.key: form for form in sorted(forms, key=lambda form: (form.evidence, form.count))}
    maybe_firms = {form.key for form in forms if not shows_no_firm(form.type, form.evidence)}
    return [
        Ruling(
            entity=entity,
            key=key,
            spelling=form.name[:NAME_LENGTH],
            family=family(form.type) if key in maybe_firms else Type.ORGANISATION,
            is_anchor=is_anchor,
        )
        for key, form in surest.items()
    ]


def name_claim(entity: Entity, name: str) -> list[Ruling]:
    """Rules that later news under a name that a person gave is about this entity, unless the name is in use already."""
    key = name_key(name)
    ruling = Ruling(entity=entity, key=key, spelling=name, is_anchor=True)
    return [] if Alias.objects.filter(key=key).exists() else [ruling]


def spellings_of(entity: Entity) -> dict[str, list[str]]:
    """By key."""
    found = defaultdict(list)
    for name in entity.mentions.values_list("name", flat=True).distinct():
        found[name_key(name)].append(name)
    return dict(found)


def current(entity: Entity) -> Entity:
    """The entity as it is now, or the one that absorbed it."""
    entity = Entity.objects.get(pk=entity.pk)
    return entity.merged_into or entity


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name.isprintable() or not any(map(str.isalnum, name)) or len(name) > NAME_LENGTH:
        raise Problem(f"A name needs a letter or a digit, no hidden characters, and at most {NAME_LENGTH} in all.")
    return name


def checked_type(text: str) -> str:
    if text not in list(Type):
        raise Problem(f"The types are: {', '.join(Type)}.")
    return text
