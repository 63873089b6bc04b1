"""Widens an event from the articles that match it best to all its stories.

The stories taken so far describe the event, the `story` model judges other articles against that description, and this
is repeated. The name plays no part, so different names for one event end at much the same stories.
"""

import math
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping
from datetime import datetime, timedelta

import numpy as np
from django.db.models import Q
from django.utils import timezone

from entities.facts.labels import NewsType
from newsgroups.archive.models import Article
from newsgroups.events.background import AFTERMATH, Background
from newsgroups.events.candidates import likeliest, votes_for
from newsgroups.events.language import Key, heaviest, language_of, mixture
from newsgroups.events.regression import Features, probability
from newsgroups.events.reports import Report, centre, read_reports
from newsgroups.stories.models import Story, ThreadLink

ROUNDS, SEARCHES = 4, 2
TAKEN_FROM, SURE_FROM = 0.4, 0.9
MOST_DESCRIBING, LEADS = 40, 5
FIRST_DAYS, LAST_DAYS, LULL = timedelta(days=3), timedelta(days=3), timedelta(days=30)
READ_FIRST, READ_LATER, READ_LAST = 80, 80, 40
RECURRING = (NewsType.RESULTS, NewsType.NOTICE, NewsType.RATING, NewsType.MARKETS, NewsType.ECONOMY)
"""After a lull, like news of these types is the next quarter's or the next month's, and no part of the same event."""


class Description:
    """What the reports of an event have in common."""

    def __init__(self, chances: Mapping[Report, float], background: Background) -> None:
        best = sorted(chances, key=lambda one: -chances[one])[:MOST_DESCRIBING]
        sizes = Counter(one.story for one in best)
        weights = {one: chances[one] ** 2 / math.sqrt(sizes[one.story]) for one in best}
        whole = sum(weights.values())
        self.reports = {one: weight / whole for one, weight in weights.items()}
        self.gist, self.gists = centre(self.reports), np.array([one.gist for one in best])
        self.language = language_of(self.reports, [], background)
        self.times = {one.story: one.article.shown_at for one in chances}
        self.key_words = self.common_words(background)
        self.entities = self.common_entities(background)
        links = ThreadLink.objects.filter(Q(story__in=self.times) | Q(follows__in=self.times))
        pairs = links.values_list("story", "follows")
        self.linked = {ours for pair in pairs for ours, theirs in (pair, pair[::-1]) if theirs in self.times}

    def common_words(self, background: Background) -> dict[str, float]:
        """The rare stems that most of the openings have, with weights that sum to 1."""
        shares = {
            stem: sum(weight for one, weight in self.reports.items() if stem in one.opening_stems) ** 2
            * background.word_rarity(word) ** 2
            for stem, word in self.language.words.items()
        }
        return as_shares(heaviest(shares, 12))

    def common_entities(self, background: Background) -> dict[int, float]:
        saliences = heaviest(mixture((one.saliences, weight) for one, weight in self.reports.items()), 20)
        everywhere = background.articles_naming(saliences)
        rare = {pk: salience * background.rarity(everywhere.get(pk, 0)) for pk, salience in saliences.items()}
        return as_shares(heaviest(rare, 10))

    def share_of_key_words(self, stems: Container[str]) -> float:
        return sum(share for stem, share in self.key_words.items() if stem in stems)

    def features(self, report: Report, first: "Description") -> Features:
        """What the `story` model judges by. `first` describes the best matches, which limits the drift."""
        cosines = self.gists @ report.gist
        others = [float(cosine) for one, cosine in zip(self.reports, cosines, strict=True) if one.story != report.story]
        at, leads = report.article.shown_at, [report.saliences.get(pk, 0) for pk in self.entities]
        gap = min((abs(at - time) for story, time in self.times.items() if story != report.story), default=timedelta())
        early, anywhere = report.opening_stems, report.stem_weights
        return {
            "bias": 1,
            "meaning": 5 * (float(report.gist @ self.gist) - 0.6),
            "nearest report": 5 * (max(others or cosines.tolist()) - 0.6),
            "tightness": 5 * (float((self.gists @ self.gist).mean()) - 0.8),
            "language": 5 * sum(self.language.shared_with(report).values()),
            "key words in the opening": 3 * self.share_of_key_words(early),
            "key words anywhere": 3 * self.share_of_key_words(anywhere),
            "meaning of the best matches": 5 * (float(report.gist @ first.gist) - 0.6),
            "language of the best matches": 5 * sum(first.language.shared_with(report).values()),
            "drift": 5 * (1 - float(self.gist @ first.gist)),
            "first key word": next(iter(self.key_words), None) in early,
            "entities": 3
            * sum(share * math.sqrt(own) for share, own in zip(self.entities.values(), leads, strict=True)),
            "first entity": sum(leads[:1]),
            "both first entities": all(leads[:2]),
            "same thread": report.story in self.linked,
            "days apart": math.log1p(min(gap, LULL) / timedelta(days=1)),
            "headline alone": len(report.spans) == 1,
            "markets": report.type == NewsType.MARKETS,
            "routine": report.type in (NewsType.RATING, NewsType.NOTICE),
        }


def as_shares(weights: Mapping[Key, float]) -> dict[Key, float]:
    whole = sum(weights.values()) or 1
    return {key: weight / whole for key, weight in weights.items()}


class Selection:
    """`seeds` are the articles to start from, with their weights. Stories in `kept` stay and those in `dropped` go."""

    def __init__(
        self, seeds: Mapping[Report, float], kept: Collection[int], dropped: Collection[int], since: datetime | None
    ) -> None:
        self.kept, self.dropped, self.since = kept, dropped, since
        self.anchor = max(seeds, key=lambda one: seeds[one]).article.shown_at
        self.background = Background(self.anchor + AFTERMATH)
        self.first = Description(seeds, self.background)
        self.read = {report.article.pk: report for report in seeds}
        self.taken, self.chances = dict(seeds), dict[int, float]()
        """The reports of the stories that belong, with their weights; and every story's chance of belonging."""

    def widen(self) -> None:
        for number in range(ROUNDS):
            self.step(is_search=number < SEARCHES)

    def step(self, is_search: bool) -> dict[Report, Features]:
        description = Description(self.taken, self.background)
        if is_search:
            found = read_reports(self.candidates(description) - self.read.keys())
            self.read |= {one.article.pk: one for one in found if self.may_belong(one)}
        features = {report: description.features(report, self.first) for report in self.read.values()}
        chances = {report: probability("story", own) for report, own in features.items()}
        self.chances = {report.story: chances[report] for report in sorted(chances, key=lambda one: chances[one])}
        self.chances |= dict.fromkeys(self.kept, 1.0)
        stories = {*self.kept, *self.continuous(one for one in chances if self.chances[one.story] >= TAKEN_FROM)}
        self.taken = {one: (chances[one] + self.chances[one.story]) / 2 for one in chances if one.story in stories}
        return features

    def may_belong(self, report: Report) -> bool:
        is_in_time = not self.since or report.article.shown_at >= self.since
        return is_in_time and report.story not in self.dropped and not report.article.copy_of_id

    def candidates(self, description: Description) -> set[int]:
        """The first days, the time since, and the archive's last days each have a share of the candidates."""
        start, middle = self.since or self.anchor - LULL, self.anchor + FIRST_DAYS
        periods = [(start, middle, READ_FIRST), (middle, None, READ_LATER)]
        latest = Article.objects.filter(shown_at__lte=timezone.now()).order_by("-shown_at").values_list("shown_at")
        periods += [(last - LAST_DAYS, None, READ_LAST) for (last,) in latest[:1] if last - LAST_DAYS > middle]
        leads = list(description.entities)[:LEADS]
        linked = Story.objects.filter(pk__in=description.linked).exclude(headline=None)
        found = set(linked.order_by("-articles").values_list("headline", flat=True)[:READ_LATER])
        for since, until, count in periods:
            found.update(likeliest(votes_for(description.language, leads, since, until), description.gist, count))
        return found

    def continuous(self, likely: Iterable[Report]) -> set[int]:
        """The stories that follow one another from the best match without a long lull, or surely take it up again."""
        in_order, stories = sorted(likely, key=lambda one: abs(one.article.shown_at - self.anchor)), set()
        first = last = self.anchor
        for report in in_order:
            at, is_sure = report.article.shown_at, self.chances[report.story] >= SURE_FROM
            if first - LULL <= at and (at <= last + LULL or (is_sure and report.type not in RECURRING)):
                first, last = min(first, at), max(last, at)
                stories.add(report.story)
        return stories
