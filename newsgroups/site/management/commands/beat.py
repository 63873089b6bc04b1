from typing import Any

from newsgroups.site.command import DatabaseCommand
from newsgroups.site.worker import SWEEP, need_broker, work


class Command(DatabaseCommand):
    help = "Run the schedule, where there is a broker. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        need_broker()
        work([SWEEP], "solo", 1)
