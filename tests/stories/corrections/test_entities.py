from dataclasses import replace

import pytest

from entities.models import Alias, Entity
from newsgroups.archive.analyser import reanalyse
from newsgroups.archive.models import Article, Mention
from newsgroups.base.errors import Problem
from newsgroups.stories.corrections import entities as verbs
from newsgroups.stories.corrections.undo import undo_correction
from newsgroups.stories.models import CompanyReport
from newsgroups.stories.summary import relinked
from tests import news
from tests.news import article, story_of

pytestmark = pytest.mark.usefixtures("day_of_news")
LATER = news.record(
    "later", 20, "Grid Weekly", "Selkirk Solar Ltd opens a plant", "Selkirk Solar Ltd said it had opened a plant."
)


def entity(start):
    return Entity.objects.filter(name__startswith=start, merged_into=None).order_by("-seen", "pk")[0]


def named_in(own_id):
    return set(article(own_id).mentions.values_list("entity", flat=True))


def companies(own_id):
    return [company.entity for company in story_of(own_id).companies.all()]


def analyse_again():
    reanalyse(Article.objects.all())
    news.work()


def state():
    mentions = Mention.objects.values_list("article", "name", "entity")
    facts = Entity.objects.filter(merged_into=None).values_list("pk", "name", "type", "seen", "locked", "ignored")
    return set(mentions), set(facts), set(Alias.objects.values_list("entity", "key", "is_short"))


def undo(correction):
    undo_correction(correction, by=None)


def test_a_merge_binds_later_news_and_analysis_and_its_undo_hands_those_back():
    keep, absorb = entity("Brantwood"), entity("Selkirk")
    correction = verbs.merge_entities(keep=keep, absorb=absorb, by=None)
    assert companies("deal-1") == [keep]
    news.arrive([LATER])
    analyse_again()
    assert keep.pk in named_in("later") and not absorb.mentions.exists()
    undo(correction)
    assert absorb.pk in named_in("later") and set(companies("deal-1")) == {keep, absorb}


def test_the_reports_that_trending_counts_follow_a_merge_and_its_undo():
    def counted():
        return sorted(CompanyReport.objects.values_list("story", "entity", "shown_at"))

    keep, absorb = entity("Brantwood"), entity("Selkirk")
    before = counted()
    correction = verbs.merge_entities(keep=keep, absorb=absorb, by=None)
    assert counted() == [row for row in before if row[1] != absorb.pk] != before
    undo(correction)
    assert counted() == before


def test_a_split_spelling_binds_later_news_and_overrides_a_merge():
    keep = entity("Brantwood")
    verbs.merge_entities(keep=keep, absorb=entity("Selkirk"), by=None)
    correction = verbs.split_entity(entity=keep, spellings=["Selkirk Solar"], name="Sunco", by=None)
    news.arrive([LATER])
    analyse_again()
    assert entity("Sunco").pk in named_in("later") & named_in("deal-2") and keep.pk not in named_in("later")
    undo(correction)
    analyse_again()
    assert keep.pk in named_in("later") and Entity.objects.get(name="Sunco").merged_into == keep


def test_a_namesake_is_split_off_by_its_articles():
    known = entity("Marta")
    verbs.split_entity(entity=known, articles=[article("deal-2").pk], by=None)
    analyse_again()
    namesake = Entity.objects.exclude(pk=known.pk).get(name=known.name)
    assert [mention.article for mention in namesake.mentions.all()] == [article("deal-2")]
    assert known.pk in named_in("deal-1")


def test_a_name_a_type_and_ignoring_outlast_analysis():
    verbs.rename_entity(entity=entity("Brantwood"), name="BWE", by=None)
    verbs.retype_entity(entity=entity("Dunmore"), type="place", by=None)
    verbs.ignore_entity(entity=entity("Selkirk"), by=None)
    assert (companies("deal-1"), companies("recall-1")) == ([entity("BWE")], [])
    news.arrive([LATER])
    analyse_again()
    assert (companies("deal-1"), companies("recall-1")) == ([entity("BWE")], [])
    assert entity("Selkirk").ignored and entity("Selkirk").pk in named_in("later")


def test_older_stories_get_their_companies_from_a_chore(monkeypatch):
    monkeypatch.setattr(relinked, "AT_ONCE", 1)
    news.ingest([replace(LATER, published=LATER.published.replace(month=5))])
    verbs.retype_entity(entity=entity("Selkirk"), type="place", by=None)
    news.work()
    assert (companies("deal-1"), companies("later")) == ([entity("Brantwood")], [])


def test_an_alias_claims_later_mentions_until_it_is_undone():
    dunmore = entity("Dunmore")
    correction = verbs.add_alias(entity=dunmore, name="Nutkin Brands", by=None)
    news.arrive([news.record("nut", 20, "Northwire", "A new plant", "Nutkin Brands Inc said it had opened a plant.")])
    assert dunmore.pk in named_in("nut")
    undo(correction)
    assert entity("Nutkin").pk in named_in("nut")


def test_undoing_the_first_of_two_merges_frees_only_its_entity():
    selkirk, brantwood, dunmore = map(entity, ("Selkirk", "Brantwood", "Dunmore"))
    first = verbs.merge_entities(keep=brantwood, absorb=selkirk, by=None)
    verbs.merge_entities(keep=dunmore, absorb=brantwood, by=None)
    undo(first)
    assert set(companies("deal-1")) == {selkirk, dunmore}


@pytest.mark.parametrize("order", ["01234567", "76543210", "34160527", "52703614"])
def test_undoing_everything_in_any_order_restores_everything(order):
    before = state()
    made = [
        verbs.rename_entity(entity=entity("Dunmore"), name="Dunco", by=None),
        verbs.rename_entity(entity=entity("Dunco"), name="Dunnest", by=None),
        verbs.retype_entity(entity=entity("Dunnest"), type="product", by=None),
        verbs.merge_entities(keep=entity("Brantwood"), absorb=entity("Selkirk"), by=None),
        verbs.merge_entities(keep=entity("Dunnest"), absorb=entity("Brantwood"), by=None),
        verbs.add_alias(entity=entity("Dunnest"), name="Aerovela", by=None),
        verbs.split_entity(entity=entity("Marta"), articles=[article("deal-2").pk], name="Other", by=None),
        verbs.ignore_entity(entity=entity("Dunnest"), by=None),
    ]
    for place in order:
        undo(made[int(place)])
    assert state() == before


@pytest.mark.parametrize("name", ["", "***", "a\0b", "x" * 201])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Problem, match="A name needs"):
        verbs.rename_entity(entity=entity("Dunmore"), name=name, by=None)


def test_an_index_is_not_the_company_of_its_name_and_a_correction_of_one_leaves_the_other():
    headlines = {"firm": "Dow to cut 4,500 jobs", "index": "Oil plunges as the Dow surges 1,300 in a worldwide rally"}
    news.ingest([news.record(key, 20, "Grid Weekly", title, "") for key, title in headlines.items()])
    firm, index = (article(key).mentions.get(name="Dow").entity for key in headlines)
    assert (firm.type, index.type) == ("company", "other")
    assert (companies("firm"), companies("index")) == ([firm], [])

    verbs.rename_entity(entity=index, name="Dow Jones index", by=None)
    verbs.rename_entity(entity=firm, name="Dow Chemical", by=None)
    analyse_again()
    assert [article(key).mentions.get(name="Dow").entity for key in headlines] == [firm, index]
