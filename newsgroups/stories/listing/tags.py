"""Narrows any list of news to a type, a sector, a tone and a language."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from django.db.models import Q, QuerySet

from entities.facts.labels import NewsType, Sector, Tone
from entities.text.language import LANGUAGE_NAMES
from newsgroups.archive.calendar import midnight
from newsgroups.archive.models import Article
from newsgroups.base.id_lists import id_list
from newsgroups.base.lookups import checked
from newsgroups.stories.listing.days import Day
from newsgroups.stories.models import ArticleTag, Story

VALUES = {
    name: [each.value for each in labels] for name, labels in (("type", NewsType), ("sector", Sector), ("tone", Tone))
} | {"language": list(LANGUAGE_NAMES)}
"""A language is the article's own column. The others are its story's, and are rows of ArticleTag."""
TONE_TAGS = [f"tone:{tone}" for tone in Tone]
BAD_NEWS = f"tone:{Tone.NEGATIVE}"
DAY = timedelta(days=1)


def is_tagged(tag: str, subjects: Collection[int] = ()) -> Q:
    """A condition on ArticleTag. A tone must be for one of the subjects or, if there are none, for any company."""
    return Q(tag=tag, entity__in=subjects) if subjects and tag in TONE_TAGS else Q(tag=tag)


def tags_on(article_ids: Iterable[int], only: str = "") -> dict[int, set[tuple[str, int | None]]]:
    """By article: each tag, or `only` that one, with whom it is for."""
    found: dict[int, set[tuple[str, int | None]]] = {pk: set() for pk in article_ids}
    rows = ArticleTag.objects.filter(article__in=id_list(found))
    if only:
        rows = rows.filter(checked(Q(tag=only)))
    for pk, tag, entity in rows.values_list("article", "tag", "entity"):
        found[pk].add((tag, entity))
    return found


def tags_for(tags: Iterable[tuple[str, int | None]], subjects: Collection[int]) -> set[str]:
    """An article's tags without the tones that are for other companies, as in `is_tagged`."""
    return {tag for tag, entity in tags if entity is None or not subjects or entity in subjects}


@dataclass(frozen=True)
class TagFilter:
    """A field that is empty lets everything pass."""

    type: str = ""
    sector: str = ""
    tone: str = ""
    language: str = ""

    def __bool__(self) -> bool:
        return bool(self.tags)

    def __str__(self) -> str:
        """As a search writes it."""
        return " ".join(self.tags)

    @property
    def tags(self) -> list[str]:
        return [f"{name}:{value}" for name in VALUES if (value := getattr(self, name))]

    @property
    def story_tags(self) -> list[str]:
        """Those that ArticleTag holds."""
        return replace(self, language="").tags

    def passes(self, tags: Collection[tuple[str, int | None]], subjects: Collection[int] = ()) -> bool:
        """Takes an article's, from `tags_on`. It does not look at the language."""
        return tags_for(tags, subjects).issuperset(self.story_tags)

    def in_language(self, articles: QuerySet[Article]) -> QuerySet[Article]:
        return articles.filter(language=self.language) if self.language else articles

    def between(self, start: datetime, end: datetime, subjects: Collection[int] = ()) -> dict[int, int]:
        """The articles that pass, with their stories. It reads indexes alone."""
        rows = ArticleTag.objects.filter(shown_at__range=(start, end)).values_list("article", "story")
        found = [set(rows.filter(is_tagged(tag, subjects))) for tag in self.story_tags]
        if self.language:
            grouped = Article.objects.filter(shown_at__range=(start, end), membership__isnull=False)
            found.append(set(self.in_language(grouped).values_list("pk", "membership__story")))
        return dict(set.intersection(*found))

    def companies_between(self, start: datetime, end: datetime) -> set[int]:
        """Those that the passing articles are about, and have the tone."""
        passing = self.between(start, end)
        tones = [f"tone:{self.tone}"] if self.tone else TONE_TAGS
        rows = ArticleTag.objects.filter(tag__in=tones, shown_at__range=(start, end)).values_list("article", "entity")
        return {entity for article, entity in rows if article in passing}

    def of_day(self, whole: Day, day: date, company: int = 0) -> Day:
        if not self:
            return whole
        passing = self.between(midnight(day) - DAY, midnight(day) + 2 * DAY, [company] if company else [])
        return replace(whole, articles=[each for each in whole.articles if each.pk in passing])

    def of_stories(self, stories: QuerySet[Story], company: int = 0) -> QuerySet[Story]:
        stories = stories.filter(**{name: value for name in ("type", "sector") if (value := getattr(self, name))})
        if self.language:
            stories = stories.filter(pk__in=self.in_language(Article.objects.all()).values("membership__story"))
        toned = ArticleTag.objects.filter(is_tagged(f"tone:{self.tone}", [company] if company else []))
        return stories.filter(pk__in=toned.values("story")) if self.tone else stories


EVERYTHING = TagFilter()
