from typing import Any

from newsgroups.site.command import DatabaseCommand
from newsgroups.site.worker import brokered_app


class Command(DatabaseCommand):
    help = "Run the schedule, where there is a broker. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        brokered_app().start(["--quiet", "beat"])
