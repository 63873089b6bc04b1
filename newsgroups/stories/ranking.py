"""How much coverage a story has."""

import math
from collections.abc import Iterable


def coverage(reports_by_publisher: Iterable[int]) -> float:
    """Each publisher counts 1 and its further reports ever less: ten updates from one outlet count about 2."""
    return sum(1 + math.log(reports) / 2 for reports in reports_by_publisher if reports)
