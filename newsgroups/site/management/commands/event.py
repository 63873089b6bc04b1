import json
from typing import Any

from django.core.management import CommandParser

from entities.errors import Problem
from newsgroups.site.command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Rank the entities that were involved in an event."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--method", default="default", metavar="NAME")
        parser.add_argument("--online", action="store_true", help="ask the live Wikipedia")

    def handle(self, *args: Any, name: str, method: str, online: bool, **options: Any) -> None:
        from entities.wikipedia.finding import find_page
        from entities.wikipedia.related import related_entities
        from newsgroups.events.wikis import open_wiki

        wiki = open_wiki(online)
        if not (page := find_page(wiki, name).page):
            raise Problem(f"Wikipedia has no page for “{name}”.")
        related = related_entities(wiki, page, method)
        entities = [{"name": one.title, "score": one.score, "snippet": one.snippet.text} for one in related]
        self.stdout.write(json.dumps({"entities": entities, "run_up": []}))
