from dataclasses import replace
from datetime import timedelta

import pytest

from newsgroups.archive.reprints import Wording, find_originals
from tests import news
from tests.news import DEAL, REPRINT, article, story_of

LONG = " ".join(each.text for each in DEAL)
NOTE = (
    "{0} announced today that its board of directors has declared a regular quarterly cash dividend of {1} per share "
    "on its common stock, payable to all shareholders of record at the close of business on the last day of the month. "
    "The board reviews the dividend every quarter and sets it in the light of earnings, its capital, the state "
    "of the economy and the rules that apply, and nothing in this notice is a promise about any later payment."
)


def test_a_reprint_under_another_headline_is_found_even_if_cut_short():
    texts = [Wording("Deal", LONG, "Brantwood"), Wording("Other", LONG, ""), Wording("Cut", LONG[:520], "")]
    assert find_originals(texts) == [0, 0, 0]


def test_rewrites_and_updates_that_add_much_are_not_reprints():
    texts = [Wording(each.title, each.text, "Brantwood") for each in DEAL] + [Wording("Update", LONG, "Brantwood")]
    assert find_originals(texts) == [0, 1, 2, 3]


def test_one_template_is_no_reprint_for_another_company_or_another_figure():
    filled = [("Acme", "$0.10"), ("Bolt", "$0.10"), ("Acme", "$0.12"), ("Acme", "$0.10")]
    assert find_originals([Wording("Dividend", NOTE.format(*each), each[0]) for each in filled]) == [0, 1, 2, 0]


def test_bare_headlines_are_compared_by_their_words():
    titles = ["Acme raises its forecast", "Bolt raises its forecast", "Acme Raises Its Forecast", "?!", "…"]
    assert find_originals([Wording(title, "", "") for title in titles]) == [0, 1, 0, 3, 4]


@pytest.mark.django_db
def test_the_earliest_version_is_the_original_even_if_it_arrives_last():
    later = replace(REPRINT, own_id="later", publisher="Hill Times", published=REPRINT.published + timedelta(days=20))
    news.arrive([REPRINT, later])
    link = story_of("reprint")
    news.arrive([DEAL[0]])
    assert article("reprint").copy_of == article("later").copy_of == article("deal-1")
    story = story_of("deal-1")
    assert (story, story.articles, story.copies, story.publishers) == (link, 3, 2, 1)
