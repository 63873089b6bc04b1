"""The day on which a name came into steady use."""

from collections.abc import Mapping
from datetime import date, timedelta
from statistics import median_low

LONGEST_LULL = timedelta(days=7)
SHARE_OF_PEAK = 0.2


def onset(uses: Mapping[date, int]) -> date:
    """The first busy day of the spell of use that holds the peak.

    A busy day has two uses or more, so a misdated article makes none. Where no day is busy, the spell is the one
    around the middle use.
    """
    peak = min(uses, key=lambda day: (-uses[day], day))
    least = max(2, SHARE_OF_PEAK * uses[peak]) if uses[peak] > 1 else 1
    first = peak if uses[peak] > 1 else median_low(uses)
    for day in sorted((day for day in uses if day < first and uses[day] >= least), reverse=True):
        if first - day > LONGEST_LULL:
            break
        first = day
    return first
