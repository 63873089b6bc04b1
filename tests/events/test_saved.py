from datetime import timedelta

import pytest
from django.utils import timezone

from newsgroups.base.errors import Problem
from newsgroups.events import saved
from newsgroups.events.models import Event
from newsgroups.events.presenters import EventPresenter
from newsgroups.stories.deletion import held_by
from tests import news
from tests.events import collapse
from tests.events.collapse import named, run_up, studied


@pytest.fixture
def event(analyst):
    news.ingest(collapse.ALL)
    return studied(analyst.user)


def scores(event):
    return {story.article.own_id: story.score for story in EventPresenter(event).run_up}


def test_unticking_an_entity_lowers_the_stories_that_name_it(event):
    before = scores(event)
    saved.tick_entity(event, "Harlow Bank", False, by=event.by)
    assert run_up(event)[0] == "auditor"
    assert scores(event)["lenders"] < before["lenders"]
    saved.tick_entity(event, "Harlow Bank", True, by=event.by)
    assert scores(event) == before


def test_verdicts_reorder_the_run_up_and_can_be_taken_back(event):
    before = scores(event)
    saved.judge_story(event, news.article("lenders").pk, False, by=event.by)
    saved.judge_story(event, news.article("choir").pk, True, by=event.by)
    assert (run_up(event)[0], run_up(event)[-1]) == ("choir", "lenders")
    for own_id in ("lenders", "choir"):
        saved.judge_story(event, news.article(own_id).pk, None, by=event.by)
    assert scores(event) == before


def test_a_verdict_moves_the_stories_that_are_like_it(event):
    text = (
        "Tolvane Plc said its lenders had given it until Friday to present a plan for its debt, or lose a rescue loan."
    )
    news.ingest([collapse.record("deadline", -200, "The Ledger", "Lenders set Tolvane a deadline on its debt", text)])
    event = studied(event.by, before=news.article("fall-1").shown_at)
    before = scores(event)["deadline"]
    saved.judge_story(event, news.article("lenders").pk, False, by=event.by)
    lowered = scores(event)["deadline"]
    saved.judge_story(event, news.article("lenders").pk, True, by=event.by)
    assert lowered < before < scores(event)["deadline"]


def test_choices_save_the_event_outlast_a_new_study_and_hold_their_articles(event):
    auditor, choir = named(event, "Corbin")["name"], news.article("choir").pk
    saved.tick_entity(event, auditor, False, by=event.by)
    saved.judge_story(event, choir, True, by=event.by)
    saved.start_study(event, by=event.by)
    news.work()
    event.refresh_from_db()
    assert event.is_saved
    assert auditor not in EventPresenter(event).ticked
    assert run_up(event)[0] == "choir"
    assert choir in held_by([choir])


def test_only_unsaved_events_expire(analyst):
    kept, _ = (saved.start_event(name=name, by=analyst.user) for name in ("kept", "dropped"))
    saved.keep(kept)
    Event.objects.update(changed=timezone.now() - timedelta(days=31))
    saved.start_event(name="new", by=analyst.user)
    assert {event.name for event in Event.objects.all()} == {"kept", "new"}


def test_only_its_maker_or_an_admin_deletes_an_event(sign_in, analyst, admin):
    event = saved.start_event(name="Strike", by=analyst.user)
    with pytest.raises(Problem, match="Only the person"):
        saved.delete_event(event, by=sign_in(name="other").user)
    saved.delete_event(event, by=admin.user)
    assert not Event.objects.exists()
