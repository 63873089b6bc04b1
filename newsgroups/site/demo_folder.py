"""The demo's own data folder, chosen before Django's settings are read."""

import os
from datetime import date

from newsgroups.site.home import data_folder


def switch_to_demo() -> None:
    """The demo's week ends today, so a demo made on another day starts afresh."""
    home = data_folder()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = home / "demo"
    folder.mkdir(mode=0o700, exist_ok=True)
    marker, today = folder / "demo-date", date.today().isoformat()
    if marker.exists() and marker.read_text() != today:
        for file in folder.glob("newsgroups.sqlite3*"):
            file.unlink()
    marker.write_text(today)
    os.environ["NEWSGROUPS_HOME"] = str(folder)
    for outside in ("DATABASE_URL", "CELERY_BROKER_URL"):
        os.environ.pop(outside, None)
