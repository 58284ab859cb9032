"""Many simulated comparisons, each through the product's own verdict and stopping code."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from docs_bench.comparing.verdict import ACCURACY, DEFAULT_ROUNDS, LOG_COST, Look, decide, decide_once, estimate
from docs_bench.comparing.verdict import needs_another_round as goes_on

from simulation.world import Scenario, World

SEED = 1
POWER = 0.8
_METRICS = (ACCURACY, LOG_COST)
_CAPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32)


class Result(NamedTuple):
    looks: list[Look | None]  # accuracy, then cost
    effects: tuple[float, float]
    calls: int


class Figures(NamedTuple):
    fired: float  # either metric improved or regressed
    power: float  # accuracy improved
    coverage: float  # of the worse covered metric, among comparisons that gave an interval
    withheld: float
    calls: float


Design = Callable[[World, int], Result]


def sequential(world: World, cap: int) -> Result:
    done = 1
    while goes_on(zip(_METRICS, world.rounds(done), strict=True), cap):
        done += 1
    looks = [decide(metric, rounds, cap) for metric, rounds in zip(_METRICS, world.rounds(done), strict=True)]
    return Result(looks, world.effects, 2 * done * len(world.questions))


def fixed(world: World, repeats: int) -> Result:
    looks = list(map(decide_once, _METRICS, world.rounds(repeats)))
    return Result(looks, world.effects, 2 * repeats * len(world.questions))


def measure(scenario: Scenario, times: int, design: Design = sequential, cap: int = DEFAULT_ROUNDS) -> Figures:
    results = [design(world, cap) for world in _worlds(scenario, times)]
    verdicts = [[look and look.verdict for look in result.looks] for result in results]
    coverages = [
        fmean(look.low <= result.effects[index] <= look.high for result in results if (look := result.looks[index]))
        for index in range(len(_METRICS))
    ]
    return Figures(
        fired=fmean("improved" in each or "regressed" in each for each in verdicts),
        power=fmean(each[0] == "improved" for each in verdicts),
        coverage=min(coverages),
        withheld=fmean(each[0] is None for each in verdicts),
        calls=fmean(result.calls for result in results),
    )


def eyeballed(scenario: Scenario, times: int) -> float:
    """How often one run of each arm differs by the margin, in accuracy or in cost."""
    return fmean(
        any(
            any(rounds[0]) and abs(estimate(metric, rounds).difference) >= metric.margin - 1e-9
            for metric, rounds in zip(_METRICS, world.rounds(1), strict=True)
        )
        for world in _worlds(scenario, times)
    )


def calls_at_equal_power(scenario: Scenario, times: int, design: Design) -> float:
    """The mean calls that find the gain in accuracy with a chance of POWER, interpolated between two caps."""
    below = None
    for cap in _CAPS:
        above = measure(scenario, times, design, cap)
        if above.power >= POWER:
            if below is None:
                return above.calls
            return below.calls + (above.calls - below.calls) * (POWER - below.power) / (above.power - below.power)
        below = above
    raise ValueError(f"{_CAPS[-1]} rounds are too few for {scenario}")


def _worlds(scenario: Scenario, times: int) -> Iterator[World]:
    return (World(scenario, Random(f"{SEED} {scenario} {number}")) for number in range(times))
