"""What a new version changes in an article."""

from django.utils import timezone

from newsgroups.archive.analysing import reanalyse
from newsgroups.archive.models import Article
from newsgroups.intake.arrivals import Arrival
from newsgroups.intake.recognising import Holder

EDITABLE = ["title", "text", "url", "url_key", "published", "date_only", "shown_at"]


def edit(holder: Holder, item: Arrival, *, from_feed: bool) -> bool:
    """Whether anything changed. A summary never replaces a full text, and the first date stays."""
    old, new = holder.article, item.article
    before, has_moved = values(old), old.url_key != new.url_key
    is_second_hand = from_feed and not holder.is_listed and item.version.is_summary
    is_outdated = has_moved and old.published and new.published and new.published < old.published
    if not is_outdated and not (is_second_hand and old.text):
        edit_text(holder, item)
    if not is_outdated and not is_second_hand:
        old.title = new.title or old.title
        if has_moved and new.url:
            old.url, old.url_key = new.url, new.url_key
    take_date(old, new)
    if values(old) == before:
        return False
    if holder.summary and holder.summary.site and item.version.is_summary:
        # Its page has probably changed too.
        holder.summary.fetch_at, holder.summary.attempts = timezone.now(), 0
    if old.pk:
        save_edit(old)
    return True


def edit_text(holder: Holder, item: Arrival) -> None:
    old, text, summary = holder.article, item.article.text, holder.summary
    if item.version.is_summary and not holder.is_summary:
        if summary:
            summary.text = text
    elif text and (holder.is_summary or len(text) >= len(old.text) / 2):
        if summary and not item.version.is_summary:
            summary.text, summary.is_replaced, summary.fetch_at = summary.text or old.text, True, None
        old.text = text


def take_date(old: Article, new: Article) -> None:
    if old.published is None and new.published:
        old.published, old.date_only, old.shown_at = new.published, new.date_only, new.shown_at


def save_edit(article: Article) -> None:
    article.save(update_fields=EDITABLE)
    reanalyse(Article.objects.filter(pk=article.pk))


def values(article: Article) -> list[object]:
    return [getattr(article, name) for name in EDITABLE]
