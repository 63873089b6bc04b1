"""Imports one file."""

from itertools import chain
from pathlib import Path

from django.utils import timezone

from newsgroups.archive.models import Source
from newsgroups.archive.progress import Progress, unseen
from newsgroups.intake.files import read_file
from newsgroups.intake.storing import Report, store_records


def import_file(path: Path, *, day_first: bool | None = None, progress: Progress = unseen) -> Report:
    items = read_file(path, zone=timezone.get_current_timezone(), day_first=day_first)
    # A file that cannot be read says so here, before a source is made for it.
    first = next(items)
    source = Source.objects.create(kind=Source.Kind.FILE, name=path.name)
    return store_records(chain([first], items), source, progress)
