"""An uploaded gold file, for the page and the API."""

import shutil
import tempfile
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.text import get_valid_filename

from newsgroups.accounts.models import User
from newsgroups.intake import limits
from newsgroups.intake.records import Failure
from newsgroups.stories.evaluation.gold_sets import gold_from_file
from newsgroups.stories.models import GoldSet


def gold_from_upload(upload: UploadedFile, by: User) -> tuple[GoldSet, list[Failure]]:
    limits.check_size(upload.size or 0, limits.DOCUMENT, "file")
    name = upload.name or "gold"
    with tempfile.TemporaryDirectory(prefix="newsgroups-") as folder:
        # The readers look at the end of the name.
        path = Path(folder, get_valid_filename(f"gold-{name[-40:]}"))
        with path.open("wb") as file:
            shutil.copyfileobj(upload, file)
        return gold_from_file(path, name=name, by=by)
