"""Filters for events' pages."""

from django import template

from newsgroups.events.findings import Quote

register = template.Library()


@register.filter
def pieces(quote: Quote) -> list[tuple[str, bool]]:
    """Its text in runs, and whether each is marked."""
    text, runs, at = quote["text"], [], 0
    for start, end in quote["marks"]:
        if start >= at:
            runs += [(text[at:start], False), (text[start:end], True)]
            at = end
    return [*runs, (text[at:], False)]
