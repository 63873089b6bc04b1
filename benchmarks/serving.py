"""Times a running site from outside: its start, one new article, pages during an import, and the slower features.

    python -m benchmarks.serving ARCHIVE FILE

ARCHIVE is a data folder with some days of news, which is copied and not changed. FILE is JSON Lines, gzipped, with
some thousands of articles that are not in it.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import requests

from benchmarks.workers import UNFINISHED
from tests.faults.databases import column
from tests.processes import Install

TOKEN = (
    "from newsgroups.accounts.models import Role, User; from newsgroups.accounts.tokens import issue_token; "
    "print(issue_token(User.objects.create_user('benchmark', role=Role.ADMIN), 'benchmark'))"
)
TOWNS = ["Tromso", "Leiden", "Cadiz", "Gdansk", "Bergamo", "Aarhus", "Porto", "Graz", "Turku", "Ghent"]
LARGEST = "SELECT id FROM stories_story ORDER BY articles DESC LIMIT 1"
BEST_KNOWN = "SELECT id FROM entities_entity ORDER BY seen DESC LIMIT 1"


class Site:
    def __init__(self, install: Install, server: Any, token: str) -> None:
        self.install, self.address, self.session = install, server.address, requests.Session()
        self.session.get(server.link).raise_for_status()
        self.session.headers["Authorization"] = f"Token {token}"

    def ask(self, path: str, method: str = "GET", **options: Any) -> requests.Response:
        reply = self.session.request(method, self.address + path, **options)
        reply.raise_for_status()
        assert "/login" not in reply.url, reply.url
        return reply

    def upload(self, name: str, content: bytes) -> str:
        reply = self.ask("/api/imports/", "POST", files={"file": (name, content)})
        return f"/api/imports/{reply.json()['id']}/"

    def finish(self, job: dict[str, Any]) -> dict[str, Any]:
        while (job := self.ask(f"/api/jobs/{job['id']}/").json())["state"] in ("waiting", "running"):
            time.sleep(0.05)
        assert job["state"] == "done", job
        return job["result"]


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{time.perf_counter() - start:7.2f} s  {name}", flush=True)


def one_article(site: Site, town: str) -> float:
    title = f"Harbour of {town} closes for repairs"
    record = {"title": title, "text": f"{title}, its operator said. " * 40, "published": datetime.now(UTC).isoformat()}
    start = time.perf_counter()
    site.upload("one.jsonl", json.dumps(record).encode())
    placed = f"SELECT story_id FROM stories_membership JOIN archive_article ON id = article_id WHERE title = '{title}'"
    while not column(site.install, f"{placed} AND stage BETWEEN 3 AND 5 AND shown_at > '2020'"):
        time.sleep(0.05)
    return time.perf_counter() - start


def pages_during_import(site: Site, paths: list[str], file: Path) -> None:
    times = defaultdict(list)
    with timed(f"uploading {file.name}, to its last story, while pages are read"):
        upload = site.upload(file.name, file.read_bytes())
        while site.ask(upload).json()["is_running"] or column(site.install, UNFINISHED)[0]:
            for path in paths:
                start = time.perf_counter()
                site.ask(path)
                times[path].append(1000 * (time.perf_counter() - start))
                time.sleep(0.05)
    for path, runs in times.items():
        print(f"{statistics.median(runs):7.0f} ms, p95 {statistics.quantiles(runs, n=20)[-1]:.0f} ms  {path}")


def main(archive: Path, file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        install = Install(shutil.copytree(archive, Path(folder, "home")))
        token = install.run("shell", "--no-imports", "-c", TOKEN).stdout.strip()
        (story,), (entity,) = column(install, LARGEST), column(install, BEST_KNOWN)
        (day,) = column(install, f"SELECT date(last_at) FROM stories_story WHERE id = {story}")
        for command in ("--help", "export --format jsonl", "export --format xlsx", f"backup {folder}/backup"):
            with timed(f"newsgroups {command.replace(folder + '/', '')}"):
                install.start(*command.split(), stdout=DEVNULL, stderr=DEVNULL).wait()
        with timed("newsgroups restore"):
            Install(Path(folder, "restored")).run("restore", Path(folder, "backup"))
        start = time.perf_counter()
        with install.serving() as server:
            site = Site(install, server, token)
            print(f"{time.perf_counter() - start:7.2f} s  serve, to its first page")
            time.sleep(5)  # as long as someone takes to choose a file
            first, *others = (one_article(site, town) for town in TOWNS)
            print(f"{statistics.median(others):7.2f} s  one article, to its story; slowest {max(others):.2f} s", end="")
            print(f", and {first:.2f} s for the first after the start")
            with timed("the day as XLSX"):
                site.ask(f"/day/{day}/?format=xlsx")
            with timed("reclustering a day: preview"):
                asked = site.ask("/api/runs/", "POST", json={"day": day})
                run = site.finish(asked.json())["run"]
            with timed("reclustering a day: applying"):
                site.finish(site.ask(f"/api/runs/{run}/apply/", "POST").json())
            with timed("an event, from the largest story"):
                site.finish(site.ask("/api/events/", "POST", json={"story": story}).json()["job"])
            paths = [f"/day/{day}/", f"/stories/{story}/", f"/trending/?at={day}T23:00", f"/entities/{entity}/"]
            pages_during_import(site, [*paths, "/search/?q=bank", f"/api/stories/?day={day}"], file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("file", type=Path)
    main(**vars(parser.parse_args()))
