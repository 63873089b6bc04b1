import math
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entities.reader import read
from entities.readings import Kind
from entities.salience.companies import salient_companies


def reading(title, text=""):
    return read([(title, text)])[0]


def spellings(title, text=""):
    found = reading(title, text)
    return {name.name: [found.text[start:end] for start, end in name.spans] for name in found.names}


def kinds(title, text=""):
    return {name.name: name.type for name in reading(title, text).names}


def companies(title, text=""):
    names = reading(title, text).names
    return [names[index].name for index in salient_companies([(name, name.type) for name in names])]


def test_the_spellings_of_a_name_become_one():
    found = spellings("Goldman profit falls", "Goldman Sachs Group Inc said profit fell. Goldman’s traders lost money.")
    assert found == {"Goldman Sachs Group Inc": ["Goldman", "Goldman Sachs Group Inc", "Goldman"]}


def test_an_acronym_joins_the_name_it_stands_for():
    found = spellings("GE takes a charge", "General Electric Co took a charge. GE said it was sorry.")
    assert found == {"General Electric Co": ["GE", "General Electric Co", "GE"]}


def test_a_definition_and_a_ticker_are_read():
    text = 'Northern Vale Therapeutics N.V. ("Norvat") (Nasdaq: NVTX) began a trial. Norvat expects results soon.'
    [name] = reading("", text).names
    assert (name.type, name.listings, len(name.spans)) == (Kind.COMPANY, ("NASDAQ:NVTX",), 2)


def test_a_company_is_not_a_longer_name_that_begins_like_it():
    found = spellings("", "Apple Inc shares rose on Monday. Apple Hospitality REIT Inc fell. Apple said little.")
    assert found["Apple Inc"] == ["Apple Inc", "Apple"]
    assert "Apple Hospitality REIT Inc" in found


def test_two_people_with_one_surname_stay_apart():
    assert {"Bill Clinton", "Hillary Clinton"} <= set(kinds("", "Bill Clinton spoke first. Hillary Clinton followed."))


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_shouted_headline_is_repaired_from_the_body(case):
    found = spellings(
        case("Avigilon Joins NVIDIA To Showcase Smart Cameras"),
        "Avigilon Corporation said it will join NVIDIA to showcase its smart cameras.",
    )
    assert {name: len(places) for name, places in found.items()} == {"Avigilon Corporation": 2, "NVIDIA": 2}


def test_a_headline_alone_names_its_company():
    assert companies("BRIEF-Razorbill Energy Corp Announces Increased Term Loan") == ["Razorbill Energy Corp"]


def test_a_brief_names_its_company_without_a_legal_form():
    text = "March 3 (Reuters) - Al Noor For Money Transfer:\n* FY PROFIT 1.2 MILLION DINARS Source text for Eikon:"
    assert companies("BRIEF-Al Noor For Money Transfer FY Profit Rises", text) == ["Al Noor For Money Transfer"]


def test_wires_regulators_and_exchanges_are_not_an_article_s_companies():
    text = (
        "The Securities and Exchange Commission fined chipmaker Zentrix, a source told Reuters. "
        "Its shares fell on the New York Stock Exchange."
    )
    assert companies("", text) == ["Zentrix"]
    assert kinds("", text)["Reuters"] == kinds("", text)["Securities and Exchange Commission"] == Kind.ORGANISATION


BUSINESS = " The company's shares and profit fell, and investors sold."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Shuji Tarnowe", "Prices will rise, said Shuji Tarnowe, senior market economist at a bank."),
        ("David Halden", "Hedge fund manager David Halden bought more. Halden sees a recovery."),
    ],
)
def test_people_in_business_news_are_not_companies(name, text):
    assert kinds("", text + BUSINESS)[name] == Kind.PERSON


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("", "Zentra Inc adopted a plan (the “Plan”). The Plan is to last, and the Plan will be put to a vote."),
        ("", "Zentra Inc rose. Buyers like Zentra’s ( ZNT.L ) prospects."),
        ("", "Zentra Inc bought back its Common shares. It said that Other revenue rose."),
    ],
)
def test_defined_terms_and_codes_are_no_names(title, text):
    assert list(kinds(title, text + BUSINESS)) == ["Zentra Inc"]


def test_a_legal_form_is_not_taken_from_the_next_name_or_the_middle_of_one():
    assert Kind.COMPANY not in kinds("", "The coach picked Ann Lee, AB de Wet and Bo Chen for the match.").values()
    assert list(kinds("", "Zentra Insurance Co of Peru Ltd rose.")) == ["Zentra Insurance Co of Peru Ltd"]


def test_a_name_with_a_patronymic_is_one_person():
    text = "Prince Alfarid bin Nawaf sold his stake. Prince Alfarid gave no reason."
    assert spellings("", text) == {"Alfarid bin Nawaf": ["Alfarid bin Nawaf", "Alfarid"]}


def test_a_team_is_not_a_company():
    text = "Arsenal beat Chelsea in the league on Sunday. The striker scored two goals, and the coach praised his team."
    assert companies("Arsenal win derby match", text) == []


def test_both_parties_to_a_deal_are_salient_but_not_a_commentator():
    text = (
        "Zentra Holdings Inc said it would buy Orbix Ltd for $2 billion. Orbix shares rose, while Zentra fell. "
        "The price is high, said an analyst at Halden Securities."
    )
    assert companies("Zentra to buy Orbix", text) == ["Zentra Holdings Inc", "Orbix Ltd"]


def test_salience_is_the_geometric_mean_of_prominence_and_frequency():
    names = reading("France raises taxes", "France needs the money. Few agree. Germany objected.").names
    assert {name.name: name.salience for name in names} == pytest.approx(
        {"France": math.sqrt(4 / 4 * 2 / 3), "Germany": math.sqrt(1 / 4 * 1 / 3)}
    )


@pytest.mark.parametrize(
    "title",
    [
        "Siemens streicht Stellen, weil die Nachfrage nach Turbinen nicht mehr wächst",
        "Le gouvernement annonce une réforme des retraites pour Paris",
        "トヨタ、新型車を発表",
    ],
)
def test_other_languages_are_marked(title):
    found = reading(title)
    assert not found.is_english
    assert found.headline == title


def test_a_table_of_results_is_english():
    assert reading(
        "ZENTRA INC 4TH QTR NET", "Shr 12 cts vs 10 cts\nRevs 41.2 mln vs 38.0 mln\nAvg shrs 9,100"
    ).is_english


ITEMS = [
    "Zentra Inc will close a mine.",
    "Orbix Ltd won a port contract.",
    "Halden Foods Corp recalled its soup.",
    "Vexley Plc named a new chairman.",
    "Tarnow AG raised its forecast.",
]


def test_unrelated_items_make_a_digest():
    assert reading("What happened today", "\n".join(ITEMS)).is_round_up


def test_items_held_together_by_a_name_do_not():
    assert not reading("What happened today", "\n".join([*ITEMS, "Zentra supplies them all."])).is_round_up


def test_a_headline_can_announce_a_digest():
    assert reading("PRESS DIGEST - Business - March 3", ITEMS[0]).is_round_up


NEWSLETTER = "This is the web version of Ledger, our daily newsletter."


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("Zentra closes a mine", NEWSLETTER),
        ("Zentra closes a mine", "Good morning, readers."),
        ("Zentra and more", "Here are the main stories of the day."),
        ("Zentra closes a mine: Ledger for March 3rd", ""),
        ("Ledger Today: Zentra’s mine; Orbix’s port; bad soup", ""),
    ],
)
def test_an_issue_of_a_newsletter_is_a_digest_whatever_its_headline_names(title, opening):
    assert reading(title, "\n".join([opening, *ITEMS, *ITEMS[1:]])).is_round_up


def test_a_newsletter_on_one_subject_is_not():
    assert not reading("Zentra closes a mine", "\n".join([NEWSLETTER, *[ITEMS[0], ITEMS[1]] * 4])).is_round_up


def test_a_reading_does_not_depend_on_its_batch():
    texts = [("", ""), ("Zentra closes a mine", ITEMS[0]), ("", ITEMS[1])]
    assert read(texts) == [reading(*text) for text in texts]


PIECES = [
    "Zentra",
    " Inc",
    " Co.",
    "'s",
    " and ",
    "The ",
    "U.S.",
    "(",
    ")",
    '"',
    ":",
    ", ",
    "\n",
    " ",
    "-",
    "İß",
    " & ",
]


@settings(deadline=None, max_examples=150)
@given(*[st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=15).map("".join)] * 2)
def test_any_text_is_read_with_mentions_inside_its_sentences(title, text):
    found = reading(title, text)
    for name in found.names:
        assert name.name
        assert 0 < name.salience <= 1
        assert all(any(s <= start < end <= e for s, e in found.sentences) for start, end in name.spans)


@pytest.mark.parametrize("piece", ["a", "A ", "Zentra Inc, ", "( ", "1,", " ", "By Ann\n"])
def test_a_long_monotonous_text_is_read_quickly(piece):
    reading("Warm up")
    text = piece * (20_000 // len(piece))
    started = time.process_time()
    reading(text[:2000], text)
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    ("title", "text", "lead"),
    [
        ("BRIEF-Zentra Buys Orbix", "May 3 (Reuters) - Zentra Inc:\n* ZENTRA - TO PAY $4 MLN IN CASH FOR ORBIX", ""),
        ("Zentra to close its last copper mine", "Zentra will close its last copper mine.", ""),
        (
            "BRIEF-Zentra to sell a mine",
            "May 3 (Reuters) - Zentra Orbix Copper Mining Co Ltd\n* Says it will sell the mine for 9 million yuan",
            "Says it will sell the mine for 9 million yuan",
        ),
        ("ZENTRA 4TH QTR NET", "Shr 12 cts vs 10 cts\nNOTE: The year ended in early May.", "Shr 12 cts vs 10 cts"),
        ("", "ZENTRA TO PAY $4 MLN IN CASH FOR ORBIX", "ZENTRA TO PAY $4 MLN IN CASH FOR ORBIX"),
    ],
)
def test_a_lead_is_prose_that_adds_to_the_headline(title, text, lead):
    found = reading(title, text)
    assert found.text[slice(*found.lead)] == lead


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Zentra Announces Upsized Offering", "Zentra Inc:\n* ZENTRA - OFFERING OF SHARES WAS UPSIZED TO $9 MILLION"),
        ("Zentra names a director", "Zentra Group, Limited (NASDAQ:ZN), a Delaware Corporation, named a director."),
        ("Zentra buys stake in Qujing-based printing firm", "Zentra Ltd bought a stake in Qujing-based printing firm."),
        ("Zentra Says Orbixa Met Endpoints", "Zentra Inc:\n* ORBIXA (ERENUMAB) MET ITS ENDPOINTS IN A PHASE 3 TRIAL"),
        ("Zentra's ZNT-350 passes a trial", "Zentra Inc said its drug ZNT-350 passed. ZNT-350 will lift its sales."),
        (
            "SHAREHOLDER ALERT: Halden & Voss, LLP Investigates Zentra Inc.",
            "RENO--(BUSINESS WIRE)-- Halden & Voss, LLP announces that it is investigating the board of Zentra Inc.",
        ),
    ],
)
def test_jargon_places_drugs_and_advertising_lawyers_are_not_an_article_s_main_company(title, text):
    assert companies(title, text)[0].split()[0] == "Zentra"


@pytest.mark.parametrize(
    ("stamp", "is_round_up"), [("(0{}40 GMT)", True), ("It is due at 9 a.m. EST (1{}00 GMT).", False)]
)
def test_a_live_blog_is_a_digest_but_a_report_that_converts_times_is_not(stamp, is_round_up):
    entries = [f"{stamp.format(hour)} {item}" for hour, item in enumerate(ITEMS[:3])]
    assert reading("Zentra closes a mine", "\n".join(entries)).is_round_up == is_round_up


def test_a_symbol_that_closes_a_headline_is_not_that_of_the_name_before_it():
    names = reading("Nvidia likely to beat estimates, says Barclays (NVDA:NASDAQ)").names
    assert {(name.company, name.listings) for name in names} == {("barclays", ()), ("nvidia", ())}
    assert any(name.listings for name in reading("Barclays expects a strong year from Nvidia (NVDA:NASDAQ)").names)


def test_a_person_is_never_what_is_bought_and_a_hiring_is_no_deal():
    for title in ("Vinson & Elkins Hires Ed Moberly to Expand London Transactions Practice", "Acme buys out Jane Doe"):
        deal = reading(title).facts.deal
        assert deal is None or not deal.target
