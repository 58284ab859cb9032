"""How many standard errors a difference must reach at each look, so that all looks together err at a fixed rate."""

import math
from functools import cache
from statistics import NormalDist

ALPHA = 0.025  # two-sided and per metric, which makes 5% for accuracy and cost together
_SHAPE = 0.25  # of Wang and Tsiatis's family: early looks are strict, so that the last one loses little power
_GRID_STEP = 0.3
_NORMAL = NormalDist()


@cache
def critical_values(looks: int) -> tuple[float, ...]:
    """One value for each of `looks` evenly spaced looks."""
    target = _NORMAL.inv_cdf(1 - ALPHA / 2)

    def miss(scale: float) -> float:
        # As a z value the error rate is nearly linear in the scale, so the secant method needs few steps.
        return _NORMAL.inv_cdf(1 - _chance_to_cross(scale, looks) / 2) - target

    previous = target * looks ** (0.5 - _SHAPE)
    scale, previous_miss = 1.1 * previous, miss(previous)
    while abs(current := miss(scale)) > 1e-5:
        previous, scale = scale, scale - current * (scale - previous) / (current - previous_miss)
        previous_miss = current
    return tuple(scale * look ** (_SHAPE - 0.5) for look in range(1, looks + 1))


def _chance_to_cross(scale: float, looks: int) -> float:
    """That a walk of standard normal steps is ever further than `scale * look ** _SHAPE` from zero."""
    crossed = 0.0
    inside = [(0.0, 1.0)]  # the distances from zero of the walks that have not crossed, each with its probability
    for look in range(1, looks + 1):
        bound = scale * look**_SHAPE
        crossed += sum(mass * (_NORMAL.cdf(at - bound) + _NORMAL.cdf(-at - bound)) for at, mass in inside)
        inside = [
            (to, weight * sum(mass * (_NORMAL.pdf(to - at) + _NORMAL.pdf(to + at)) for at, mass in inside))
            for to, weight in _simpson_grid(bound)
        ]
    return crossed


def _simpson_grid(end: float) -> list[tuple[float, float]]:
    steps = 2 * math.ceil(end / _GRID_STEP / 2)
    weights = [1, *[4, 2] * (steps // 2 - 1), 4, 1]
    return [(index * end / steps, weight * end / steps / 3) for index, weight in enumerate(weights)]


def t_critical_value(freedom: int) -> float:
    """Student's t for a single look."""
    low, high = 0.0, math.pi / 2
    for _ in range(40):
        angle = (low + high) / 2
        low, high = (angle, high) if _t_mass_within(angle, freedom) < 1 - ALPHA else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _t_mass_within(angle: float, freedom: int) -> float:
    """The finite series for whole degrees of freedom, where t is `sqrt(freedom) * tan(angle)`."""
    is_odd = freedom % 2
    series, term = 0.0, math.cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / math.pi * (angle + math.sin(angle) * series) if is_odd else math.sin(angle) * series
