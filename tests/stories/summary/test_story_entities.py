import pytest

from entities.readings import Evidence, Kind, Name
from newsgroups.stories.listing.ranking import coverage
from newsgroups.stories.summary.story_entities import (
    Appearance,
    clear_entities,
    ranked_entities,
    story_companies,
)


def seen(entity, kind=Kind.COMPANY, salience=0.8, archive=None, fixed=False, evidence=Evidence.SUGGESTED):
    name = Name(f"E{entity}", kind, (), salience, salience, evidence=evidence)
    return Appearance(entity, name.name, archive or kind, fixed, name)


def test_an_entity_has_the_archives_type_whatever_one_story_takes_it_for():
    articles = [[seen(1, kind, archive=Kind.PERSON)] for kind in (Kind.PERSON, Kind.COMPANY, Kind.COMPANY)]
    assert [part.type for part in ranked_entities(articles)] == [Kind.PERSON]
    assert story_companies(articles) == []


def test_a_name_that_its_text_takes_for_no_company_is_not_the_story_s_company_unless_a_person_says_so():
    assert story_companies([[seen(1, Kind.PLACE, archive=Kind.COMPANY)]]) == []
    assert story_companies([[seen(1, Kind.PLACE, archive=Kind.COMPANY, fixed=True)]]) == [1]


def test_the_least_salient_companies_are_left_out():
    articles = [[seen(2, salience=0.7), seen(1, salience=0.9), seen(3, salience=0.05)] for _ in range(5)]
    articles[0].append(seen(4))
    assert story_companies(articles) == [1, 2]


def test_a_company_that_only_one_of_three_articles_names_is_not_the_story_s():
    articles = [[seen(1), seen(2, salience=0.7)], [seen(1)], [seen(1)]]
    assert (story_companies(articles), story_companies(articles[:2])) == ([1], [1, 2])
    articles[1].append(seen(2, salience=0.05))
    assert story_companies(articles) == [1, 2]


def test_salience_in_a_story_is_the_mean_over_its_articles():
    (part,) = ranked_entities([[seen(1, salience=0.8)], []])
    assert (part.salience, part.articles) == (pytest.approx(0.4), 1)


def test_a_story_lists_no_lesser_name_of_unclear_kind():
    jargon = [seen(1, Kind.OTHER, 0.1), seen(2, Kind.ORGANISATION, 0.1, evidence=Evidence.GUESSED)]
    names = [seen(3, Kind.OTHER), seen(4, Kind.ORGANISATION, 0.1), seen(5, Kind.OTHER, 0.1, archive=Kind.COMPANY)]
    assert [part.entity for part in clear_entities([jargon + names])] == [3, 4, 5]


def test_five_publishers_outrank_one_outlet_s_many_updates():
    assert coverage([1] * 5) > coverage([40]) > coverage([1]) > coverage([0, 0])
