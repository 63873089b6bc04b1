"""The data folder and the secret that is kept in it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("NEWSGROUPS_HOME") or user_data_path("newsgroups")).expanduser().resolve()


def stored_secret(home: Path) -> str:
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
