"""The group-sequential procedure: from paired rounds to a verdict, and when to stop asking."""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

from docs_bench.comparing.boundaries import critical_values, t_critical_value

DEFAULT_ROUNDS = 8
MAX_ROUNDS = 40
MAX_MISSING_SHARE = 0.2
_LEAST_CHANCE = 0.15  # of a verdict by the last round, for more rounds to be worth their calls

Verdict = Literal["improved", "regressed", "unchanged", "inconclusive"]
Pair = tuple[float, float]  # before, after
Round = Sequence[Pair | None]  # one entry for each question; None where either arm has no value


class Metric(NamedTuple):
    better: int  # the sign of an improvement
    margin: float  # a smaller difference is not worth caring about
    # The noise is reckoned as if one more pair had differed by this much: a few runs that agree prove no absence of it.
    phantom: float


ACCURACY = Metric(better=1, margin=0.05, phantom=1.0)
LOG_COST = Metric(better=-1, margin=math.log(1.1), phantom=math.log(2))


class Estimate(NamedTuple):
    """Every question weighs the same, however many of its pairs are missing."""

    before: float
    after: float
    error: float  # the standard error of the difference
    gaps: list[float]  # each question's own difference

    @property
    def difference(self) -> float:
        return self.after - self.before


class Look(NamedTuple):
    """What one metric showed after some rounds."""

    verdict: Verdict
    rounds: int
    estimate: Estimate
    low: float
    high: float
    is_settled: bool  # decided, or unlikely ever to be


def estimate(metric: Metric, rounds: Sequence[Round]) -> Estimate:
    """The error is that of shuffling the arms' labels within each question. There must be a pair."""
    questions = [pairs for entries in zip(*rounds, strict=True) if (pairs := [pair for pair in entries if pair])]
    befores, afters, variance = [], [], 0.0
    for pairs in questions:
        count = len(pairs)
        before, after = (sum(values) / count for values in zip(*pairs, strict=True))
        middle = (before + after) / 2
        pooled = sum((value - middle) ** 2 for pair in pairs for value in pair) / (2 * count - 1)
        variance += 2 * pooled / count + (metric.phantom / count) ** 2 / len(questions)
        befores.append(before)
        afters.append(after)
    gaps = [after - before for before, after in zip(befores, afters, strict=True)]
    return Estimate(fmean(befores), fmean(afters), math.sqrt(variance) / len(questions), gaps)


def decide(metric: Metric, rounds: Sequence[Round], cap: int) -> Look | None:
    """The first look that gave a verdict, or else the last one. None when too many pairs are missing.

    The intervals hold at all looks at once, so a verdict stands while rounds go on for the other metric.
    """
    if not _has_enough(rounds):
        return None
    for count in range(1, len(rounds) + 1):
        if _has_enough(rounds[:count]):
            look = _look(metric, rounds[:count], critical_values(cap)[count - 1], cap)
            if look.verdict != "inconclusive":
                break
    return look


def decide_once(metric: Metric, rounds: Sequence[Round]) -> Look | None:
    """For rounds whose number was fixed beforehand."""
    return _look(metric, rounds, critical_values(1)[0], len(rounds)) if _has_enough(rounds) else None


def needs_another_round(metrics: Iterable[tuple[Metric, Sequence[Round]]], cap: int) -> bool:
    return any(len(rounds) < cap and _is_open(metric, rounds, cap) for metric, rounds in metrics)


def interval_over_questions(gaps: Sequence[float]) -> tuple[float, float] | None:
    """The paired t interval, which speaks of questions like these. It takes no account of stopping early."""
    if len(gaps) < 2 or math.isclose(min(gaps), max(gaps), abs_tol=1e-12):
        return None
    reach = t_critical_value(len(gaps) - 1) * stdev(gaps) / math.sqrt(len(gaps))
    return fmean(gaps) - reach, fmean(gaps) + reach


def count_missing(rounds: Sequence[Round]) -> int:
    return sum(pair is None for pairs in rounds for pair in pairs)


def _has_enough(rounds: Sequence[Round]) -> bool:
    return any(rounds) and count_missing(rounds) <= MAX_MISSING_SHARE * sum(map(len, rounds))


def _is_open(metric: Metric, rounds: Sequence[Round], cap: int) -> bool:
    if not rounds:
        return True
    if look := decide(metric, rounds, cap):
        return not look.is_settled
    # Too many pairs are missing: go on only while whole rounds could still make up for them.
    return count_missing(rounds) <= MAX_MISSING_SHARE * cap * len(rounds[0])


def _look(metric: Metric, rounds: Sequence[Round], critical: float, cap: int) -> Look:
    found = estimate(metric, rounds)
    low, high = found.difference - critical * found.error, found.difference + critical * found.error
    verdict = _verdict(metric, low, high)
    is_settled = verdict != "inconclusive" or len(rounds) == cap or _chance(found, len(rounds), cap) < _LEAST_CHANCE
    return Look(verdict, len(rounds), found, low, high, is_settled)


def _verdict(metric: Metric, low: float, high: float) -> Verdict:
    # The margin comes first: a steady agent makes even a few more tokens certain, and they should fail no gate.
    if -metric.margin < low and high < metric.margin:
        return "unchanged"
    if low <= 0 <= high:
        return "inconclusive"
    return "improved" if low * metric.better > 0 else "regressed"


def _chance(found: Estimate, done: int, cap: int) -> float:
    """The predictive power: the chance of a verdict at the cap, given the trend and its uncertainty."""
    z_at_cap = abs(found.difference) / found.error * math.sqrt(cap / done)
    return NormalDist().cdf((z_at_cap - critical_values(cap)[-1]) * math.sqrt(done / (cap - done)))
