"""A person's corrections to entities. Rulings on spellings and a lock on the entity make them bind later analysis."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction

from entities.errors import Problem
from entities.models import NAME_LENGTH, Alias, Entity, Ruling
from entities.readings import Kind as Type
from entities.spelling import name_key
from newsgroups.accounts.models import User
from newsgroups.archive.turns import take_turn
from newsgroups.stories.corrections.recasting import recast
from newsgroups.stories.corrections.stories import quoted
from newsgroups.stories.corrections.transfers import add_aliases, final, hand_over, spellings_of, transfer
from newsgroups.stories.models import Correction, Placement

Kind = Correction.Kind


@transaction.atomic
def merge_entities(*, keep: Entity, absorb: Entity, by: User | None) -> Correction:
    """Links to the absorbed entity lead to the kept one, and so do its spellings in later news."""
    take_turn()
    keep, absorb = final(keep.pk), final(absorb.pk)
    if keep == absorb:
        raise Problem("These are one entity already.")
    done, articles = transfer(absorb, keep)
    keys = {absorb.key, *(alias["key"] for alias in done["aliases"] if not alias["is_short"])}
    recast(articles, by)
    summary = f"Merged {quoted(absorb)} into {quoted(keep)}"
    return record(Kind.MERGE_ENTITY, summary, keep, by, transfers=[done], rulings=rule(keep, keys))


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
    take_turn()
    entity = final(entity.pk)
    keys, known = set(map(name_key, spellings)), spellings_of(entity.mentions.all())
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
    rulings = rule(new, keys)
    moved = transfer(entity, new, keys)[1]
    for article, spelling in set(in_articles.values_list("article", "name")):
        rulings += rule(new, [name_key(spelling)], article)
    moved += hand_over(in_articles, entity, new)
    coined = make_findable(new, name)
    recast(moved, by)
    summary = f"Split {quoted(new)} off from {quoted(entity)}"
    correction = record(Kind.SPLIT_ENTITY, summary, entity, by, new=new.pk, coined=coined, rulings=rulings)
    Placement.objects.bulk_create(
        Placement(correction=correction, article_id=pk, is_tied=False, is_chosen=False) for pk in set(articles)
    )
    return correction


@transaction.atomic
def rename_entity(*, entity: Entity, name: str, by: User | None) -> Correction:
    take_turn()
    entity, name = final(entity.pk), checked_name(name)
    if name == entity.name:
        raise Problem("That is its name already.")
    Entity.objects.filter(pk=entity.pk).update(name=name)
    summary = f"Renamed {quoted(entity)} to {quoted(name)}"
    return record(Kind.RENAME, summary, entity, by, was={"name": entity.name}, aliases=make_findable(entity, name))


@transaction.atomic
def retype_entity(*, entity: Entity, type: str, by: User | None) -> Correction:
    take_turn()
    entity = final(entity.pk)
    if checked_type(type) == entity.type and entity.locked:
        raise Problem("That is its type already.")
    summary = f"Changed the type of {quoted(entity)} from {entity.type} to {type}"
    return set_fact(Kind.RETYPE, summary, entity, by, type=type)


@transaction.atomic
def ignore_entity(*, entity: Entity, by: User | None) -> Correction:
    """It is shown nowhere, and no story is presented by it."""
    take_turn()
    entity = final(entity.pk)
    if entity.ignored:
        raise Problem("It is ignored already.")
    return set_fact(Kind.IGNORE, f"Ignored {quoted(entity)}", entity, by, ignored=True)


@transaction.atomic
def add_alias(*, entity: Entity, name: str, by: User | None) -> Correction:
    """The spelling means this entity in all news, past and future. An entity that was only that name is absorbed."""
    take_turn()
    entity, name = final(entity.pk), checked_name(name)
    key = name_key(name)
    others = Entity.objects.filter(aliases__key=key).exclude(pk=entity.pk)
    users = [other for other in others if other.key == key or key in spellings_of(other.mentions.all())]
    if not users and entity.aliases.filter(key=key, is_short=False).exists():
        raise Problem(f"{quoted(name)} means {quoted(entity)} already. Case and legal forms make no difference.")
    was_mentioned = key in spellings_of(entity.mentions.all())
    aliases = add_aliases(entity, [{"key": key, "spelling": name}])
    done = [transfer(other, entity, [key]) for other in users]
    recast((pk for _, articles in done for pk in articles), by)
    details = {"transfers": [each for each, _ in done], "aliases": aliases, "rulings": rule(entity, [key])}
    summary = f"Added the alias {quoted(name)} to {quoted(entity)}"
    return record(Kind.ALIAS, summary, entity, by, strays=[] if was_mentioned else [key], **details)


def set_fact(kind: str, summary: str, entity: Entity, by: User | None, **fact: Any) -> Correction:
    Entity.objects.filter(pk=entity.pk).update(**fact)
    correction = record(kind, summary, entity, by, was={name: getattr(entity, name) for name in fact})
    recast(entity.mentions.values_list("article", flat=True), by)
    return correction


def record(kind: str, summary: str, entity: Entity, by: User | None, **details: Any) -> Correction:
    Entity.objects.filter(pk=entity.pk).update(locked=True)
    return Correction.objects.create(kind=kind, summary=summary, entity=entity, by=by, details=details)


def rule(entity: Entity, keys: Iterable[str], text: int | None = None) -> list[int]:
    return [made.pk for made in Ruling.objects.bulk_create(Ruling(entity=entity, key=key, text=text) for key in keys)]


def make_findable(entity: Entity, name: str) -> list[str]:
    """A name that another entity goes by is added as a mere short form, which takes no mention from that one."""
    key = name_key(name)
    return add_aliases(entity, [{"key": key, "spelling": name, "is_short": Alias.objects.filter(key=key).exists()}])


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name.isprintable() or not any(map(str.isalnum, name)) or len(name) > NAME_LENGTH:
        raise Problem(f"A name needs a letter or a digit, no hidden characters, and at most {NAME_LENGTH} in all.")
    return name


def checked_type(text: str) -> str:
    if text not in list(Type):
        raise Problem(f"The types are: {', '.join(Type)}.")
    return text
