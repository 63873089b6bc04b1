"""The sentence of an article that best shows some words or entities. It is always verbatim."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q

from entities.readings import Span, full_text
from newsgroups.archive.models import Article, Mention, Stage
from newsgroups.base.lookups import checked
from newsgroups.search.highlights import Marker
from newsgroups.search.terms import Phrase

LONGEST = 320
RUN_IN = 60
FULL_SENTENCE = 40
BETTER_WITHIN = 20_000
"""Once a sentence matches, a better one is looked for only in so many characters of the article."""
FRAGMENT = 4
"""A sentence with no more characters than these besides its marks, such as a caption's credit, tells nothing."""

Wanted = tuple[int, tuple[int, ...]]
"""An article, and the entities to show in it."""


@dataclass(frozen=True)
class Snippet:
    article: Article
    text: str
    marks: tuple[Span, ...] = ()
    """Offsets into `text`, in order and apart."""
    shows: int = 0
    """How many different phrases and entities are marked."""
    is_cut_before: bool = False
    is_cut_after: bool = False

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in runs, each with whether it is marked."""
        cuts = [0, *(offset for mark in self.marks for offset in mark), len(self.text)]
        return [(self.text[cuts[at] : cuts[at + 1]], at % 2 == 1) for at in range(len(cuts) - 1)]


def snippets(wanted: Collection[Wanted], phrases: Sequence[Phrase] = ()) -> dict[Wanted, Snippet]:
    ids, entity_ids = {pk for pk, _ in wanted}, {entity for _, entities in wanted for entity in entities}
    articles = Article.objects.select_related("publisher").annotate(sentences=F("analysis__sentences")).in_bulk(ids)
    spans: defaultdict[tuple[int, int], list[Span]] = defaultdict(list)
    mentions = Mention.objects.filter(checked(Q(entity__in=entity_ids)), article__in=ids if entity_ids else ())
    for pk, entity, offsets in mentions.values_list("article", "entity", "spans"):
        spans[pk, entity] += offsets
    marker, found = Marker(phrases), {}
    for pk, entities in wanted:
        if article := articles.get(pk):
            names = [(f"entity {entity}", span) for entity in entities for span in spans[pk, entity]]
            found[pk, entities] = best_snippet(article, article.sentences, names, marker)
    return found


def best_snippet(
    article: Article, sentences: Sequence[Span] | None, names: Sequence[tuple[str, Span]], marker: Marker
) -> Snippet:
    """The first full sentence with the most different marks. The headline serves only if it shows more."""
    whole = full_text(article.title, article.text)
    if not sentences or article.stage < Stage.RESOLVED:
        # Its text has changed, and the offsets belong to the old one.
        sentences, names = [(0, len(article.title)), (len(article.title) + 1, len(whole))], []
    most = len(marker.phrases) + len({name for name, _ in names})
    best, best_rank = Snippet(article, article.lead or article.headline), (0, True, True)
    for number, (start, end) in enumerate(sentences):
        text = whole[start:end]
        marks: list[tuple[Hashable, Span]] = [*marker.spans(text, article.language)]
        marks += [
            (name, (left - start, right - start)) for name, (left, right) in names if start <= left < right <= end
        ]
        shows = len({name for name, _ in marks})
        # A search result has its headline above it already.
        counted = min(shows, 1) if number == 0 and marker.phrases else shows
        marked = merged(span for _, span in marks)
        says_more = sum(right - left for left, right in marked) < len(text) - FRAGMENT
        rank = (counted, number > 0 and says_more, len(text) >= FULL_SENTENCE)
        if rank > best_rank:
            best, best_rank = trimmed(article, text, marked, shows), rank
        if best_rank == (most, True, True) or (best.shows and end > BETTER_WITHIN):
            break
    return best


def merged(spans: Iterable[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found


def trimmed(article: Article, text: str, marks: Sequence[Span], shows: int) -> Snippet:
    """A very long sentence is cut between words, around its first mark."""
    start, end = 0, len(text)
    if end > LONGEST:
        if marks[-1][1] > LONGEST and marks[0][0] > RUN_IN:
            start = text.find(" ", marks[0][0] - RUN_IN, marks[0][0]) + 1 or marks[0][0]
        if end > start + LONGEST:
            end = text.rfind(" ", marks[0][1], start + LONGEST) + 1 or start + LONGEST
    kept = tuple((left - start, min(right, end) - start) for left, right in marks if left < end)
    return Snippet(article, text[start:end], kept, shows, start > 0, end < len(text))
