import pytest

from newsgroups.archive.analysis import analyse
from newsgroups.grouping.explain import most_central, nearest_members, shared_terms
from newsgroups.grouping.terms import term, words
from tests.news import DEAL

TEXTS = [("Storm closes the port", "A storm closed the port."), *((each.title, each.text) for each in DEAL[:2])]


@pytest.fixture(scope="module")
def profiles():
    return [each.profile for each in analyse(TEXTS)]


def test_a_profile_depends_on_its_article_alone(profiles):
    assert analyse(TEXTS[1:2])[0].profile == profiles[1]


def test_a_long_or_odd_text_makes_a_profile_of_the_same_small_size(profiles):
    long = " ".join(f"Item {number} rose." for number in range(700))
    odd = [("", long), ("9" * 400, "٣٤ ½ ² ① \x00"), ("東京で地震", ""), ("", "")]
    assert {len(each.profile) for each in analyse(odd)} == {len(profiles[0])}
    assert len(profiles[0]) <= 2100


@pytest.mark.parametrize(
    "spellings", ["U.S. US", "Nestlé NESTLE Nestle's", "price prices priced", "46.12 46.1", "1,200 1200.0"]
)
def test_spellings_of_one_word_are_one_term(spellings):
    assert len({term(word) for word in words(spellings)}) == 1


def test_each_member_is_explained_by_the_most_similar_other(profiles):
    storm, first, second = nearest_members(profiles, 3)
    assert (first[0], second[0]) == (2, 1)
    assert 0 <= storm[1] < first[1] <= 1
    assert nearest_members(profiles[:1], 1) == [(0, 0)]
    assert [at for at, _ in nearest_members(profiles, 2)] == [1, 0, 1]


def test_the_most_central_is_chosen_among_those_offered(profiles):
    assert most_central(profiles, [0, 2]) == 2
    assert most_central(profiles[1:], [1, 0]) == 1


def test_shared_terms_are_the_telling_ones_as_written():
    shared = shared_terms(DEAL[0].text, DEAL[1].text)
    assert len(shared) == 6
    assert {"Brantwood", "Selkirk"} <= set(shared)
    assert shared_terms("It was on Monday", "On Monday it was") == []
