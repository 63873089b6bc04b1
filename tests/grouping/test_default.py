import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rewrites import rewrite
from newsgroups.archive.analysis import analyse
from newsgroups.grouping.batches import FREE, Batch, Rules
from newsgroups.grouping.default import group, reopened, scored_pairs
from newsgroups.grouping.metrics import numbered, score
from newsgroups.grouping.profiles import decode
from tests.needs import corpus
from tests.news import DEAL

HOUR = 3600
REPORTS = [(record.title, record.text) for record in DEAL[:2]]


def batch_of(texts, hours=None, publishers=None):
    size = len(texts)
    times = np.array(range(size) if hours is None else hours, np.float64) * HOUR
    publishers = np.array(range(size) if publishers is None else publishers, np.int64)
    return Batch([each.profile for each in analyse(texts)], times, publishers, np.arange(size), np.full(size, FREE))


def shape(labels):
    return numbered(labels.tolist()).tolist()


def note(company, revenue):
    title = f"BRIEF-{company} Sees Q4 Revenue ${revenue} Mln"
    text = f"Jan 16 (Reuters) - {company} Inc:\n* {company.upper()} SEES Q4 2017 REVENUE ${revenue} MILLION"
    return title, text


def test_no_articles_and_one_article_are_grouped():
    assert shape(group(batch_of([]))) == []
    assert shape(group(batch_of(REPORTS[:1]))) == [0]
    assert [len(column) for column in scored_pairs(batch_of([]))] == [0, 0, 0]


@pytest.mark.parametrize("hours", [[0, 1], [np.nan, np.nan], [0, np.nan]])
def test_two_reports_of_one_deal_are_one_story(hours):
    assert shape(group(batch_of(REPORTS, hours))) == [0, 0]


def test_articles_more_than_three_days_apart_are_not_compared():
    assert len(scored_pairs(batch_of(REPORTS, [0, 73]))[0]) == 0


@pytest.mark.parametrize("publishers", [[1, 1], [1, 2], [-1, -1]])
@pytest.mark.parametrize("hours", [[0, 1], [np.nan, np.nan]])
def test_two_templated_notes_on_different_companies_stay_apart(hours, publishers):
    notes = [note("Halvern Systems", 46.1), note("Ostrander Foods", 212.7)]
    assert shape(group(batch_of(notes, hours, publishers))) == [0, 1]


def test_a_trade_word_does_not_make_two_companies_one():
    notes = [note("Halvern Bancorp", 46.1), note("Ostrander Bancorp", 46.1)]
    [probability] = scored_pairs(batch_of(notes))[2]
    assert probability < 0.05


def test_a_law_firm_s_appeal_is_paired_with_other_appeals_only():
    title, text = REPORTS[0]
    appeals = [(f"{label} ALERT: {title}", f"RENO--(BUSINESS WIRE)-- {text}") for label in ("SHAREHOLDER", "INVESTOR")]
    assert shape(group(batch_of([*REPORTS, *appeals]))) == [0, 0, 2, 2]


def test_articles_without_words_stay_alone():
    assert shape(group(batch_of([("", "..."), ("?", ""), ("the", "")], [np.nan] * 3))) == [0, 1, 2]


def test_other_languages_are_grouped_by_their_news_and_not_by_language():
    texts = [
        ("Brand zerstört Lagerhalle im Hafen von Lüneck", "Ein Brand hat in der Nacht eine Lagerhalle zerstört."),
        ("Lagerhalle im Hafen von Lüneck durch Brand zerstört", "Die Lagerhalle ist in der Nacht abgebrannt."),
        ("Regierung will die Renten erhöhen", "Die Renten sollen im Sommer um drei Prozent steigen."),
        ("Trainer verlässt den Verein nach der Niederlage", "Der Verein hat sich von seinem Trainer getrennt."),
        ("Правительство повысит пенсии", "Пенсии вырастут летом на три процента."),
        ("Тренер покинул клуб после поражения", "Клуб объявил об уходе тренера."),
    ]
    assert shape(group(batch_of(texts))) == [0, 0, 2, 3, 2, 3]


def test_a_digest_joins_nothing_unless_a_rule_says_so():
    batch = batch_of(REPORTS)
    records = decode(batch.profiles).copy()
    records["is_round_up"][1] = True
    batch = replace(batch, profiles=[record.tobytes() for record in records])
    assert shape(group(batch)) == [0, 1]
    assert shape(group(replace(batch, rules=Rules(together=[[0, 1]])))) == [0, 0]


def test_a_rule_keeps_two_reports_of_one_deal_apart():
    assert shape(group(replace(batch_of(REPORTS), rules=Rules(apart=[([0], [1])])))) == [0, 1]


def test_the_stories_of_a_quiet_week_are_found(week):
    batch, stories = week
    assert score(stories, group(batch)).rand_gain >= 0.65


def test_the_order_of_articles_changes_nothing(week):
    batch, _ = week
    order = np.random.default_rng(1).permutation(len(batch.profiles))
    assert shape(group(batch.part(order))) == shape(group(batch)[order])


def test_stricter_makes_more_stories(week):
    looser, usual, stricter = (len(set(group(week[0], strictness))) for strictness in (-1, 0, 1))
    assert looser < usual < stricter


def test_a_new_article_reopens_the_story_that_it_may_belong_to_and_few_others(week):
    batch, stories = week
    largest = stories == np.bincount(stories).argmax()
    new = np.flatnonzero(largest & (batch.originals == np.arange(len(stories))))[-1]
    found = reopened(replace(batch, settled=np.where(np.arange(len(stories)) == new, FREE, stories)))
    assert set(np.flatnonzero(largest & ~found)) == {new}
    assert found.sum() < len(stories) / 4


def test_a_new_article_is_scored_as_in_a_whole_run_and_moves_no_other(week):
    batch, stories = week
    whole = {(left, right): probability for left, right, probability in zip(*scored_pairs(batch), strict=True)}
    new = max(whole, key=whole.get)[1]
    arriving = replace(batch, settled=np.where(np.arange(len(stories)) == new, FREE, stories))
    for left, right, probability in zip(*scored_pairs(arriving), strict=True):
        assert new in (left, right)
        assert probability == pytest.approx(whole[left, right], abs=1e-4)
    assert shape(group(arriving)) == shape(stories)


def test_a_story_of_130_articles_holds_together():
    rows = corpus("stories/groundnews.jsonl.gz")
    stories = numbered(row["story"] for row in rows)
    rows = [rows[at] for at in np.flatnonzero(stories == np.bincount(stories).argmax())]
    texts, outlets = [(row["title"], row["text"][:1000]) for row in rows], numbered(row["source"] for row in rows)
    labels = group(batch_of(texts, np.linspace(0, 24, len(rows)), outlets))
    assert len(rows) >= 130
    assert np.bincount(labels).max() >= 0.7 * len(rows)


def test_hundreds_of_rewrites_of_one_event_are_one_story():
    chance = random.Random(1)
    rewrites = [(row["title"], row["text"]) for row in (rewrite("", True, chance) for _ in range(600))]
    texts = [*rewrites, note("Halvern Systems", 46.1)]
    labels = group(batch_of(texts, np.linspace(0, 12, len(texts)), np.arange(len(texts)) % 150))
    assert np.bincount(labels).max() >= 0.95 * len(rewrites)
    assert labels[-1] not in labels[:-1]


def test_a_company_written_as_one_word_and_as_two_is_the_same_company():
    texts = [
        (
            f"{name} to raise its lowest wage to $11 an hour",
            f"{name} Inc {words} to $11 an hour from February. {name} {rest} after the tax cut.",
        )
        for name, words, rest in [
            ("Val-Shop", "said it would raise starting pay", "will also hand staff a bonus of up to $1,000"),
            ("Valshop", "is lifting the wage of new workers", "promised bonuses of as much as $1,000"),
        ]
    ]
    assert shape(group(batch_of(texts))) == [0, 0]


@pytest.mark.parametrize(
    "headlines",
    [
        ("Accenture acquires Nordvik Consulting", "Accenture acquires Brightloom Analytics"),
        ("Siemens to buy software maker Altrion for $1.2 billion", "Siemens to buy rail firm Voltera for $340 million"),
        ("Airbus wins order for 40 jets from IndiGo", "Airbus wins order for 12 jets from Finnair"),
        ("Unilever names Carla Mendes as finance chief", "Unilever names Tom Whitlock as head of its ice cream unit"),
        ("Morgan Stanley raises Nvidia price target to $250", "Barclays raises Nvidia price target to $275"),
        ("Vanguard Group Inc. Buys 12,400 Shares of Apple Inc.", "Norges Bank Buys 88,100 Shares of Apple Inc."),
        ("3 Reasons to Buy Amazon Stock Right Now", "Is Amazon Stock a Buy Before Earnings?"),
    ],
)
def test_one_company_s_two_pieces_of_like_news_within_an_hour_stay_apart(headlines):
    assert shape(group(batch_of([(headline, "") for headline in headlines], [0, 0.5]))) == [0, 1]
