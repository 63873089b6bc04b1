"""The settings that a sweep tries, and the curves that can be read from its points."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

Point = dict[str, Any]
"""A value for each of a method's options, and for each of SWEPT_SCORES."""
SWEPT_SCORES = ("rand_gain", "v_gain", "pair_precision", "pair_recall")


def _steps(start: int, stop: int, step: int) -> list[float]:
    return [thousandths / 1000 for thousandths in range(start, stop, step)]


# Sums of word vectors all point much the same way, so their useful thresholds lie close to 0.
GRIDS = {
    "strictness": _steps(-1000, 1001, 250),
    "threshold": _steps(1, 10, 1) + _steps(10, 20, 2) + _steps(20, 100, 5) + _steps(100, 1000, 20),
    "alpha": [0, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2],
    "name_threshold": _steps(50, 1000, 50),
    "word_threshold": [*_steps(10, 70, 10), 0.08, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 1],
}


def settings_around(options: Mapping[str, float]) -> list[dict[str, float]]:
    """Every combination of the options' grids, with the chosen values among them."""
    axes = [sorted({*GRIDS[name], value}) for name, value in options.items()]
    return [dict(zip(options, values, strict=True)) for values in product(*axes)]


def curve(points: Sequence[Point], options: Mapping[str, float], along: str) -> list[Point]:
    """The points at which only one option differs from the chosen ones."""
    return [point for point in points if all(point[name] == options[name] for name in options if name != along)]


def best_for_each(points: Sequence[Point], option: str, score: str) -> dict[float, float]:
    """For each value of one option, the highest score that the others reach."""
    values = sorted({point[option] for point in points})
    return {value: max(point[score] for point in points if point[option] == value) for value in values}
