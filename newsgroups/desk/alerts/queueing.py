"""Puts alerts into the messages that will carry them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from entities.errors import Problem
from newsgroups.desk.alerts.timing import digests_around
from newsgroups.desk.models import Alert, Delivery, Watchlist

BURST = 10
"""More alerts than this at one moment go as one message."""


def owners_zone(watchlist: Watchlist) -> tzinfo:
    return ZoneInfo(watchlist.owner.time_zone or settings.TIME_ZONE)


def send_time(watchlist: Watchlist) -> datetime:
    now = timezone.now()
    return (
        now if watchlist.digest_hour is None else digests_around(now, watchlist.digest_hour, owners_zone(watchlist))[1]
    )


def queue_alerts(watchlist: Watchlist, alerts: Sequence[Alert]) -> None:
    """Call inside the transaction that saves them."""
    due_at = send_time(watchlist)
    for channel in [] if settings.DEMO else watchlist.channels:
        fields = {"watchlist": watchlist, "channel": channel, "due_at": due_at}
        if watchlist.digest_hour is not None:
            waiting = Delivery.objects.select_for_update().filter(kind=Delivery.Kind.DIGEST, attempts=0, **fields)
            (waiting.first() or Delivery.objects.create(kind=Delivery.Kind.DIGEST, **fields)).alerts.add(*alerts)
            continue
        for some in [alerts] if len(alerts) > BURST else [[alert] for alert in alerts]:
            Delivery.objects.create(kind=Delivery.Kind.ALERT, **fields).alerts.add(*some)


def requeue(watchlist: Watchlist) -> None:
    """After a change of address or hour. What is being retried is tried at once."""
    unsent = watchlist.deliveries.filter(sent_at=None)
    unsent.exclude(channel__in=watchlist.channels).delete()
    unsent.filter(kind=Delivery.Kind.DIGEST, attempts=0).update(due_at=send_time(watchlist))
    unsent.exclude(due_at=None).exclude(problem="").update(due_at=timezone.now())


def failures(watchlists: Iterable[Watchlist]) -> QuerySet[Delivery]:
    """The messages that have not got through. A failed test counts for nothing."""
    unsent = Delivery.objects.filter(watchlist__in=watchlists, sent_at=None)
    return unsent.exclude(problem="").exclude(kind=Delivery.Kind.TEST)


def retry_failures(watchlist: Watchlist) -> int:
    return failures([watchlist]).update(due_at=timezone.now(), attempts=1)


@transaction.atomic
def queue_test(watchlist: Watchlist) -> list[Delivery]:
    """One on each channel. It takes the same way as an alert, and replaces the test before it."""
    if settings.DEMO:
        raise Problem("The demo sends nothing.")
    if not watchlist.channels:
        raise Problem("Give an e-mail address or a webhook first.")
    tests = {"watchlist": watchlist, "kind": Delivery.Kind.TEST}
    Delivery.objects.filter(**tests).delete()
    return [Delivery.objects.create(channel=each, due_at=timezone.now(), **tests) for each in watchlist.channels]


def still_news(alerts: QuerySet[Alert]) -> QuerySet[Alert]:
    """Without those that have since been marked as junk, or merged into the story of an earlier alert."""
    earlier = Alert.objects.filter(
        watchlist=OuterRef("watchlist"),
        pk__lt=OuterRef("pk"),
        article__membership__story=OuterRef("article__membership__story"),
    )
    standing = alerts.filter(~Exists(earlier), article__is_junk=False)
    return standing.select_related("article__publisher", "article__membership").defer("article__text").order_by("-pk")


def feed_alerts(watchlist: Watchlist) -> QuerySet[Alert]:
    """With a daily digest, the feed too gets the day's alerts at that hour."""
    alerts = still_news(watchlist.alerts.all())
    if watchlist.digest_hour is None:
        return alerts
    return alerts.filter(created__lte=digests_around(timezone.now(), watchlist.digest_hour, owners_zone(watchlist))[0])
