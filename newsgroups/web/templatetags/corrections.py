"""What the correction tools on other features' pages need."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from entities.readings import Kind
from newsgroups.stories.corrections.history import in_force_on

register = template.Library()
SHOWN = 4
FRESH = timedelta(minutes=10)
"""For this long one key undoes a correction. Later, a stray key press must not."""


@register.inclusion_tag("corrections/in_force.html", takes_context=True)
def corrections_on(context: template.Context, subject: Any) -> dict[str, Any]:
    """The latest corrections in force on a story, an article or an entity."""
    latest = list(in_force_on(subject)[:SHOWN])
    own = next((each for each in latest if each.by == context["user"] and timezone.now() - each.created < FRESH), None)
    return {"corrections": latest, "own": own, "request": context["request"]}


@register.simple_tag
def entity_types() -> list[str]:
    return [kind.value for kind in Kind]
