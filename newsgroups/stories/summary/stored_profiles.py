"""Loads articles' profiles for grouping."""

from collections.abc import Iterable
from typing import Any

from newsgroups.archive.models import Analysis
from newsgroups.base.id_lists import id_list


def stored_profiles(article_ids: Iterable[int]) -> tuple[list[int], Any]:
    """The articles that have one, in the order given, and their records.

    An edited article has its former profile until it is analysed again. After an upgrade, one of the old layout counts
    as missing.
    """
    from newsgroups.grouping.profiles import RECORD, decode

    wanted = list(article_ids)
    stored = dict(Analysis.objects.filter(pk__in=id_list(wanted)).values_list("pk", "profile"))
    found = [pk for pk in dict.fromkeys(wanted) if len(stored.get(pk, b"")) == RECORD.itemsize]
    return found, decode([bytes(stored[pk]) for pk in found])


def stored_gists(article_ids: Iterable[int]) -> tuple[list[int], Any]:
    """The same, with a unit vector for each article in place of its record."""
    from newsgroups.grouping.profiles import gists

    found, records = stored_profiles(article_ids)
    return found, gists(records)
