"""Polls 1,000 feeds on loopback twice with the real command: python -m benchmarks.polling

Every reply takes 200 ms. Of the feeds, 2.5% never finish answering and 2.5% fail. Half send an ETag.
Before the second round every tenth feed gains an item.
"""

import argparse
import itertools
import json
import random
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from tests.processes import Install
from tests.servers import Page, Request, Server

LATENCY = 0.2
ITEMS = 20
WORDS = "bank rate profit merger shares quarter oil steel retail forecast growth debt export tariff plant union".split()  # noqa: SIM905


def headline(feed: int, number: int) -> str:
    return f"Feed {feed}, item {number}"


def item(feed: int, number: int) -> str:
    text = " ".join(random.Random(headline(feed, number)).choices(WORDS, k=50))
    tags = f"<link>/news/{feed}/{number}</link><guid>item-{number}</guid><description>{text}</description>"
    return f"<item><title>{headline(feed, number)}</title>{tags}<pubDate>2024-03-12T10:{number:02}Z</pubDate></item>"


def answering(feed: int, sizes: dict[int, int]) -> Callable[[Request], Page]:
    def answer(request: Request) -> Page:
        time.sleep(LATENCY)
        if feed not in sizes:
            return Page("", 500) if feed % 2 else Page(time.sleep(1) or b" " for _ in itertools.count())
        etag = f'"{sizes[feed]}"'
        if request.headers.get("If-None-Match") == etag:
            return Page(status=304)
        items = "".join(item(feed, number) for number in reversed(range(sizes[feed])))
        return Page(f'<rss version="2.0"><channel>{items}</channel></rss>', headers={"ETag": etag} if feed % 2 else {})

    return answer


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def poll(install: Install, sizes: dict[int, int]) -> None:
    started, cpu = time.monotonic(), cpu_seconds()
    summary = install.run("collect", "--all").stdout.splitlines()[0]
    print(f"{time.monotonic() - started:.1f} s, {cpu_seconds() - cpu:.1f} s of CPU. {summary}")
    script = "import json; print(json.dumps(list(Article.objects.values_list('title', flat=True))))"
    script = f"from newsgroups.archive.models import Article; {script}"
    stored = Counter(json.loads(install.run("shell", "-v0", "-c", script).stdout))
    expected = Counter(headline(feed, number) for feed, size in sizes.items() for number in range(size))
    print(f"  {stored.total():,} articles, {(expected - stored).total()} lost, {(stored - expected).total()} doubled")
    if stored != expected:
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feeds", type=int, default=1000)
    parser.add_argument("--sites", type=int, default=50)
    asked = parser.parse_args()
    sizes = dict.fromkeys(random.Random(1).sample(range(asked.feeds), round(asked.feeds * 0.95)), ITEMS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(Server()) for _ in range(asked.sites)]
        outlines = []
        for feed, server in zip(range(asked.feeds), itertools.cycle(servers)):
            server.pages[f"/{feed}"] = answering(feed, sizes)
            outlines.append(f'<outline xmlUrl="{server.url(f"/{feed}")}"/>')
        (folder / "feeds.opml").write_text(f"<opml><body>{''.join(outlines)}</body></opml>")
        install = Install(folder / "home", NEWSGROUPS_INTRANET_HOSTS=" ".join(server.host for server in servers))
        install.run("feeds", "add", "feeds.opml")
        poll(install, sizes)
        sizes |= dict.fromkeys(list(sizes)[::10], ITEMS + 1)
        poll(install, sizes)


if __name__ == "__main__":
    main()
