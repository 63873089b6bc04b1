"""Loads the mentions of articles together with their entities."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Count

from entities.readings import Kind
from newsgroups.archive.models import Mention
from newsgroups.archive.stored import NAME_COLUMNS, name_from
from newsgroups.base.chunks import chunks
from newsgroups.base.id_lists import id_list
from newsgroups.stories.summary.story_entities import Appearance

MANY_NAMES = 60


def appearances_in(article_ids: Iterable[int]) -> defaultdict[int, list[Appearance]]:
    """By article, most salient first, without the entities that people chose to ignore."""
    found = defaultdict(list)
    columns = ["article", "entity", "entity__name", "entity__type", "entity__locked", *NAME_COLUMNS]
    for ids in chunks(article_ids):
        mentions = Mention.objects.filter(article__in=ids, entity__ignored=False).order_by("article", "pk")
        for article, entity, name, kind, locked, *row in mentions.values_list(*columns):
            found[article].append(Appearance(entity, name, Kind(kind), locked, name_from(*row)))
    return found


def summary_costs(article_ids: Collection[int]) -> dict[int, int]:
    """What summarising each costs, in ordinary articles. A filing with hundreds of names counts as several."""
    mentions = Mention.objects.filter(article__in=id_list(article_ids))
    counts = dict(mentions.values_list("article").annotate(names=Count("*")))
    return {pk: 1 + counts.get(pk, 0) // MANY_NAMES for pk in article_ids}
