"""A row has one line for its lead, unless more is needed to reach a figure that the headline lacks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from entities.facts.amounts import Unit, find_amounts
from entities.text.language import ENGLISH
from entities.text.words import topic_words

LONGEST = 230
"""About two lines on a wide screen."""
ALWAYS_SEEN = 70
"""So many characters show on any screen."""
AROUND = 60
CLAUSE_END = re.compile(r"[,;] |$")


class Lead(NamedTuple):
    text: str
    has_figure: bool
    """If so, it is short enough to be shown whole."""


def fitting_lead(leads: Sequence[str], headline: str, language: str = ENGLISH) -> str:
    """The first that shares a word with the headline, as an outlet's slogan does not. Else the first, or nothing."""
    if len(leads) < 2:
        return "".join(leads)
    words = topic_words(headline, language)
    return next((lead for lead in leads if words & topic_words(lead, language)), leads[0])


def row_lead(lead: str, headline: str, language: str = ENGLISH) -> Lead:
    """Words that are left out are marked by an ellipsis. A sum of money comes before any other figure."""
    known = {(amount.unit, amount.value) for amount in find_amounts(headline, language=language)}
    amounts = sorted(find_amounts(lead, language=language), key=lambda amount: amount.unit != Unit.MONEY)
    if not amounts or (amounts[0].unit, amounts[0].value) in known or amounts[0].span[1] <= ALWAYS_SEEN:
        return Lead(lead, False)
    start, end = amounts[0].span
    stop = next(CLAUSE_END.finditer(lead, end)).start()
    stop = stop if stop <= end + AROUND else max(lead.rfind(" ", end, end + AROUND), end)
    ending = "" if stop == len(lead) else " …"
    if stop <= LONGEST:
        return Lead(lead[:stop] + ending, True)
    resumed = lead.rfind(" ", 0, start - AROUND) + 1
    opening = lead[: max(LONGEST - (stop - resumed), 0)].rpartition(" ")[0]
    return Lead(f"{opening} … {lead[resumed:stop]}{ending}", True)
