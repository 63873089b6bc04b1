"""Stored articles in the form in which events compare them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils import dateformat
from numpy.typing import NDArray

from entities.readings import Span, full_text
from entities.text.lexicon import CALENDAR
from entities.text.words import stem
from newsgroups.archive.models import Article, Stage
from newsgroups.events.findings import Quote
from newsgroups.grouping.profiles import decode, gists
from newsgroups.search.words import sentence_words
from newsgroups.stories.summary.appearances import appearances_in
from newsgroups.stories.summary.story_entities import Appearance

Vector = NDArray[np.float32]
MOST_SENTENCES = 40
HALF_WEIGHT_AT = 5
OPENING = 4
"""The headline and three sentences."""


@dataclass(eq=False)
class Report:
    article: Article
    story: int
    spans: list[Span]
    """The headline's, then those of the sentences."""
    appearances: list[Appearance]
    gist: Vector

    @cached_property
    def sentences(self) -> list[str]:
        text = full_text(self.article.title, self.article.text)
        return [text[start:end] for start, end in self.spans]

    @cached_property
    def sentence_stems(self) -> list[dict[str, str]]:
        return [words_by_stem(sentence) for sentence in self.sentences]

    @cached_property
    def opening_stems(self) -> set[str]:
        return set[str]().union(*self.sentence_stems[:OPENING])

    @property
    def type(self) -> str:
        """Its story's type of news."""
        return self.article.membership.story.type

    @cached_property
    def stem_weights(self) -> dict[str, float]:
        """A unit vector. News says first what it is about, so a word counts for less the later it comes."""
        counts: dict[str, float] = defaultdict(float)
        for number, found in enumerate(self.sentence_stems):
            for key in found:
                counts[key] += HALF_WEIGHT_AT / (HALF_WEIGHT_AT + number)
        length = sum(counts.values()) ** 0.5
        return {key: count**0.5 / length for key, count in counts.items()}

    @cached_property
    def saliences(self) -> dict[int, float]:
        return {seen.entity: seen.name.salience for seen in reversed(self.appearances)}

    def likeness(self, gist: Vector) -> float:
        """A cosine that can serve as a weight."""
        return max(0.0, float(self.gist @ gist))

    def mentions(self, number: int, entities: Collection[int]) -> list[Span]:
        """Where these entities are named within a sentence."""
        first, last = self.spans[number]
        spans = (span for seen in self.appearances if seen.entity in entities for span in seen.name.spans)
        return sorted((start - first, end - first) for start, end in spans if first <= start and end <= last)

    def quote(self, number: int, entities: Collection[int]) -> Quote:
        article, text, marks = self.article, self.sentences[number], self.mentions(number, entities)
        return Quote(text=text, marks=marks, source=source_of(article), url=article.url, article=article.pk)


def source_of(article: Article) -> str:
    return f"{article.publisher or 'Article'}, {dateformat.format(article.day, 'j M Y')}"


def words_by_stem(sentence: str) -> dict[str, str]:
    """The words that say something, as the index spells them, so that a stem can be searched for."""
    found = (word for word in sentence_words(sentence) if word[0].isalpha() and word not in CALENDAR)
    return {key: word for word in found if (key := stem(word))}


def read_reports(article_ids: Collection[int]) -> list[Report]:
    """In time order. Junk and articles that are still to be read or grouped are left out."""
    rows = Article.objects.filter(pk__in=article_ids).select_related("analysis", "publisher", "membership__story")
    articles = [a for a in rows if not a.is_junk and a.stage >= Stage.GROUPED and hasattr(a, "membership")]
    articles.sort(key=lambda article: (article.shown_at, article.pk))
    appearances = appearances_in(article.pk for article in articles)
    vectors = gists(decode([bytes(article.analysis.profile) for article in articles]))
    return [
        Report(each, each.membership.story_id, each.analysis.sentences[:MOST_SENTENCES], appearances[each.pk], gist)
        for each, gist in zip(articles, vectors, strict=True)
    ]


def centre(weighted: Mapping[Report, float]) -> Vector:
    vector = np.sum([weight * report.gist for report, weight in weighted.items()], axis=0)
    return vector / max(np.linalg.norm(vector), 1e-9)
