"""Floors for the real commands on days of real, model-labelled business news, a little under what they reach."""

import json
from statistics import fmean

from benchmarks.names import against_companies, company_key, f1, is_same, subjects_as_companies
from benchmarks.ranking import day_order, ranking_scores
from newsgroups.grouping.metrics import numbered, score
from tests.needs import corpus


def ingested(install, folder, rows):
    """The exported articles by id. They go in by title, since the corpus's own order might give stories away."""
    blind = [{name: row[name] for name in ("id", "title", "text", "published", "source", "url")} for row in rows]
    lines = [json.dumps(row) + "\n" for row in sorted(blind, key=lambda row: row["title"])]
    (path := folder / "day.jsonl").write_text("".join(lines))
    install.run("ingest", path)
    return {row["id"]: row for row in map(json.loads, install.run("export", "--format", "jsonl").stdout.splitlines())}


def rand_gain(rows, exported):
    scored = [row for row in rows if row["story"] is not None]
    found = numbered(exported[row["id"]]["story"] for row in scored)
    return score(numbered(row["story"] for row in scored), found).rand_gain


def company_f1(rows, exported):
    return f1(against_companies(set(exported[row["id"]]["companies"]), row) for row in rows if "companies" in row)[0]


def type_accuracy(rows, exported):
    return fmean(row["type"] == exported[row["id"]]["type"] for row in rows if row.get("type"))


def same_name(one, other):
    return bool(one and other) and is_same(company_key(one), company_key(other))


def tone_accuracy(rows, exported):
    """A company that was not found counts as wrong."""
    return fmean(
        any(
            same_name(each["name"], its["name"]) and each.get("tone") == its["tone"]
            for each in exported[row["id"]]["entities"]
        )
        for row in rows
        for its in row.get("subjects", ())
    )


def deal_recall(rows, exported):
    """Of the articles that name both parties."""
    deals = [(row.get("deal") or {}, exported[row["id"]]["deal"] or {}) for row in rows]
    return fmean(
        all(same_name(labelled[party], found.get(party)) for party in ("buyer", "target"))
        for labelled, found in deals
        if labelled.get("buyer") and labelled.get("target")
    )


def involved(install, event):
    return [each["name"] for each in json.loads(install.run("event", event, "--json").stdout)["entities"]]


def test_ingest_finds_the_stories_the_companies_and_the_main_news_of_a_business_day(install, tmp_path):
    rows = corpus("stories/business-0119.jsonl.gz")
    exported = ingested(install, tmp_path, rows)
    assert rand_gain(rows, exported) >= 0.7
    assert company_f1(rows, exported) >= 0.85
    assert type_accuracy(rows, exported) >= 0.8
    assert tone_accuracy(rows, exported) >= 0.6
    assert involved(install, "Vietnam War") == []
    ndcg, wasted = ranking_scores(rows, day_order(install, rows))
    assert ndcg >= 0.62 and wasted <= 0.1


def test_ingest_finds_the_stories_the_facts_and_an_event_in_a_day_of_headlines(install, tmp_path):
    rows = subjects_as_companies(corpus("stories/feeds-0414.jsonl.gz"))
    exported = ingested(install, tmp_path, rows)
    assert rand_gain(rows, exported) >= 0.55
    assert company_f1(rows, exported) >= 0.85
    assert type_accuracy(rows, exported) >= 0.8
    assert tone_accuracy(rows, exported) >= 0.65
    assert deal_recall(rows, exported) >= 0.7
    assert set(involved(install, "Amazon's purchase of Globalstar")[:2]) == {"Amazon", "Globalstar"}
