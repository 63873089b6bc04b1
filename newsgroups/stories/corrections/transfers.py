"""Hands mentions and aliases from one entity to another, and back."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, TypedDict

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from entities.chunks import chunks
from entities.models import Alias, Entity
from entities.spelling import name_key
from newsgroups.archive.models import Mention
from newsgroups.stories.models import CompanyReport, StoryCompany

ALIAS_COLUMNS = ("key", "spelling", "is_short", "uses", "uses_alone")


class Transfer(TypedDict):
    """What went, in terms that outlast re-analysis, which makes new rows of every mention."""

    source: int
    keys: dict[str, list[int] | None]
    """The spellings that went. For one that the target had too, the articles in which it went."""
    aliases: list[dict[str, Any]]
    new_aliases: list[str]
    """The keys of those that the target did not have."""
    absorbed: list[int]
    """The source and all that it had absorbed, if nothing of it was left."""


def spellings_of(mentions: QuerySet[Mention]) -> dict[str, list[str]]:
    """By key."""
    found = defaultdict(list)
    for name in mentions.values_list("name", flat=True).distinct():
        found[name_key(name)].append(name)
    return dict(found)


def hand_over(mentions: QuerySet[Mention], source: Entity, target: Entity) -> list[int]:
    """Returns their articles."""
    articles = list(mentions.values_list("article", flat=True))
    mentions.update(entity=target)
    Entity.objects.filter(pk=source.pk).update(seen=Greatest(F("seen") - len(articles), 0))
    Entity.objects.filter(pk=target.pk).update(seen=F("seen") + len(articles))
    return articles


def transfer(source: Entity, target: Entity, keys: Collection[str] | None = None) -> tuple[Transfer, list[int]]:
    """Those spellings, or all. A source that is left with no mention is absorbed. Also returns the articles."""
    mine, theirs = spellings_of(source.mentions.all()), spellings_of(target.mentions.all())
    is_whole = keys is None or (source.key in keys and mine.keys() <= set(keys))
    aliases = source.aliases.all() if is_whole else source.aliases.filter(key__in=keys or ())
    done = Transfer(source=source.pk, keys={}, aliases=[*aliases.values(*ALIAS_COLUMNS)], new_aliases=[], absorbed=[])
    articles = []
    for key in {*mine, *(alias["key"] for alias in done["aliases"])} if keys is None else keys:
        moved = hand_over(source.mentions.filter(name__in=mine[key]), source, target) if key in mine else []
        done["keys"][key] = moved if key in theirs else None
        articles += moved
    aliases.delete()
    done["new_aliases"] = add_aliases(target, done["aliases"])
    if is_whole:
        done["absorbed"] = [source.pk, *source.absorbed.values_list("pk", flat=True)]
        Entity.objects.filter(pk__in=done["absorbed"]).update(merged_into=target)
        for model in (CompanyReport, StoryCompany):
            model.objects.filter(entity=source, story__companies__entity=target).delete()
            model.objects.filter(entity=source).update(entity=target)
    return done, articles


def give_back(done: Transfer, holder: Entity) -> list[int]:
    """`holder` is the target or whatever has absorbed it since. Later mentions under those spellings go too."""
    if done["absorbed"]:
        Entity.objects.filter(pk__in=done["absorbed"][1:], merged_into=holder).update(merged_into=done["source"])
        Entity.objects.filter(pk=done["source"]).update(merged_into=None)
    source = final(done["source"])
    if source == holder:
        return []
    held, articles = spellings_of(holder.mentions.all()), []
    for key, only in done["keys"].items():
        mentions = holder.mentions.filter(name__in=held.get(key, []))
        for some in [mentions] if only is None else (mentions.filter(article__in=ids) for ids in chunks(only)):
            articles += hand_over(some, holder, source)
    # An alias that the holder has lost meanwhile went to a third entity, and stays there.
    still_held = set(holder.aliases.values_list("key", flat=True))
    add_aliases(source, (alias for alias in done["aliases"] if alias["key"] in still_held))
    holder.aliases.filter(key__in=done["new_aliases"]).delete()
    return articles


def add_aliases(entity: Entity, aliases: Iterable[dict[str, Any]]) -> list[str]:
    """Returns the keys of those that were new to it."""
    known = set(entity.aliases.values_list("key", flat=True))
    new = Alias.objects.bulk_create(Alias(entity=entity, **alias) for alias in aliases if alias["key"] not in known)
    return [alias.key for alias in new]


def final(pk: int) -> Entity:
    """The entity as it is now, or the one that absorbed it."""
    entity = Entity.objects.get(pk=pk)
    return entity.merged_into or entity
