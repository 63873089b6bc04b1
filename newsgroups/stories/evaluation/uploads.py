"""An uploaded gold file, put where the readers can open it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.text import get_valid_filename

from newsgroups.intake import limits


@contextmanager
def on_disk(upload: UploadedFile) -> Iterator[Path]:
    limits.check_size(upload.size or 0, limits.DOCUMENT, "file")
    with tempfile.TemporaryDirectory(prefix="newsgroups-") as folder:
        # The readers look at the end of the name.
        path = Path(folder, get_valid_filename(f"gold-{(upload.name or '')[-40:]}"))
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        yield path
