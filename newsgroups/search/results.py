"""A search's matches as stories."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from entities.models import Entity
from entities.readings import Kind
from newsgroups.archive.about import IS_ABOUT
from newsgroups.archive.models import Article, Listing, Mention
from newsgroups.base.chunks import chunks
from newsgroups.base.lookups import checked
from newsgroups.search.finder import Finder
from newsgroups.search.names import shown_entities
from newsgroups.search.ranking import REACH, headline_matches, relevance
from newsgroups.search.snippets import Snippet, snippets
from newsgroups.stories.listing.tags import tags_for, tags_on
from newsgroups.stories.models import Membership

FARTHEST_REACH = 20_000
ENOUGH = 50
"""Matches that will do for a first look, if more are slow to find."""


@dataclass(frozen=True)
class Hit:
    """A story that has matching articles."""

    story: int
    articles: list[int]
    """Those that match, the one to quote first."""


class Results:
    """The stories of the newest `reach` matches. When ranking, older matches in headlines join them."""

    def __init__(self, finder: Finder, *, ranked: bool, reach: int = REACH, is_first_look: bool = False) -> None:
        self.finder, self.reach = finder, reach
        ids, self.is_complete = finder.first_articles(reach, ENOUGH if is_first_look else reach + 1)
        self.weighed = len(ids)
        ids += headline_matches(finder, reach // 2) if ranked and not self.is_complete else []
        self.scores = relevance(finder, ids) if ranked else dict.fromkeys(ids, 0.0)
        self.stories: dict[int, int] = {}
        self.publishers: dict[int, int] = {}
        self.languages: dict[int, str] = {}
        self.independent_publishers: set[int] = set()
        self.copies: set[int] = set()
        self.round_up_ids: set[int] = set()
        for some in chunks(self.scores):
            self.load(some)
        self.hits = self.group(ranked)

    def load(self, ids: Sequence[int]) -> None:
        stories = dict(Membership.objects.filter(pk__in=ids).values_list("pk", "story"))
        rows = Article.objects.filter(pk__in=ids).values_list("pk", "publisher", "copy_of", "language")
        for pk, publisher, copy_of, language in rows:
            self.copies.update([pk] if copy_of else [])
            self.independent_publishers.update([publisher] if publisher and not copy_of else [])
            if story := stories.get(pk):
                self.stories[pk], self.publishers[pk], self.languages[pk] = story, publisher, language
            elif not copy_of:
                self.round_up_ids.add(pk)

    @property
    def ungrouped(self) -> int:
        """How many matches are in no story."""
        return len(self.scores) - len(self.stories)

    def group(self, ranked: bool) -> list[Hit]:
        by_story = defaultdict(list)
        for pk in self.scores:
            if pk in self.stories:
                by_story[self.stories[pk]].append(pk)
        hits = [Hit(story, sorted(ids, key=self.rank)) for story, ids in by_story.items()]
        return sorted(hits, key=lambda hit: -self.weight(hit)) if ranked else hits

    def rank(self, article: int) -> tuple[bool, float]:
        return article in self.copies, -self.scores[article]

    def weight(self, hit: Hit) -> float:
        """Its best match, and a point for each doubling of its matching reports. Reprints add nothing."""
        reports = sum(pk not in self.copies for pk in hit.articles)
        return self.scores[hit.articles[0]] + math.log2(max(reports, 1))

    def snippets(self, hits: Sequence[Hit]) -> list[Snippet | None]:
        subjects = tuple(entity.pk for entity in self.finder.subjects)
        found = snippets([(hit.articles[0], subjects) for hit in hits], self.finder.query.phrases)
        return [found.get((hit.articles[0], subjects)) for hit in hits]

    def round_ups(self, limit: int) -> list[Article]:
        """Matches that are in no story, the newest first."""
        ids = [pk for pk in self.scores if pk in self.round_up_ids][:limit]
        articles = Article.objects.select_related("publisher").defer("text").in_bulk(ids)
        return [articles[pk] for pk in ids if pk in articles]

    @cached_property
    def by_publisher(self) -> Counter[int]:
        """Numbers of stories, as are the other counts."""
        return Counter(pk for pk, _ in {(self.publishers[pk], story) for pk, story in self.stories.items()} if pk)

    def by_language(self) -> Counter[str]:
        return Counter(code for code, _ in {(self.languages[pk], story) for pk, story in self.stories.items()} if code)

    def by_folder(self) -> Counter[str]:
        found = set()
        for ids in chunks(self.stories):
            rows = Listing.objects.filter(article__in=ids).values_list("article", "source__feed__folder")
            found |= {(folder, self.stories[pk]) for pk, folder in rows if folder}
        return Counter(folder for folder, _ in found)

    def by_tag(self) -> Counter[str]:
        """A tone counts as it would in the query."""
        subjects, found = {entity.pk for entity in self.finder.subjects}, set()
        for pk, tags in tags_on(self.stories).items():
            found |= {(tag, self.stories[pk]) for tag in tags_for(tags, subjects)}
        return Counter(tag for tag, _ in found)

    def by_company(self, limit: int) -> list[tuple[Entity, int]]:
        found = set()
        is_counted = Q() if self.finder.query.passing else checked(IS_ABOUT)
        for ids in chunks(self.stories):
            rows = Mention.objects.filter(is_counted, article__in=ids).values_list("article", "entity")
            found |= {(entity, self.stories[pk]) for pk, entity in rows}
        counts = Counter(entity for entity, _ in found)
        leading = [pk for pk, _ in counts.most_common(20 * limit)]
        companies = shown_entities().filter(pk__in=leading, type=Kind.COMPANY).only("name")
        others = sorted(set(companies) - set(self.finder.subjects), key=lambda each: (-counts[each.pk], each.name))
        return [(entity, counts[entity.pk]) for entity in others[:limit]]
