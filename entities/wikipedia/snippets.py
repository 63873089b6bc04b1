"""The sentences that say how an entity was involved."""

from collections.abc import Iterable
from dataclasses import dataclass

from entities.readings import Span
from entities.sentences import split_sentences
from entities.wikipedia.mentions import Candidate, EventPage
from entities.wikipedia.wikitext import ENDS_A_SENTENCE, Part

LENGTH = 3


@dataclass(frozen=True)
class Sentence:
    text: str
    mentions: tuple[Span, ...] = ()
    """Where the entity is named in `text`."""


@dataclass(frozen=True)
class Snippet:
    sentences: tuple[Sentence, ...]
    source: str
    """The title of the page that is quoted."""
    url: str
    is_introduction: bool = False
    """Nothing better was found than the opening of the entity's own page."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def first_sentences(event: EventPage, candidate: Candidate) -> Snippet:
    """The paper's snippet."""
    return _quote(event, candidate, _quotable(event, candidate)[:LENGTH])


def best_sentences(event: EventPage, candidate: Candidate) -> Snippet:
    snippet = first_sentences(event, candidate)
    return snippet if snippet.sentences else introduction(event, candidate)


def introduction(event: EventPage, candidate: Candidate) -> Snippet:
    page = candidate.page
    sentences = tuple(Sentence(page.introduction[start:end]) for start, end in split_sentences(page.introduction)[:2])
    return Snippet(sentences, page.title, page.url, True) if sentences else _quote(event, candidate, [])


def _quotable(event: EventPage, candidate: Candidate) -> list[int]:
    numbers = dict.fromkeys(mention.sentence for mention in candidate.mentions)
    return [
        number
        for number in numbers
        if (sentence := event.sentences[number]).part in (Part.LEAD, Part.BODY, Part.LIST)
        and ENDS_A_SENTENCE.search(event.text[sentence.start : sentence.end])
    ]


def _quote(event: EventPage, candidate: Candidate, numbers: Iterable[int]) -> Snippet:
    sentences = []
    for number in numbers:
        start, end, *_ = event.sentences[number]
        spans = tuple((one.start - start, one.end - start) for one in candidate.mentions if one.sentence == number)
        sentences.append(Sentence(event.text[start:end], spans))
    return Snippet(tuple(sentences), event.page.title, event.page.url)
