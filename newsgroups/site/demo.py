"""The demo's fictional week of news, passed through the real pipeline."""

import tomllib
from collections.abc import Iterator, Mapping
from datetime import datetime, time, timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from annotation.tasks import start_task
from newsgroups.accounts.links import first_admin
from newsgroups.accounts.models import User
from newsgroups.archive.models import Article, Source
from newsgroups.archive.progress import Progress
from newsgroups.desk.briefs.drafting import make_brief
from newsgroups.desk.models import Watchlist
from newsgroups.desk.watching.lists import make_watchlist
from newsgroups.events.saved import keep, start_event
from newsgroups.intake.records import Record
from newsgroups.intake.storing import store_records
from newsgroups.site.sweep import finish_articles
from newsgroups.stories.days import load_day
from newsgroups.stories.evaluation.gold_sets import gold_from_labels
from newsgroups.stories.evaluation.running import start_evaluation
from newsgroups.stories.models import Story

ARTICLES = Path(__file__).parent / "demo_articles"
EVENT = "Marrowgate collapse"
WATCHED = "Marrowgate Foods, Caldermoor Bank, Halvorn, Ostrevant, Nerivane, Kestravia, Torvassen, Solvenna"


def load_demo(progress: Progress) -> None:
    source, _ = Source.objects.get_or_create(kind=Source.Kind.FILE, name="The fictional sample")
    if not source.listings.exists():
        store_records(demo_records(timezone.localtime()), source)
    finish_articles(progress)
    if not Watchlist.objects.exists():
        furnish(first_admin(), {record.own_id: record.story for record in demo_records(timezone.localtime())})


@transaction.atomic
def furnish(user: User, stories: Mapping[str, str | None]) -> None:
    """Something on every page, made by the verbs that a user would call. The worker finishes the slow ones."""
    today = timezone.localdate()
    make_watchlist(by=user, name="Companies to watch", names=WATCHED, searches=["recall OR strike"])
    top = load_day(today).ranked()[:3]
    make_brief(
        by=user, title="Morning brief", stories=sorted(Story.objects.filter(pk__in=top), key=lambda s: top.index(s.pk))
    )
    keep(start_event(by=user, name=EVENT))
    start_task(by=user, day=today, name="Today's news")
    labels = {pk: stories[own_id] for pk, own_id in Article.objects.values_list("pk", "own_id") if stories[own_id]}
    gold = gold_from_labels(labels, {}, name="The fictional sample (model-labelled)", by=user)
    start_evaluation(gold, {"default": {}, "ne-salience": {}}, sweep=True, by=user)


def demo_records(now: datetime) -> Iterator[Record]:
    files = sorted(ARTICLES.glob("*.toml"))
    rows = {row["id"]: row for file in files for row in tomllib.loads(file.read_text("utf-8"))["article"]}
    for row in rows.values():
        yield Record(
            own_id=row["id"],
            title=row["title"],
            text=rows[row.get("reprints", row["id"])]["text"].strip(),
            publisher=row["source"],
            published=moment(row["day"], time.fromisoformat(row["time"]), now),
            story=row.get("story"),
        )


def moment(days_ago: int, clock: time, now: datetime) -> datetime:
    """Today's articles are squeezed into the hours that have passed, so that none lies in the future."""
    midnight = datetime.combine(now.date() - timedelta(days=days_ago), time(), now.tzinfo)
    passed = min((now - midnight) / timedelta(days=1), 1)
    return midnight + timedelta(hours=clock.hour, minutes=clock.minute) * passed
