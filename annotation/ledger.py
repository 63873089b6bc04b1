"""A task as it stands, rebuilt from its log on each request."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from uuid import UUID

from annotation.logic import asking, checking
from annotation.logic.log import Entry, standing
from annotation.logic.plan import Plan
from annotation.logic.state import State
from annotation.models import Task
from entities.errors import Problem


@lru_cache(maxsize=16)
def plan_of(key: UUID) -> Plan:
    return Plan.unpack(bytes(Task.objects.values_list("plan", flat=True).get(key=key)))


class Ledger:
    """Each part is worked out when it is first used. Make a new one after adding to the log."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.plan = plan_of(task.key)

    @cached_property
    def log(self) -> list[Entry]:
        return list(map(Entry._make, self.task.decisions.order_by("pk").values_list(*Entry._fields)))

    @cached_property
    def entries(self) -> list[Entry]:
        return standing(self.log)

    @cached_property
    def state(self) -> State:
        return State(self.plan.names, self.entries)

    @cached_property
    def agenda(self) -> asking.Agenda:
        return asking.agenda(self.plan, self.state)

    @cached_property
    def estimate(self) -> asking.Estimate:
        return asking.estimate(self.agenda, self.state)

    @cached_property
    def awaiting_second(self) -> list[Entry]:
        return checking.awaiting_second(self.entries, self.state, self.task.twice)

    @cached_property
    def twice(self) -> list[checking.Twice]:
        return checking.labelled_twice(self.log, self.entries)

    @cached_property
    def disagreements(self) -> list[checking.Twice]:
        return checking.disagreements(self.twice, self.state)

    @cached_property
    def doubts(self) -> list[Entry]:
        return checking.doubts(self.plan, self.state)

    @property
    def kappa(self) -> float | None:
        return checking.kappa(self.twice)

    @property
    def is_done(self) -> bool:
        return self.agenda.is_done and not self.state.contradictions

    def require(self, articles: Iterable[int]) -> None:
        listed = list(articles)
        if not all(article in self.plan.names for article in listed):
            raise Problem("That article is not in this task.")
        if len(set(listed)) < len(listed):
            raise Problem("An article cannot be compared with itself.")
