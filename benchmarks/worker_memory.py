"""Uploads files to a new site, 5,000 articles at a time, and prints its worker's memory after each upload. Linux only.

python -m benchmarks.worker_memory FILE.jsonl.gz...
"""

import gzip
import re
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.serving import TOKEN, Site
from benchmarks.workers import UNFINISHED
from newsgroups.base.chunks import chunks
from tests.faults.databases import column
from tests.processes import Install

UPLOAD = 5000


def children_megabytes(parent: int) -> int:
    """The resident memory of the largest child, which is the worker."""
    children = (pid for each in Path(f"/proc/{parent}/task").glob("*/children") for pid in each.read_text().split())
    sizes = (re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()) for pid in children)
    return max(int(size) for found in sizes for size in found) // 1024


def main(files: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        install = Install(Path(folder, "home"))
        install.run("migrate")
        token = install.run("shell", "--no-imports", "-c", TOKEN).stdout.strip()
        with install.serving() as server:
            site = Site(install, server, token)
            for lines in chunks(
                (line for file in files for line in gzip.decompress(Path(file).read_bytes()).splitlines()), UPLOAD
            ):
                upload = site.upload("part.jsonl", b"\n".join(lines))
                while site.ask(upload).json()["is_running"] or column(install, UNFINISHED)[0]:
                    time.sleep(1)
                (stored,) = column(install, "SELECT count(*) FROM archive_article")
                print(f"{stored:,} articles: {children_megabytes(server.pid)} MB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
