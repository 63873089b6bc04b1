"""An uploaded gold file, for the page and the API."""

from django.core.files.uploadedfile import UploadedFile

from newsgroups.accounts.models import User
from newsgroups.intake.records import Failure
from newsgroups.stories.evaluation.gold_sets import gold_from_file
from newsgroups.stories.evaluation.uploads import on_disk
from newsgroups.stories.models import GoldSet


def gold_from_upload(upload: UploadedFile, by: User) -> tuple[GoldSet, list[Failure]]:
    with on_disk(upload) as path:
        return gold_from_file(path, name=upload.name or "gold", by=by)
