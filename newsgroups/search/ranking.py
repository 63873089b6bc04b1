"""Orders matches by where they match. It uses neither database's own ranking, so both give the same order."""

from collections.abc import Sequence

from django.db.models import Q

from newsgroups.archive.models import Article, Mention
from newsgroups.base.chunks import chunks
from newsgroups.base.lookups import checked
from newsgroups.search.finder import Finder
from newsgroups.search.highlights import Marker
from newsgroups.search.parser import headline_only
from newsgroups.search.terms import All, Either, Phrase, Term

REACH = 500
"""How many of the newest matches are weighed, unless more are asked for."""
IN_TEXT, IN_LEAD, IN_HEADLINE, SALIENCE = 1, 2, 4, 6


def headline_matches(finder: Finder, limit: int) -> list[int]:
    """These are rarer, so they reach further back than the other matches."""
    term = All(tuple(map(in_headlines, finder.query.term.parts)))
    return finder.first_articles(limit, 0, term)[0] if term != finder.query.term else []


def in_headlines(term: Term) -> Term:
    if isinstance(term, All | Either):
        return type(term)(tuple(map(in_headlines, term.parts)))
    return headline_only(term) if isinstance(term, Phrase) else term


def relevance(finder: Finder, ids: Sequence[int]) -> dict[int, float]:
    """In the order given: the share of the phrases in the headline and in the lead, and the entities' salience."""
    scores = dict.fromkeys(ids, float(IN_TEXT))
    marker, subjects = Marker(finder.query.phrases), {entity.pk for entity in finder.subjects}
    for some in chunks(scores):
        if marker.phrases:
            rows = Article.objects.filter(pk__in=some).values_list("pk", "title", "lead", "language")
            for pk, title, lead, language in rows:
                scores[pk] += IN_HEADLINE * marker.share(title, language) + IN_LEAD * marker.share(lead, language)
        mentions = Mention.objects.filter(checked(Q(entity__in=subjects)), article__in=some if subjects else ())
        for pk, salience in dict(mentions.order_by("salience").values_list("article", "salience")).items():
            scores[pk] += SALIENCE * salience
    return scores
