"""Turns the tagger's scores into the facts of a text. Where it is unsure of a deal's field, that stays empty."""

from collections.abc import Sequence
from itertools import islice

from entities.facts.amounts import Amount, Unit, find_amounts
from entities.facts.labels import DealStatus, NewsType, Sector, Tone
from entities.ner.candidates import Candidate
from entities.ner.tagger import BUYER, TARGET, Tags
from entities.readings import Deal, Facts, Kind, Span

MOST_AMOUNTS = 20
SENTENCES_WITH_AMOUNTS = 20
DEAL, LEAST_DEAL = list(NewsType).index(NewsType.DEAL), 0.5
"""Terms are read only if a deal is likelier than all other types together. Below that, most are no deals."""
LEAST_PARTY = 0.4
NEVER = {BUYER: (Kind.PLACE, Kind.PRODUCT), TARGET: (Kind.PLACE, Kind.PERSON)}
"""The kinds of name that cannot have each part in a deal."""
LEAST_PRICE = 0.3
LEAST_TONE = 0.5
"""A tone is good or bad only if that is likelier than the two other answers together."""


def find_facts(
    text: str, sentences: Sequence[Span], candidates: Sequence[Candidate], tags: Tags, language: str
) -> Facts:
    found = (each for span in sentences[:SENTENCES_WITH_AMOUNTS] for each in find_amounts(text, *span, language))
    amounts, scores = tuple(islice(found, MOST_AMOUNTS)), tags.text
    kind = list(NewsType)[scores["type"].argmax()]
    return Facts(
        type=kind,
        type_scores=tuple(round(score, 3) for score in scores["type"].tolist()),
        sector=[*Sector, None][scores["sector"].argmax()],
        importance=round(float(scores["importance"] @ (0, 1, 2)), 3),
        teaser=round(float(scores["teaser"][1]), 3),
        amounts=amounts,
        deal=_deal(sentences, candidates, amounts, tags) if scores["type"][DEAL] > LEAST_DEAL else None,
    )


def tone_of(candidate: Candidate, tags: Tags) -> Tone:
    """Neutral for a name that the opening does not have, since no sentence there says otherwise."""
    if not (rows := tags.rows_of(candidate.referent.mentions)):
        return Tone.NEUTRAL
    scores = tags.mean("tone", rows)
    return list(Tone)[scores.argmax()] if scores.max() >= LEAST_TONE else Tone.NEUTRAL


def _deal(sentences: Sequence[Span], candidates: Sequence[Candidate], amounts: Sequence[Amount], tags: Tags) -> Deal:
    buyer, target = _parties(candidates, tags)
    prices = [
        (_price_score(amount, sentences, tags), -n) for n, amount in enumerate(amounts) if amount.unit == Unit.MONEY
    ]
    score, number = max(prices, default=(0, 0))
    places = [
        {m.sentence for m in candidates[party].referent.mentions} for party in (buyer, target) if party is not None
    ]
    shared = set.intersection(*places) or set.union(*places) if places else {0 if sentences[0][1] else 1}
    return Deal(
        buyer="" if buyer is None else candidates[buyer].name,
        target="" if target is None else candidates[target].name,
        price=amounts[-number] if score >= LEAST_PRICE else None,
        status=list(DealStatus)[tags.text["status"].argmax()],
        sentence=sentences[min(shared)],
    )


def _parties(candidates: Sequence[Candidate], tags: Tags) -> tuple[int | None, int | None]:
    """The pair of two different names that scores best together."""
    scores = [tags.best("party", each.referent.mentions) for each in candidates]
    buyers, targets = (
        [(LEAST_PARTY, None)]
        + [
            (row[role], n)
            for n, row in enumerate(scores)
            if row[role] > LEAST_PARTY and candidates[n].kind not in NEVER[role]
        ]
        for role in (BUYER, TARGET)
    )
    pairs = [(one * other, (a, b)) for one, a in buyers for other, b in targets if a is None or a != b]
    return max(pairs, key=lambda pair: pair[0])[1]


def _price_score(amount: Amount, sentences: Sequence[Span], tags: Tags) -> float:
    start, end = amount.span
    index, (first, _) = next((n, span) for n, span in enumerate(sentences) if span[0] <= start < span[1])
    rows = tags.rows((index, start - first, end - first))
    return float(tags.mean("price", rows)[1]) if rows else 0
