"""Measures names and tones for docs/measurements.md, beside stock spaCy and the plain salience formula.

python -m benchmarks.names DATA
"""

import argparse
import gzip
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from entities.ner.recogniser import find_spans
from entities.reader import read
from entities.readings import Kind, Name, Reading, Span
from entities.salience.companies import agreed_type, salient_companies
from entities.salience.formula import salience
from entities.text.name_keys import name_key
from entities.text.sentences import split_sentences
from training.grouping import workspace

Row = dict[str, Any]
Counts = tuple[int, int, int]
"""Right, shown and wanted."""
Scored = list[tuple[set[str], float]]
"""A text's names, each as its spellings and a score."""

LEFT_OUT = ("feeds-0414", "feeds-0609", "business-0119")
LEGAL_FORMS = (
    r"\b(the|and|inc|corp|corporation|co|company|ltd|limited|plc|llc|lp|sa|ag|nv|se|ab|asa|spa|group|holdings?)\b"
)
NUMBERS = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"}
SALIENT = 2


def load(data: Path, name: str) -> list[Row]:
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def texts(rows: list[Row]) -> list[tuple[str, str]]:
    return [(row.get("title") or "", row["text"]) for row in rows]


def f1(counts: Iterable[Counts]) -> tuple[float, float, float]:
    right, shown, wanted = map(sum, zip(*counts, strict=True))
    return 2 * right / (shown + wanted), right / max(shown, 1), right / wanted


def report(name: str, counts: Iterable[Counts]) -> None:
    print("{:58} F1 {:.3f}  precision {:.3f}  recall {:.3f}".format(name, *f1(counts)), flush=True)


def company_key(name: str) -> str:
    """Scoring has its own rule for equal names, so that a change to the product's cannot move the figures."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.sub(r"[\W_]+", " ", re.sub(r"\.com\b|['.]", "", plain))
    return "".join(re.sub(LEGAL_FORMS, "", words).split()).removesuffix("s")


def is_same(*keys: str) -> bool:
    """Labels have short names, so "Ford" is "Ford Motor"."""
    short, long = sorted(keys, key=len)
    return short == long or (len(short) > 2 and long.startswith(short))


def resolved(readings: list[Reading]) -> list[list[Any]]:
    """Each name's entity, in an archive of these texts alone."""
    from entities.linking.update import link
    from entities.models import Entity

    names = [name for reading in readings for name in reading.names]
    links, entities = link(names), Entity.objects.in_bulk()
    link(unlink=names)
    return [[entities[links.entity_of(name)] for name in reading.names] for reading in readings]


def company_counts(rows: list[Row]) -> Iterator[Counts]:
    readings = read(texts(rows))
    for row, reading, entities in zip(rows, readings, resolved(readings), strict=True):
        if "companies" in row:
            chosen = salient_companies(
                [(n, agreed_type(n, Kind(e.type))) for n, e in zip(reading.names, entities, strict=True)]
            )
            yield against_companies({entities[index].name for index in chosen}, row)


def against_companies(names: set[str], row: Row) -> Counts:
    keys = set(map(company_key, names))
    right = sum(any(is_same(key, company_key(form)) for key in keys for form in forms) for forms in row["companies"])
    return min(len(keys), right), len(names), len(row["companies"])


def stock_spans(text: str) -> tuple[list[tuple[int, Span, str]], int]:
    """spaCy's names with their sentence and label, and the number of sentences."""
    sentences = split_sentences(text)
    found = zip(sentences, find_spans([text[start:end] for start, end in sentences]), strict=True)
    spans = [(n, (at + s, at + e), label) for n, ((at, _), ents) in enumerate(found) for s, e, label in ents]
    return [span for span in spans if span[2] not in NUMBERS], len(sentences)


def stock_salience(row: Row, label: str | None = None) -> Scored:
    text = f"{row['title']}\n{row['text']}"
    spans, sentences = stock_spans(text)
    places = defaultdict(list)
    for sentence, (start, end), found in spans:
        if label in (None, found):
            places[text[start:end]].append(sentence)
    return [({name}, salience(at[0], sentences, len(at), len(spans))) for name, at in places.items()]


def subjects_as_companies(rows: list[Row]) -> list[Row]:
    """The feeds days label `subjects`, where the business days list each company's spellings."""
    return [
        row if row["story"] is None else row | {"companies": [[subject["name"]] for subject in row["subjects"]]}
        for row in rows
    ]


def companies(data: Path) -> None:
    for name in LEFT_OUT:
        rows = load(data, f"stories/{name}")
        rows = subjects_as_companies(rows) if name.startswith("feeds") else rows
        report(f"companies, {name}", company_counts(rows))
        labelled = [row for row in rows if "companies" in row]
        stock = [(stock_salience(row, "ORG"), row) for row in labelled]
        trials = [[against_companies(above(scored, step / 20), row) for scored, row in stock] for step in range(20)]
        report("  stock spaCy and the formula, at its best threshold", max(trials, key=f1))


def above(scored: Scored, least: float) -> set[str]:
    return {name for names, score in scored if score >= least for name in names}


def against_spans(found: Iterable[Span], row: Row) -> Counts:
    """Exact spans, but for an article before or a possessive after, on which corpora differ."""

    def bare(start: int, end: int) -> Span:
        name = row["text"][start:end]
        return start + 4 * name.lower().startswith("the "), end - 2 * name.endswith(("'s", "’s"))

    wanted = {bare(start, end) for start, end, label in row["spans"] if label == "Organization"}
    shown = {bare(*span) for span in found}
    return len(shown & wanted), len(shown), len(wanted)


def organisations(data: Path) -> None:
    rows = load(data, "entities/worldwide")
    readings = read(texts(rows))
    ours = [
        [
            (s - 1, e - 1)
            for name in reading.names
            if name.type in (Kind.COMPANY, Kind.ORGANISATION)
            for s, e in name.spans
        ]
        for reading in readings
    ]
    report("organisations, worldwide", map(against_spans, ours, rows))
    stock = [[span for _, span, label in stock_spans(row["text"])[0] if label == "ORG"] for row in rows]
    report("  stock spaCy", map(against_spans, stock, rows))


def spellings(name: Name, reading: Reading) -> set[str]:
    return {name.name, *(reading.text[start:end] for start, end in name.spans)}


def salient_keys(row: Row) -> list[set[str]]:
    entities = [entity for entity in row["entities"] if entity["score"] >= SALIENT]
    return [set(map(name_key, filter(None, [entity["title"], *entity["spots"]]))) for entity in entities]


def against_salient(scored: Scored, row: Row, least: float) -> Counts:
    shown, wanted = [set(map(name_key, names)) for names, score in scored if score >= least], salient_keys(row)
    right = min(sum(any(keys & other for other in b) for keys in a) for a, b in ((shown, wanted), (wanted, shown)))
    return right, len(shown), len(wanted)


def report_salience(name: str, scored: list[Scored], rows: list[Row]) -> None:
    """The threshold is chosen on the even articles, and the figure is that of the odd ones."""
    pairs = list(zip(scored, rows, strict=True))
    least = max((step / 40 for step in range(40)), key=lambda t: f1(against_salient(*p, t) for p in pairs[::2]))
    report(name, (against_salient(*pair, least) for pair in pairs[1::2]))


def saliences(data: Path) -> None:
    rows = load(data, "entities/sel")
    readings = read(texts(rows))
    for title, score in (("salience, sel (held-out half): focus", "focus"), ("  the formula on our names", "salience")):
        report_salience(title, [[(spellings(n, r), getattr(n, score)) for n in r.names] for r in readings], rows)
    report_salience("  the formula on stock spaCy", [stock_salience(row) for row in rows], rows)


def round_ups(data: Path) -> None:
    for day in ("0111", "0115", "0116", "0119"):
        rows = load(data, f"stories/business-{day}")
        pairs = [
            (r.is_round_up, row.get("excluded") == "summary") for r, row in zip(read(texts(rows)), rows, strict=True)
        ]
        counts = [(shown and wanted, shown, wanted) for shown, wanted in pairs]
        report(f"round-ups, business-{day} ({sum(wanted for _, wanted in pairs)} labelled)", counts)


def tones(data: Path) -> None:
    """Of the labelled names, those that we take for companies. The tagger has not seen every fifth of sentfin."""
    sentfin = [row for row in load(data, "facts/sentfin") if int(row["id"]) % 5 == 0]
    headlines = [row | {"title": row["text"], "text": ""} for row in sentfin]
    for title, rows in (("finentity", load(data, "facts/finentity")), ("sentfin", headlines)):
        pairs = []
        for row, reading in zip(rows, read(texts(rows)), strict=True):
            companies = [name for name in reading.names if name.type == Kind.COMPANY]
            found = {company_key(form): name.tone for name in companies for form in spellings(name, reading)}
            pairs += [(each["sentiment"], found.get(company_key(each["name"]))) for each in row["entities"]]
        judged = [pair for pair in pairs if pair[1]]
        right, opposite = (
            fmean(a == b for a, b in judged),
            fmean({*pair} == {"positive", "negative"} for pair in judged),
        )
        print(f"tones, {title}: {len(judged)} of {len(pairs)} names, right {right:.3f}, reversed {opposite:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds stories/, entities/ and facts/")
    args = parser.parse_args()
    with workspace(None):
        for measure in (companies, organisations, saliences, tones, round_ups):
            measure(args.data)


if __name__ == "__main__":
    main()
