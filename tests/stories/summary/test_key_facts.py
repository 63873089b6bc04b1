from datetime import timedelta

import pytest

from newsgroups.archive.models import Article
from newsgroups.stories.summary.figures import find_figures, marked
from newsgroups.stories.summary.key_facts import additions, changes, key_facts
from newsgroups.stories.summary.statements import Statement, spread
from tests.news import MIDNIGHT


def text(pk, title, *sentences):
    article = Article(pk=pk, title=title)
    return [Statement(article, each, position) for position, each in enumerate([title, *sentences])]


def facts_of(*texts, **options):
    return key_facts(texts, texts[0][0].article, **options)


def said(facts):
    return [fact.statement.text for fact in facts]


COLLAPSE = "Builder Tolland collapsed on Monday after its banks refused further loans."
DEBT = "Tolland owes lenders 900 million pounds and has a pension deficit of 580 million pounds."
JOBS = "The government will keep paying 12,000 workers on public contracts in schools and hospitals."
FIRST = text(
    1, "Tolland collapses as banks refuse loans", COLLAPSE, "“We are very sad,” its chairman told staff.", DEBT
)
SECOND = text(
    2,
    "Builder Tolland goes into liquidation",
    "Tolland, the builder, collapsed on Monday when banks refused it further loans.",
    "The pension deficit at Tolland is 580 million pounds, and it owes lenders 900 million pounds.",
    JOBS,
)


@pytest.mark.parametrize(
    ("sentence", "figures"),
    [
        ("It paid $2.4 billion, up 28 percent, and cut 300 jobs.", ["$2.4 billion", "28 percent", "300 jobs"]),
        ("At least 19 people died, and six others are missing.", ["19", "six"]),
        ("The S&P 500 index fell on 12 March 2024 for 3 days, before the May 14 meeting.", []),
    ],
)
def test_amounts_and_counts_are_marked_but_not_dates_or_names(sentence, figures):
    pieces = marked(sentence, find_figures(sentence))
    assert [piece for piece, is_figure in pieces if is_figure] == figures
    assert "".join(piece for piece, _ in pieces) == sentence


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [("$2.4 billion", "$2.38 bln", True), ("$2.41 billion", "$2.44 billion", False), ("10 dead", "12 dead", False)],
)
def test_a_rounded_figure_agrees_with_the_exact_one(one, other, agree):
    assert find_figures(one)[0].agrees_with(find_figures(other)[0]) == agree


def test_key_facts_hold_the_figures_and_say_nothing_twice():
    found = said(facts_of(FIRST, SECOND))
    assert found[0] == COLLAPSE and JOBS in found
    assert sum("580 million" in each for each in found) == sum("collapsed" in each for each in found) == 1


def test_a_sentence_that_is_already_quoted_is_not_repeated():
    assert not any("580 million" in each for each in said(facts_of(FIRST, SECOND, quoted=DEBT)))


def test_a_sign_off_and_a_restated_figure_are_no_facts():
    sign_off, restated = (
        "Dana Whitlock reports from London. //wire.example/2B0",
        "Creditors fear for 900 million pounds lent under 12,000 separate agreements.",
    )
    assert not {sign_off, restated} & set(
        said(facts_of(text(1, "Tolland fails", COLLAPSE, DEBT, JOBS, sign_off, restated)))
    )


def test_the_facts_of_bare_headlines_are_those_that_say_more():
    titles = [
        "Halvorn Motors recalls electric vans over brake fault",
        "Halvorn recalls its electric vans for a brake fault",
        "Van recall will cost Halvorn $80 million, analysts estimate",
    ]
    assert said(facts_of(*(text(pk, title) for pk, title in enumerate(titles, 1)))) == titles[2:]


FIVE = text(1, "Ferry sinks off Marlow", "Rescuers said five people died when a ferry sank off Marlow on Friday.")
NINE = text(
    2,
    "Marlow ferry toll rises",
    "Rescuers said nine people died when a ferry sank off Marlow on Friday.",
    "Police arrested the captain on suspicion of overloading the vessel.",
)


def test_figures_that_disagree_stand_side_by_side_in_one_fact():
    first, *others = facts_of(FIVE, NINE)
    assert [(each.ours, each.theirs) for each in first.disagreements] == [("five", "nine")]
    assert said(others) == [NINE[2].text]


def test_a_report_that_gives_both_figures_does_not_disagree():
    both = text(2, "Toll rises", NINE[1].text, "Officials had earlier counted five people among the ferry's dead.")
    assert not any(fact.disagreements for fact in facts_of(FIVE, both))


def test_an_article_adds_what_no_earlier_one_said():
    added = additions([FIRST, SECOND, text(3, "Tolland fails", COLLAPSE)], [])
    assert added[2].text == JOBS and 3 not in added


def test_changes_are_changed_figures_and_new_facts_only():
    changed, new = changes([FIVE], [NINE], 3)
    assert (changed.disagreements[0].theirs, changed.disagreements[0].ours) == ("five", "nine")
    assert new.statement is NINE[2]
    assert changes([FIRST], [SECOND[:3]], 3) == []


def test_a_sample_has_both_ends():
    assert spread(range(101), 3) == [0, 50, 100]


@pytest.mark.parametrize(
    "debris",
    [
        "/Harbour Pictures Agency It had flagged a 700 million pounds writedown on hospital contracts in July",
        "Construction Tolland collapses as banks refuse loans Lenders face losses of 700 million pounds.",
        "Despite the writedown of 700 million pounds we remain committed to serving our hospital customers.",
    ],
)
def test_captions_headings_and_unattributed_speech_are_no_facts(debris):
    assert said(facts_of(text(1, FIRST[0].text, COLLAPSE, debris, DEBT))) == [COLLAPSE, DEBT]


def test_a_forecast_and_the_estimate_are_two_facts_though_their_words_are_alike():
    lead = "Chipmaker Norvane raised its profit forecast on Tuesday to fend off a hostile bid."
    forecast = "Norvane forecast a profit of $6.75 a share on revenue of $35 billion."
    estimate = "Analysts on average expected a profit of $3.79 a share on revenue of $9.5 billion."
    assert set(said(facts_of(text(1, "Norvane lifts outlook", lead, estimate, forecast)))) == {lead, forecast, estimate}


def test_a_headline_of_an_earlier_day_is_no_fact():
    result, preview = (
        text(1, "Norvane profit jumps on server chips"),
        text(2, "Investors brace for weak margins in report"),
    )
    for (headline,), hours in ((result, 30), (preview, 26)):
        headline.article.published = headline.article.shown_at = MIDNIGHT + timedelta(hours=hours)
    assert said(facts_of(result, preview)) == [preview[0].text]
    preview[0].article.published = preview[0].article.shown_at = MIDNIGHT
    assert facts_of(result, preview) == []


def test_words_of_another_clause_do_not_make_two_figures_disagree():
    [income] = find_figures("Net income rises 27% as cloud revenue accelerates")
    [revenue] = find_figures("Shares jump as cloud revenue climbs 44%")
    [other] = find_figures("Cloud revenue climbs 40%")
    assert not income.rivals(revenue) and other.rivals(revenue)
