from datetime import timedelta

import pytest
from django.utils import timezone

from newsgroups.archive import analysing, pulse
from newsgroups.archive.models import Pulse
from newsgroups.site.sweep import attempt, due_chores
from tests import news

pytestmark = pytest.mark.django_db
LONG_AGO = timezone.now() - timedelta(hours=1)


@pytest.fixture(autouse=True)
def running_for_an_hour(monkeypatch):
    monkeypatch.setattr(pulse, "STARTED", LONG_AGO)


def test_health_fails_while_no_worker_sweeps(client):
    assert client.get("/healthz").status_code == 503
    due_chores()
    assert client.get("/healthz").json() == {"ok": True, "problems": []}


def test_health_fails_when_due_work_is_not_done_and_recovers_when_it_is(client):
    news.store(news.DAY)
    assert due_chores() == ["analyse"]
    Pulse.objects.exclude(due_since=None).update(due_since=LONG_AGO)
    assert "“analyse” work is due" in client.get("/healthz").json()["problems"][0]
    attempt("analyse")
    assert client.get("/healthz").status_code == 200


def test_the_status_shows_backlog_rates_and_failures_to_admins(admin, analyst, monkeypatch):
    news.store(news.DAY)
    due_chores()
    attempt("analyse")
    news.store([news.record("late", 20, "Northwire", "Late news", "")])
    monkeypatch.setattr(analysing, "analyse_for_a_while", lambda: 1 / 0)
    assert attempt("analyse") == 0
    assert due_chores() == ["resolve"]

    work = {row["name"]: row for row in admin.get("/api/status/").json()["work"]}
    assert (work["analyse"]["waiting"], work["analyse"]["last_day"], work["resolve"]["waiting"]) == (1, 7, 7)
    assert "division by zero" in admin.get("/status/").text
    assert analyst.get("/status/").status_code == analyst.get("/api/status/").status_code == 403
