"""A story as one row of a list, for pages, the API and downloads alike. Any number of rows takes three queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import F
from django.urls import reverse

from entities.models import Entity
from entities.text.language import ENGLISH
from newsgroups.accounts.languages import reading_languages
from newsgroups.archive.models import Article, Publisher
from newsgroups.stories.listing.days import DayFigures
from newsgroups.stories.models import Story
from newsgroups.stories.summary.headlines import leading_report, merit
from newsgroups.stories.summary.languages import Languages, story_languages
from newsgroups.web.common.leads import Lead, fitting_lead, row_lead
from newsgroups.web.common.row_reports import OTHERS_SHOWN, reports_for_rows


@dataclass(frozen=True)
class StoryRow:
    story: Story
    article: Article
    """The one that gives the headline: the most representative of the day, or of the story's latest day."""
    companies: Sequence[Any]
    """Entities, each with the story's `tone` for it."""
    reports: Sequence[Article]
    """Its articles in time order, without reprints. Of a large story, only those that a row can show."""
    day: date | None
    """The day that it is listed on, if the list is one day's."""
    counted: DayFigures | None = None
    """Its share of the figures in the header of a day's page."""
    why: Sequence[str] = ()
    """What gave it its importance, in a list that is ranked."""

    @cached_property
    def lead(self) -> Lead:
        """That of the headline's article. If it has none that bears on the headline, the day's best that does."""
        own, language = self.article, self.article.language or ENGLISH
        others = (each for each in self.reports if each != own and (each.day, each.language) == (own.day, own.language))
        best_first = [own, *sorted(others, key=lambda each: merit(each, own.day), reverse=True)]
        leads = list(dict.fromkeys(each.standfirst for each in best_first if each.standfirst))
        return row_lead(fitting_lead(leads, own.headline, language), own.headline, language)

    @property
    def publishers(self) -> list[Publisher]:
        return list(dict.fromkeys(report.publisher for report in [self.article, *self.reports] if report.publisher))

    @cached_property
    def languages(self) -> Languages:
        return story_languages(self.reports)

    @property
    def shows_languages(self) -> bool:
        return len(self.languages.codes) > 1 or not reading_languages().issuperset(self.languages.codes)

    @property
    def breadth(self) -> int:
        """Its independent publishers. In a day's list, only those of that day."""
        if self.day is None:
            return self.story.publishers or 1
        return len({report.publisher_id for report in self.reports if report.day == self.day} - {None}) or 1

    @property
    def breadth_url(self) -> str:
        """The articles that `breadth` counts, which are the whole story unless it has publishers on other days."""
        if self.breadth == (self.story.publishers or 1):
            return self.story.get_absolute_url()
        return reverse("search", query={"q": f"story:{self.story.pk} on:{self.day}", "view": "articles"})

    @property
    def others(self) -> list[Article]:
        """Every other outlet's first headline comes before anyone's second."""
        firsts = {report.publisher_id: report for report in reversed(self.reports)}
        firsts.pop(self.article.publisher_id, None)
        others = [report for report in self.reports if report != self.article]
        return sorted(others, key=lambda report: firsts.get(report.publisher_id) != report)[:OTHERS_SHOWN]

    @property
    def newest(self) -> int:
        """The id of the report that arrived last."""
        return max(report.pk for report in self.reports)

    @property
    def is_continuing(self) -> bool:
        return self.day is not None and self.reports[0].day < self.day

    @property
    def link(self) -> str:
        """Going up from a story leads to its latest day, so a list of an earlier day names itself."""
        is_earlier = self.day is not None and self.day < self.reports[-1].day
        return self.story.get_absolute_url() + (f"?day={self.day}" if is_earlier else "")

    @property
    def latest(self) -> Article:
        return next((report for report in reversed(self.reports) if self.day in (None, report.day)), self.reports[-1])


def story_rows(story_ids: Sequence[int], day: date | None = None) -> list[StoryRow]:
    """In the order given. Stories that have lost their articles are left out."""
    stories = Story.objects.filter(articles__gt=0).select_related("headline__publisher").defer("headline__text")
    by_id = stories.select_related("deal__buyer", "deal__target").defer("deal__evidence").in_bulk(story_ids)
    companies, reports = defaultdict(list), defaultdict(list)
    entities = Entity.objects.filter(story_companies__story__in=story_ids, ignored=False).only("name", "type", "ticker")
    entities = entities.annotate(story=F("story_companies__story"), tone=F("story_companies__tone"))
    for entity in entities.order_by("story_companies__rank"):
        companies[entity.story].append(entity)
    for article in reports_for_rows([story for story in by_id.values() if story.articles > 1], day):
        reports[article.story].append(article)
    return [
        StoryRow(
            story, leading_report(story.headline, reports[pk], day), companies[pk], reports[pk] or [story.headline], day
        )
        for pk in story_ids
        if (story := by_id.get(pk)) and story.headline
    ]
