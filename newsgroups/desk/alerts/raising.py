"""The last stage: raise an alert for each new story that a watchlist matches."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from entities.chunks import chunks
from newsgroups.archive.leases import try_lease
from newsgroups.archive.models import Article, Mention, Stage
from newsgroups.desk.alerts.queueing import owners_zone, queue_alerts
from newsgroups.desk.models import Alert, Covered, Watch, Watchlist
from newsgroups.desk.sharing import analysts
from newsgroups.desk.watching.lists import watches_of
from newsgroups.desk.watching.names import find_newcomers
from newsgroups.desk.watching.quoting import showing_sentences
from newsgroups.search.about import IS_ABOUT
from newsgroups.search.finding import matching_articles
from newsgroups.search.parsing import parse_query
from newsgroups.stories.models import Membership
from newsgroups.stories.trending import timely

BATCH = 2000
FRESH = timedelta(days=2)
AHEAD = timedelta(days=1)
"""A date without a time, or a publisher's clock, can put today's article this far in the future."""


def raise_alerts() -> int:
    """One batch, the newest first. Alerts and stages are saved together, so that a crash repeats and loses nothing."""
    with try_lease("alerter") as held:
        if held is None:
            return 0
        waiting = Article.objects.at(Stage.INDEXED)
        ids = list(waiting.order_by("-pk").values_list("pk", flat=True)[:BATCH])
        find_newcomers()
        candidates = possible_alerts(fresh_reports(ids))
        with transaction.atomic():
            held.confirm()
            save_alerts(ids, candidates)
            return waiting.filter(pk__in=ids).update(stage=Stage.DONE)


def fresh_reports(ids: Collection[int]) -> dict[int, datetime]:
    """Those that may alert, the earliest published first, with when each arrived."""
    now = timezone.now()
    fresh = timely(now - FRESH, now + AHEAD).filter(pk__in=ids, copy_of=None, is_junk=False)
    return dict(fresh.order_by("shown_at", "pk").values_list("pk", "first_seen"))


def possible_alerts(arrived: dict[int, datetime]) -> list[Alert]:
    """One for each article and watchlist that match. What arrived before a watch was set is no news to it."""
    if not arrived:
        return []
    about = defaultdict(set)
    for entity, pk in Mention.objects.filter(IS_ABOUT, article__in=arrived).values_list("entity", "article"):
        about[entity].add(pk)
    matched: dict[int, dict[Watchlist, list[Watch]]] = {pk: defaultdict(list) for pk in arrived}
    for watch in watches_of(Watchlist.objects.filter(owner__in=analysts())).select_related("watchlist__owner"):
        for pk in about[watch.subject.pk] if watch.subject else searched(watch, arrived):
            if arrived[pk] >= watch.created:
                matched[pk][watch.watchlist].append(watch)
    hits = [(watches, pk) for pk, by_list in matched.items() for watches in by_list.values()]
    quoted = showing_sentences([(watches[0], pk) for watches, pk in hits])
    return [
        Alert(watchlist=first.watchlist, article_id=pk, matched=labels([first, *others]), sentence=snippet.text)
        for (first, *others), pk in hits
        if (snippet := quoted.get((first, pk)))
    ]


def labels(watches: Sequence[Watch]) -> list[str]:
    return list(dict.fromkeys(map(str, watches)))


def searched(watch: Watch, ids: Collection[int]) -> set[int]:
    if not watch.is_search:
        return set()
    with timezone.override(owners_zone(watch.watchlist)):
        return matching_articles(parse_query(watch.text), ids)


def save_alerts(ids: Collection[int], candidates: Sequence[Alert]) -> None:
    """Every article of a story that has alerted is marked, so that no part that is split off it alerts again."""
    if not candidates and not Covered.objects.exists():
        return
    stories = Membership.objects.filter(pk__in=ids).values("story")
    story_of = dict(Membership.objects.filter(story__in=stories).values_list("pk", "story"))
    marks = {
        mark
        for some in chunks(story_of)
        for mark in Covered.objects.filter(article__in=some).values_list("watchlist", "article")
    }
    alerted = defaultdict(set)
    for watchlist, pk in marks:
        alerted[story_of[pk]].add(watchlist)
    # Read again and locked, since one may have been changed or deleted meanwhile.
    watchlists = Watchlist.objects.select_for_update().in_bulk({alert.watchlist_id for alert in candidates})
    raised = defaultdict(list)
    for alert in candidates:
        story = story_of.get(alert.article_id)
        if story and alert.watchlist_id in watchlists.keys() - alerted[story]:
            alerted[story].add(alert.watchlist_id)
            raised[watchlists[alert.watchlist_id]].append(alert)
    wanted = {(watchlist, pk) for pk, story in story_of.items() for watchlist in alerted[story]}
    Covered.objects.bulk_create(Covered(watchlist_id=watchlist, article_id=pk) for watchlist, pk in wanted - marks)
    for alerting, alerts in raised.items():
        queue_alerts(alerting, Alert.objects.bulk_create(alerts))
