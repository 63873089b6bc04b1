"""The stories of a day, in the current time zone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta

from newsgroups.archive.calendar import local_day, midnight, noon
from newsgroups.archive.models import Article, Articles, Stage
from newsgroups.stories.models import StoryCompany
from newsgroups.stories.ranking import coverage


@dataclass(frozen=True)
class Day:
    """Who covered what on one day. Its mappings are by story, the most recently covered first."""

    reports: dict[int, Counter[int | None]]
    """The number of the story's articles that day from each publisher, with reprints counting 0."""
    sizes: Counter[int]
    subjects: dict[int, list[int]]
    """The story's salient companies."""

    @property
    def articles(self) -> int:
        return sum(self.sizes[story] for story in self.reports)

    def ranked(self) -> list[int]:
        """By the number and variety of independent publishers; among equals, the latest first."""
        return sorted(self.reports, key=lambda story: -coverage(self.reports[story].values()))

    def only(self, *, company: int = 0, publisher: int = 0) -> "Day":
        """A filter chooses stories. Their rank still comes from all their coverage."""
        kept = {
            story: reports
            for story, reports in self.reports.items()
            if (not publisher or publisher in reports) and (not company or company in self.subjects.get(story, ()))
        }
        return replace(self, reports=kept)

    def companies(self) -> list[tuple[int, int]]:
        """Each company with its number of stories, the most covered first."""
        weights: defaultdict[int, list[float]] = defaultdict(list)
        for story, reports in self.reports.items():
            for company in self.subjects.get(story, ()):
                weights[company].append(coverage(reports.values()))
        return [(pk, len(weights[pk])) for pk in sorted(weights, key=lambda pk: -sum(weights[pk]))]


def load_day(day: date) -> Day:
    articles = Article.objects.on_days(day, day).filter(membership__isnull=False)
    reports: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    sizes, subjects = Counter[int](), defaultdict(list)
    for story, outlet, copy_of in articles.order_by("-shown_at", "-pk").values_list(
        "membership__story", "publisher", "copy_of"
    ):
        reports[story][outlet] += copy_of is None
        sizes[story] += 1
    companies = StoryCompany.objects.filter(story__in=articles.values("membership__story"), entity__ignored=False)
    for story, company in companies.order_by().values_list("story", "entity"):
        subjects[story].append(company)
    return Day(reports, sizes, subjects)


def digests_of(day: date) -> Articles:
    digests = Article.objects.on_days(day, day).filter(is_digest=True, is_junk=False, copy_of=None, membership=None)
    return digests.select_related("publisher").defer("text").order_by("-shown_at")


def latest_day() -> date | None:
    return nearest_day(None, earlier=True)


def nearest_day(day: date | None, *, earlier: bool) -> date | None:
    """The closest day with news before or after this one."""
    found = []
    for date_only, start_of in ((False, midnight), (True, noon)):
        articles = Article.objects.filter(date_only=date_only, is_junk=False).exclude(
            stage__lt=Stage.GROUPED, membership=None
        )
        if day and earlier:
            articles = articles.filter(shown_at__lt=start_of(day))
        elif day:
            articles = articles.filter(shown_at__gte=start_of(day + timedelta(days=1)))
        moment = articles.order_by("-shown_at" if earlier else "shown_at").values_list("shown_at", flat=True).first()
        found += [local_day(moment, date_only)] if moment else []
    return (max if earlier else min)(found, default=None)
