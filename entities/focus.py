"""How likely a text is to be mainly about each of its names: a logistic model over where and how they appear."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from entities.coreference import Referent
from entities.readings import Evidence, Kind
from entities.topics import Topics

Features = dict[str, float]

SOURCE_BEFORE = re.compile(
    r"(?:according to|told|(?:analysts?|economists?|strategists?|officer|\w+ of \w+) (?:at|with|from)|[a-z] -) ?$"
)
SOURCE_AFTER = re.compile(
    r"(?:'s?)? (?:analysts?|strategists?|economists?|survey|poll|data|report|research|study|note)\b|'s [A-Z]\w+ [A-Z]\w+ "
    r"(?:says|said|reports|discusses)| (?:says|said)$| (?:upgrade|downgrade)"
)


@dataclass(frozen=True)
class Candidate:
    referent: Referent
    kind: Kind
    evidence: Evidence
    salience: float

    @property
    def is_body(self) -> bool:
        """Whether it could be a company, once the archive has had its say."""
        return self.kind in (Kind.COMPANY, Kind.ORGANISATION)


def describe(candidates: list[Candidate], sentences: list[str], lead: int, topics: Topics) -> list[Features]:
    most = max((len(candidate.referent.mentions) for candidate in candidates), default=1)
    firms = [candidate for candidate in candidates if candidate.kind == Kind.COMPANY]
    first_firm = min(firms, key=lambda c: (c.referent.mentions[0].sentence, c.referent.mentions[0].start), default=None)
    headline_firms = sum(candidate.referent.mentions[0].sentence == 0 for candidate in firms)
    return [
        _position(candidate, sentences, lead)
        | {
            "share_of_most": len(candidate.referent.mentions) / most,
            "first_company": candidate is first_firm,
            "other_company_in_headline": candidate.is_body
            * (headline_firms > 0)
            * (candidate.referent.mentions[0].sentence > 0),
            "companies": candidate.is_body * math.log1p(len(firms)),
            "business": candidate.is_body * topics.business,
            "is_body": candidate.is_body,
            "stated": candidate.kind == Kind.COMPANY and candidate.evidence == Evidence.STATED,
            "guessed": candidate.evidence == Evidence.GUESSED,
            "is_other": candidate.kind == Kind.OTHER,
        }
        for candidate in candidates
    ]


def _position(candidate: Candidate, sentences: list[str], lead: int) -> Features:
    mentions = candidate.referent.mentions
    first, where = mentions[0], {mention.sentence for mention in mentions}
    as_source = [
        bool(
            SOURCE_AFTER.match(sentences[m.sentence], m.end)
            or SOURCE_BEFORE.search(sentences[m.sentence], max(0, m.start - 30), m.start)
        )
        for m in mentions[:3]
    ]
    return {
        "bias": 1.0,
        "salience": candidate.salience,
        "in_headline": 0 in where,
        "opens_headline": first.sentence == 0 and first.start < 3,
        "in_lead": lead in where,
        "opens_lead": any(m.sentence == lead and m.start < 40 for m in mentions[:4]),
        "only_in_headline": where == {0} and len(sentences) > 3,
        "lateness": math.log1p(max(0, first.sentence - lead)),
        "mentions": math.log(min(len(mentions), 30)),
        "spread": len(where) / len(sentences),
        "as_source": sum(as_source) / len(as_source),
    }


@cache
def _weights() -> Features:
    return json.loads(files("entities").joinpath("data/focus.json").read_text())


def focus(features: Features) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in features.items())))
