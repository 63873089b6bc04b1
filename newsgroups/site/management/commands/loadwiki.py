from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from entities.wikipedia.loading import load_dump
from newsgroups.site.command import DatabaseCommand, progress_bars


class Command(DatabaseCommand):
    help = "Load a MediaWiki XML export, so that events can be looked up without the network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dump", type=Path, metavar="DUMP", help="plain, gzip or bzip2")

    def handle(self, *args: Any, dump: Path, **options: Any) -> None:
        with progress_bars() as progress:
            articles, redirects = load_dump(dump, progress)
        self.stdout.write(f"{dump}: {articles:,} articles and {redirects:,} redirects loaded")
