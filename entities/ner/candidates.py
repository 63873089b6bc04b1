"""From a text's sentences to the things that it names, each with its type and, if it is listed, its company."""

from collections.abc import Sequence
from dataclasses import dataclass

from entities.directory import Company, Directory
from entities.ner.coreference import Referent, gather
from entities.ner.legal_names import opens_brief
from entities.ner.mentions import LEGAL, Labelled, Mention, find_mentions, tagged_mentions
from entities.ner.tagger import Tags
from entities.ner.types import Verdict, classify
from entities.readings import Evidence, Kind
from entities.salience.formula import salience
from entities.text.name_keys import initials


@dataclass(frozen=True)
class Candidate:
    referent: Referent
    kind: Kind
    evidence: Evidence
    salience: float
    company: Company | None
    listings: tuple[str, ...]

    @property
    def name(self) -> str:
        return " ".join(self.referent.spelling.split())

    @property
    def opening(self) -> tuple[int, int]:
        first = self.referent.mentions[0]
        return first.sentence, first.start


def find_candidates(
    sentences: list[str], shouted: set[int], tags: Tags, recognised: dict[int, list[Labelled]], directory: Directory
) -> list[Candidate]:
    """The most salient first. `recognised` has spaCy's spans in the sentences beyond the tagger's reach."""
    mentions = [_mentions(index, sentences, shouted, tags, recognised) for index in range(len(sentences))]
    _drop_closing_tag(sentences[0], mentions[0], directory)
    verdicts = classify(gather(sentences, mentions, {0} | shouted), sentences, tags, directory)
    return as_candidates(verdicts, len(sentences), directory)


def as_candidates(verdicts: dict[Referent, Verdict], sentences: int, directory: Directory) -> list[Candidate]:
    companies = _identify(verdicts, directory)
    total = sum(len(referent.mentions) for referent in verdicts)
    candidates = [
        Candidate(
            referent,
            verdict.kind,
            verdict.evidence,
            salience(referent.mentions[0].sentence, sentences, len(referent.mentions), total),
            companies.get(referent),
            _listings(referent) if verdict.kind == Kind.COMPANY else (),
        )
        for referent, verdict in verdicts.items()
    ]
    return sorted(candidates, key=lambda candidate: -candidate.salience)


def _mentions(
    index: int, sentences: Sequence[str], shouted: set[int], tags: Tags, recognised: dict[int, list[Labelled]]
) -> list[Mention]:
    sentence = sentences[index]
    if index in recognised:
        return find_mentions(index, sentence, recognised[index])
    if index == 1 and opens_brief(sentences[0], sentence):
        return tagged_mentions(index, sentence, [(0, len(sentence.rstrip(": ")), LEGAL)], has_capitals=False)
    return tagged_mentions(index, sentence, tags.names(index), has_capitals=index > 0 and index not in shouted)


def _drop_closing_tag(headline: str, mentions: Sequence[Mention], directory: Directory) -> None:
    """Some outlets end each headline with its subject's symbol: "Acme is a buy, says Barclays (ACM:NYSE)"."""
    if len(mentions) > 1 and (last := mentions[-1]).listings and headline.rstrip().endswith(")"):
        is_taken = any(map(directory.with_symbol, last.listings))
        if is_taken and not directory.identify(last.spelling, last.listings):
            last.listings = ()


def _identify(verdicts: dict[Referent, Verdict], directory: Directory) -> dict[Referent, Company]:
    """Referents that turn out to be one company, such as "Tesla" and "TSLA", become one in `verdicts`."""
    first: dict[Company, Referent] = {}
    for referent in sorted(verdicts, key=lambda each: each.spelling.isupper()):
        if verdicts[referent].kind != Kind.COMPANY:
            continue
        company = directory.identify(referent.spelling, referent.listings)
        company = company or directory.identify(referent.spelling, _listings(referent))
        if company and (known := first.setdefault(company, referent)) is not referent:
            known.absorb(referent)
            known.mentions.sort(key=lambda mention: (mention.sentence, mention.start))
            del verdicts[referent]
    return {referent: company for company, referent in first.items()}


def _listings(referent: Referent) -> tuple[str, ...]:
    """Capitals in brackets after a company's name are its symbol, unless they only shorten the name."""
    defined = (form for mention in referent.mentions[:3] for form in mention.defines if mention.sentence == 0)
    bare = [form for form in defined if form.isupper() and form.lower() not in initials(referent.spelling)]
    return referent.listings or tuple(bare[:1])
