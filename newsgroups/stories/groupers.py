"""Any method of the registry, ready to run on this archive."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from entities.errors import Problem
from newsgroups.archive.progress import Progress, unseen
from newsgroups.grouping.methods import METHODS, Grouper, Method, find_method, grouper
from newsgroups.grouping.paper.tools import UNTRAINED, Tools, WordVectors
from newsgroups.stories.models import DomainVectors


def archive_grouper(name: str, options: Mapping[str, Any] | None = None, progress: Progress = unseen) -> Grouper:
    """Loads nothing until it is used, so a page may call it to check a request. Raises Problem."""
    return grouper(usable_method(name).name, options, Tools(progress, stored_vectors))


def usable_method(name: str) -> Method:
    method = find_method(name)
    if method.needs_domain_vectors and not DomainVectors.objects.exists():
        raise Problem(UNTRAINED)
    return method


def stored_vectors() -> WordVectors:
    stored = DomainVectors.objects.latest("pk")
    rows = {word: row for row, word in enumerate(stored.words.split("\n"))}
    return WordVectors(rows, np.frombuffer(stored.vectors, "<f2").reshape(len(rows), -1))


def usable_methods() -> list[Method]:
    trained = DomainVectors.objects.exists()
    return [method for method in METHODS.values() if trained or not method.needs_domain_vectors]
