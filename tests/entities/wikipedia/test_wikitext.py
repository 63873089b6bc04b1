import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entities.wikipedia.dumps import DumpReader
from entities.wikipedia.subjects import kind_of_subject
from entities.wikipedia.wikitext import PROSE, read_wikitext
from tests.needs import shared


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''Bold''' and ''[[a b|linked]]'' [[ship]]s.", "Bold and linked ships."),
        ('It fell.<ref name="a">{{cite|[[BBC]]}}</ref><ref name="b" /> It rose.<!-- x -->', "It fell. It rose."),
        ("[[File:A.jpg|thumb|A [[b|caption]] [http://a.example c]]]It fell.[[Category:Falls]]", "It fell."),
        ("The {{USS|Hornet|CV-12}} sailed {{convert|5|to|9|km|mi}}.", "The USS Hornet sailed 5 to 9 km."),
        ("{{As of|2016|3}}, {{nowrap|{{lang|fr|le roi}}}} paid {{US$|5}}.", "As of March 2016, le roi paid US$5."),
        ("It landed ({{age|1969}} years ago) safely.{{cn}}", "It landed safely."),
        ("It cost {{inflation|US|5}} in all.", "It cost […] in all."),
        ("AT&amp;T&nbsp;won [http://a.example the case] &lt;b&gt;.", "AT&T won the case <b>."),
        ("One line\nruns on.\n\nAnother.", "One line runs on.\nAnother."),
        ("It fell. {{cite|never closed\n\nIt rose.", "It fell.\nIt rose."),
    ],
)
def test_markup_becomes_what_a_reader_sees(wikitext, text):
    assert read_wikitext(wikitext).text == text


def test_links_know_their_words_their_article_and_their_part_of_the_page():
    document = read_wikitext(
        "{{Infobox war|side={{flag|Peru}}|caption=[[No]]}}\nIn [[la_paz#Old|the city]] and [[wikt:war|war]].\n"
        "== Course ==\n{|\n| [[Chile]] || 5\n|}\n* [[Lima]] fell.\n== See also ==\n=== More ===\n* [[Arica]]"
    )
    found = [
        (document.text[start:end], target, next(line.part for line in document.lines if start < line.end))
        for start, end, target in document.links
    ]
    assert found == [
        ("Peru", "Peru", "box"),
        ("the city", "La paz", "lead"),
        ("Chile", "Chile", "aside"),
        ("Lima", "Lima", "list"),
        ("Arica", "Arica", "appendix"),
    ]


PIECES = ["[[", "]]", "{{", "}}", "|", "=", "\n", "<ref>", "</ref>", "<!--", "{|", "|}", "File:", "convert", "&#0;"]
PIECES += ["a", " ", "Infobox", "'''", "*", ":", "\x00", "(", ")", ".", "frac", "as of", "ship", "&#" + "9" * 5000]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_broken_markup_still_gives_text_with_its_links_in_place(wikitext):
    document = read_wikitext(wikitext)
    assert "\x00" not in document.text
    assert [document.text[line.start : line.end] for line in document.lines] == document.text.splitlines()
    assert all(0 <= start <= end <= len(document.text) for start, end, _ in document.links)


def test_real_articles_keep_no_markup_reference_or_caption():
    with shared("events/enwiki2016.xml.gz").open("rb") as file:
        documents = {page.title: read_wikitext(page.wikitext) for page in DumpReader(file)}
    prose = [one.text[line.start : line.end] for one in documents.values() for line in one.lines if line.part in PROSE]
    assert len(prose) > 5000
    assert not [text for text in prose if re.search(r"\[\[|\]\]|\{\{|\}\}|</?ref|''|&\w+;|thumb\||\dpx|==", text)]
    assert "descends a ladder" not in documents["Apollo 11"].text
    assert "collected 47.5 lb of lunar material" in documents["Apollo 11"].introduction
    kinds = {"Ayn Rand": "person", "Aruba": "place", "Angolan Armed Forces": "organisation", "Acid": "other"}
    assert {title: kind_of_subject(title, documents[title]) for title in kinds} == kinds
