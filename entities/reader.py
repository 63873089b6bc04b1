"""Reads texts: their own sentences, the names in them, and what happened. Each reading depends on its text alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from entities.directory import Directory, open_directory
from entities.encoding.downloads import MULTILINGUAL, is_fetched
from entities.encoding.opening import Opening, encode_openings
from entities.facts.extraction import find_facts, tone_of
from entities.facts.labels import Tone
from entities.foreign.names import find_foreign_candidates, tag_foreign
from entities.ner.candidates import Candidate, find_candidates
from entities.ner.mentions import Labelled
from entities.ner.recogniser import find_spans
from entities.ner.tagger import Tags, tag
from entities.readings import Kind, Name, Reading, Text
from entities.salience.focus import Features, describe, focus
from entities.text.drafts import Draft, make_draft
from entities.text.leads import is_worth_showing
from entities.text.round_ups import is_round_up

VERSION = 6
MOST_SHORT_FORMS = 5
NAMES_WITHIN, MOST_NAMES = 100_000, 300
"""Names are looked for in so many characters, and the most salient are kept. Only lists and filings have more."""


@dataclass(frozen=True)
class Examined:
    """All of reading but the focus model, which is fitted on this. A text without an opening has no names."""

    draft: Draft
    tags: Tags | None
    candidates: list[Candidate]
    features: list[Features]


def read(texts: Sequence[Text], directory: Directory | None = None) -> list[Reading]:
    """The default directory is the shipped one."""
    return [reading for reading, _ in read_with_openings(texts, directory)]


def read_with_openings(
    texts: Sequence[Text], directory: Directory | None = None
) -> list[tuple[Reading, Opening | None]]:
    """With each reading the encoder's vectors, if it was read."""
    examined = examine(texts, directory or open_directory())
    return [(as_reading(each), each.tags.opening if each.tags else None) for each in examined]


def examine(texts: Sequence[Text], directory: Directory) -> list[Examined]:
    drafts = [make_draft(*text) for text in texts]
    tagged = _tags(drafts, directory)
    # spaCy reads on where the tagger stops, so a batch of headlines never loads it.
    rest = [
        (number, index)
        for number, (draft, tags) in enumerate(zip(drafts, tagged, strict=True))
        for index in (range(max(1, tags.opening.whole_sentences), len(draft.sentences)) if tags else ())
        if draft.is_english and index not in draft.shouted and draft.spans[index][0] < NAMES_WITHIN
    ]
    recognised: list[dict[int, list[Labelled]]] = [{} for _ in drafts]
    for (number, index), spans in zip(rest, find_spans([drafts[n].sentences[i] for n, i in rest]), strict=True):
        recognised[number][index] = spans
    return [_examine(*each, directory) for each in zip(drafts, tagged, recognised, strict=True)]


def _tags(drafts: Sequence[Draft], directory: Directory) -> list[Tags | None]:
    """A foreign text has none until the multilingual encoder has been fetched, which reading never does."""
    worded = {at: each for at, each in enumerate(drafts) if any(map(str.isalnum, chain(*each.sentences[:3])))}
    english = {
        at: each.sentences for at, each in enumerate(drafts) if each.is_english and "".join(each.sentences).strip()
    }
    openings = zip(english, encode_openings(list(english.values())), strict=True)
    found = {at: tag(opening, english[at], directory) for at, opening in openings}
    foreign = {at: each for at, each in worded.items() if not each.is_english}
    if foreign and is_fetched(MULTILINGUAL):
        openings = zip(
            foreign, encode_openings([each.sentences for each in foreign.values()], MULTILINGUAL), strict=True
        )
        found |= {
            at: tag_foreign(each, foreign[at].sentences, foreign[at].language, directory) for at, each in openings
        }
    return [found.get(at) for at in range(len(drafts))]


def _examine(draft: Draft, tags: Tags | None, recognised: dict[int, list[Labelled]], directory: Directory) -> Examined:
    if tags is None:
        return Examined(draft, None, [], [])
    if draft.is_english:
        candidates = find_candidates(draft.sentences, draft.shouted, tags, recognised, directory)[:MOST_NAMES]
    else:
        reach = sum(start < NAMES_WITHIN for start, _ in draft.spans)
        candidates = find_foreign_candidates(draft.sentences[:reach], tags, draft.language, directory)[:MOST_NAMES]
    lead = draft.spans.index(draft.body.lead) if draft.body.paragraphs else 0
    return Examined(draft, tags, candidates, describe(candidates, len(draft.sentences), lead, tags))


def as_reading(examined: Examined) -> Reading:
    draft, tags, candidates = examined.draft, examined.tags, examined.candidates
    lead, headline = draft.body.lead, draft.text[slice(*draft.spans[0])]
    return Reading(
        text=draft.text,
        sentences=tuple(draft.spans),
        names=tuple(_name(draft, tags, *pair) for pair in zip(candidates, examined.features, strict=True) if tags),
        lead=lead if is_worth_showing(draft.text[slice(*lead)], headline) else (lead[0], lead[0]),
        language=draft.language,
        is_round_up=tags is not None and is_round_up(draft.text, draft.sentences, candidates, tags),
        facts=find_facts(draft.text, draft.spans, candidates, tags, draft.language) if tags else None,
    )


def _name(draft: Draft, tags: Tags, candidate: Candidate, features: Features) -> Name:
    referent = candidate.referent
    offsets = [draft.spans[mention.sentence][0] for mention in referent.mentions]
    others = {mention.key: mention.spelling for mention in referent.mentions if mention.key != referent.key}
    return Name(
        name=candidate.name,
        type=candidate.kind,
        spans=tuple((at + m.start, at + m.end) for at, m in zip(offsets, referent.mentions, strict=True)),
        salience=candidate.salience,
        focus=focus(features),
        listings=candidate.listings,
        evidence=candidate.evidence,
        short_forms=tuple(others.values())[:MOST_SHORT_FORMS],
        company=candidate.company.id if candidate.company else "",
        tone=tone_of(candidate, tags) if candidate.kind == Kind.COMPANY else Tone.NEUTRAL,
    )
