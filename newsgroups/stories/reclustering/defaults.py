"""The settings that the nightly run, imports and live assignment use."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from newsgroups.grouping.methods import METHODS, Method
from newsgroups.stories.groupers import usable_method
from newsgroups.stories.models import Run

BUILT_IN = "default"


class Settings(NamedTuple):
    method: str
    options: dict[str, float]

    def __str__(self) -> str:
        method = METHODS[self.method]
        if self.method == BUILT_IN:
            strictness = self.options["strictness"]
            leaning = f"{'stricter' if strictness > 0 else 'looser'} ({strictness:+g})" if strictness else "standard"
            return f"{method.label} method, {leaning}"
        values = (f"{option.label.lower()} {self.options[option.name]:g}" for option in method.options)
        return ", ".join([method.label, *values])


def built_in() -> Settings:
    return Settings(BUILT_IN, METHODS[BUILT_IN].checked())


def settings_of(run: Run) -> Settings:
    return Settings(run.method, METHODS[run.method].checked(run.options))


def chosen_runs() -> QuerySet[Run]:
    return Run.objects.filter(default_since__isnull=False)


def default_settings() -> Settings:
    run = chosen_runs().only("method", "options").order_by("-default_since").first()
    return settings_of(run) if run else built_in()


def live_settings() -> Settings:
    """The paper's methods read several days' texts for each arrival, so they are left to the night."""
    chosen = default_settings()
    return chosen if chosen.method == BUILT_IN else built_in()


def starting_options(method: Method) -> dict[str, float]:
    chosen = default_settings()
    return chosen.options if chosen.method == method.name else method.checked()


def complete_settings(method: str | None, options: dict[str, Any] | None = None) -> Settings:
    """What is not given is taken from the default. Raises Problem for a wrong method or option."""
    found = usable_method(method or default_settings().method)
    return Settings(found.name, found.checked(starting_options(found) | (options or {})))


def make_default(run: Run) -> None:
    usable_method(run.method)
    Run.objects.filter(pk=run.pk).update(default_since=timezone.now())


def restore_built_in() -> None:
    chosen_runs().update(default_since=None)
