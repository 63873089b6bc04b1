"""Filters that every template has."""

from datetime import date, timedelta

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html

from newsgroups.archive.models import Article

register = template.Library()


@register.filter
def counted(number: int, noun: str) -> str:
    """`3|counted:"story,stories"` is "3 stories"."""
    one, _, many = noun.partition(",")
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@register.filter
def percent(share: float | None) -> str:
    return f"{share or 0:.0%}"


@register.filter
def duration(span: timedelta) -> str:
    minutes = max(round(span.total_seconds() / 60), 1)
    if minutes < 100:
        return counted(minutes, "minute")
    return counted(round(minutes / 60), "hour") if minutes < 48 * 60 else counted(round(minutes / 1440), "day")


def when_text(article: Article, day: date | None = None) -> str:
    if article.date_only:
        return dateformat.format(article.day, "j M Y")
    text = dateformat.format(timezone.localtime(article.shown_at), "H:i" if article.day == day else "j M Y, H:i")
    return text if article.published else f"first seen {text}"


@register.filter
def when(article: Article, day: date | None = None) -> str:
    """An article's time, without its date if it is on the given day."""
    moment = article.published_iso or article.shown_at.isoformat()
    return format_html('<time datetime="{}">{}</time>', moment, when_text(article, day))
