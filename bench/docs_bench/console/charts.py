"""Where things lie in a chart, in percent of its width and height. `charts.html` draws them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from docs_bench.comparing.comparison import Effect
from docs_bench.comparing.verdict import ACCURACY, LOG_COST
from docs_bench.reports.figures import change


class Interval(NamedTuple):
    low: float
    estimate: float
    high: float
    margin: float  # half the width of the band that counts as unchanged, around the middle
    left_label: str
    right_label: str


class Reading(NamedTuple):
    run_id: str
    value: float
    is_partial: bool


class Point(NamedTuple):
    x: float
    y: float
    reading: Reading


def accuracy_interval(effect: Effect) -> Interval | None:
    if effect.before is None or effect.after is None or effect.low is None or effect.high is None:
        return None
    values = effect.low, effect.after - effect.before, effect.high
    return _interval(values, ACCURACY.margin, lambda value: f"{change(value)} points")


def cost_interval(effect: Effect) -> Interval | None:
    """On a scale of ratios, where half and double are equally far from no change."""
    if not (effect.before and effect.after and effect.low and effect.high):
        return None
    values = [math.log(ratio) for ratio in (effect.low, effect.after / effect.before, effect.high)]
    return _interval(values, LOG_COST.margin, lambda value: f"{change(math.expm1(value))}%")


def _interval(values: Sequence[float], margin: float, label: Callable[[float], str]) -> Interval:
    reach = max(4 * margin, *map(abs, values))
    low, estimate, high = (round(50 + 50 * value / reach, 1) for value in values)
    return Interval(low, estimate, high, round(50 * margin / reach, 1), label(-reach), label(reach))


def trend_points(readings: Sequence[Reading], top: float) -> list[Point]:
    """Evenly spaced, on a scale from 0 to `top`."""
    last = len(readings) - 1
    return [
        Point(round(100 * index / last, 1) if last else 50, round(100 - 100 * reading.value / (top or 1), 1), reading)
        for index, reading in enumerate(readings)
    ]
