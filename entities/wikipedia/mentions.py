"""An event's page, read for every mention of the entities that it links to."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from entities.readings import Span
from entities.sentences import split_paragraph
from entities.wikipedia.models import Page
from entities.wikipedia.spellings import names_of, short_forms
from entities.wikipedia.wiki import Progress, Wiki
from entities.wikipedia.wikitext import Document, Line, Part

MOST_CANDIDATES = 1000
LONGEST_NAME = 12
WORD = re.compile(r"[^\W_]+")
Words = tuple[str, ...]


class Mention(NamedTuple):
    start: int
    end: int
    sentence: int


@dataclass
class Candidate:
    page: Page
    redirects: list[str]
    mentions: list[Mention] = field(default_factory=list)


@dataclass
class EventPage:
    page: Page
    redirects: list[str]
    sentences: list[Line]
    candidates: list[Candidate]

    @property
    def text(self) -> str:
        return self.page.document.text


def read_event(wiki: Wiki, page: Page, progress: Progress, titles: list[str] | None = None) -> EventPage:
    """The candidates are the articles that the page links to, unless `titles` names others."""
    document = page.document
    if titles is None:
        titles = [title for title, _ in Counter(link.target for link in document.links).most_common(MOST_CANDIDATES)]
    linked = wiki.pages(titles, progress)
    pages = {to.title: to for to in linked.values() if to.state == Page.State.ARTICLE and to.title != page.title}
    redirects = wiki.redirects([page.title, *pages])
    candidates = {title: Candidate(pages[title], redirects[title]) for title in pages}
    links = {
        (start, end): linked[target].title if target in linked else target for start, end, target in document.links
    }
    sentences = _sentences(document)
    starts = [sentence.start for sentence in sentences]
    for start, end, title in _mentions(document.text, links, _dictionary(document.text, links, candidates)):
        if title in candidates and (sentence := bisect_right(starts, start) - 1) >= 0:
            candidates[title].mentions.append(Mention(start, end, sentence))
    return EventPage(page, redirects[page.title], sentences, list(candidates.values()))


def _sentences(document: Document) -> list[Line]:
    """A stop inside a link, as in "Yahoo! Japan", ends none."""
    inside = {position for link in document.links for position in range(link.start + 1, link.end)}
    sentences: list[Line] = []
    for line in document.lines:
        whole = line.part in (Part.BOX, Part.ASIDE, Part.APPENDIX)
        for start, end in [(line.start, line.end)] if whole else split_paragraph(document.text, line.start, line.end):
            if start in inside and sentences:
                start = sentences.pop().start
            sentences.append(Line(start, end, line.part, line.section))
    return sentences


def _dictionary(text: str, links: dict[Span, str], candidates: dict[str, Candidate]) -> dict[Words, list[str]]:
    """Who goes by each spelling. A title outranks a redirect, that an anchor, and that a short form."""
    anchors = defaultdict(set)
    for (start, end), title in links.items():
        if text[start:end].strip():
            anchors[title].add(text[start:end])
    tiers: list[dict[Words, list[str]]] = [defaultdict(list) for _ in range(4)]
    for title, candidate in candidates.items():
        spellings = names_of(title, []), names_of(title, candidate.redirects), names_of(title, [], anchors[title])
        for tier, names in zip(tiers, (*spellings, short_forms(candidate.page)), strict=True):
            for words in {form for name in names for form in _forms(name)}:
                tier[words].append(title)
    return {words: titles for tier in reversed(tiers) for words, titles in tier.items()}


def _forms(name: str) -> Iterator[Words]:
    """A title's first letter is always a capital, so a common noun is sought without it too, and in the plural."""
    words = WORD.findall(name)
    if 0 < len(words) <= LONGEST_NAME and not name.isdigit():
        firsts = {words[0], words[0].lower()} if name[1:].islower() else {words[0]}
        for first in firsts:
            *head, last = first, *words[1:]
            yield (*head, last)
            yield (*head, f"{last}s")


def _mentions(text: str, links: dict[Span, str], dictionary: dict[Words, list[str]]) -> list[tuple[int, int, str]]:
    """Links as they stand, and between them the longest spellings. A shared one means whoever was named last."""
    found: list[tuple[int, int, str]] = []
    last_named: dict[str, int] = {}
    openings = {words[:length] for words in dictionary for length in range(1, len(words) + 1)}
    position = 0
    for (start, end), linked in [*links.items(), ((len(text), len(text)), "")]:
        for first, last, titles in _matches(text, position, start, dictionary, openings):
            title = max(titles, key=lambda title: last_named.get(title, -1))
            last_named[title] = first
            found.append((first, last, title))
        last_named[linked], position = start, end
        found.append((start, end, linked))
    return found


def _matches(
    text: str, start: int, end: int, dictionary: dict[Words, list[str]], openings: set[Words]
) -> Iterator[tuple[int, int, list[str]]]:
    tokens, taken = list(WORD.finditer(text, start, end)), 0
    for index, token in enumerate(tokens):
        if index < taken or (token[0],) not in openings:
            continue
        words: Words = ()
        longest: Words = ()
        for following in tokens[index : index + LONGEST_NAME]:
            words += (following[0],)
            if words not in openings or "\n" in text[token.start() : following.start()]:
                break
            longest = words if words in dictionary else longest
        if longest:
            taken = index + len(longest)
            yield token.start(), tokens[taken - 1].end(), dictionary[longest]
