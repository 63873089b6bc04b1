"""Trace-back: finds earlier articles by an event's entities and language, and measures how near to it they are."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from newsgroups.archive.models import Mention
from newsgroups.events.background import any_number
from newsgroups.events.findings import Earlier, Involved
from newsgroups.events.language import Language
from newsgroups.events.quoting import passage_merit
from newsgroups.events.reports import Report, Vector, read_reports, stored_gists
from newsgroups.search.engines import engine
from newsgroups.search.keys import LAST_ID, article_of, key_of

PER_LEAD = 1500
"""The latest articles that are taken for each word and entity. A rare one reaches back years, a common one days."""
LEADING_WORDS, COMPARED, READ = 30, 1500, 240
LEAST_SALIENCE = 0.1


def candidates(language: Language, entities: Collection[int], gist: Vector, before: datetime) -> list[Report]:
    """Through the word index and the mention index, then narrowed by meaning. The cost is bounded by the constants."""
    votes: dict[int, float] = Counter()
    for stem, weight in list(language.weights.items())[:LEADING_WORDS]:
        for key in engine().newest(any_number(language.words[stem]), -(2**63), key_of(before, LAST_ID), PER_LEAD):
            votes[article_of(key)] += weight
    for entity in entities:
        mentions = Mention.objects.filter(entity=entity, shown_at__lt=before, salience__gte=LEAST_SALIENCE)
        for pk, salience in mentions.order_by("-shown_at").values_list("article", "salience")[:PER_LEAD]:
            votes[pk] += salience / 2
    likely = sorted(votes, key=lambda pk: -votes[pk])[:COMPARED]
    likeness = {pk: float(vector @ gist) + 0.2 * votes[pk] / votes[likely[0]] for pk, vector in stored_gists(likely)}
    reports = read_reports(sorted(likeness, key=lambda pk: -likeness[pk])[:READ])
    return [report for report in reports if report.article.shown_at < before and report.article.published]


def earlier(report: Report, language: Language, gist: Vector, entities: Sequence[Involved]) -> Earlier:
    shared = language.shared_with(report)
    present = [(pk, one["name"]) for one in entities if (pk := one["entity"]) and pk in report.saliences]
    leading = [pk for pk, _ in present[:5]]

    def merit(number: int) -> float:
        return passage_merit(report, number, language.weights) * (1.3 if report.mentions(number, leading) else 1)

    return Earlier(
        article=report.article.pk,
        meaning=float(report.gist @ gist),
        language=sum(shared.values()),
        words=sorted(shared, key=lambda word: -shared[word])[:6],
        entities={name: report.saliences[pk] for pk, name in present},
        passage=report.quote(max(range(len(report.spans)), key=merit), leading),
    )
