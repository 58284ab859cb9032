"""Counts and averages over some trials. What is unknown is left out of them, and never counted as 0."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from pydantic import BaseModel

from docs_bench.records import Attempt, Trial


class Totals(BaseModel):
    planned: int
    answered: int
    errored: int
    not_run: int
    judged: int
    unjudged: int  # answered, but without a grade that says right or wrong
    unscored: int  # the part of those that no judge has seen yet
    correct: int
    accuracy: float | None
    # Means for one answer.
    score: float | None
    tokens: float | None
    cost_usd: float | None
    seconds: float | None
    tokens_are_estimate: bool
    cost_is_estimate: bool


class Spend(BaseModel):
    calls: int
    unpriced_calls: int
    usd: float | None
    is_estimate: bool


def answer_of(trial: Trial) -> Attempt | None:
    """The attempt that counts, unless it failed."""
    return trial.attempts[-1] if trial.attempts and trial.attempts[-1].failure is None else None


def has_errored(trial: Trial) -> bool:
    """An interrupt is no error: that trial is still to run."""
    failure = trial.attempts[-1].failure if trial.attempts else None
    return failure is not None and failure.kind != "interrupted"


def is_correct(trial: Trial) -> bool | None:
    return trial.grade.correct if trial.grade and answer_of(trial) else None


def total(trials: Sequence[Trial], planned: int) -> Totals:
    answers = [answer for trial in trials if (answer := answer_of(trial))]
    grades = [trial.grade for trial in trials if trial.grade and answer_of(trial)]
    marks = [grade.correct for grade in grades if grade.correct is not None]
    errored = sum(map(has_errored, trials))
    return Totals(
        planned=planned,
        answered=len(answers),
        errored=errored,
        not_run=planned - len(answers) - errored,
        judged=len(marks),
        unjudged=len(answers) - len(marks),
        unscored=len(answers) - len(grades),
        correct=sum(marks),
        accuracy=_mean(marks),
        score=_mean(grade.score for grade in grades),
        tokens=_mean(answer.usage.total_tokens for answer in answers),
        cost_usd=_mean(answer.cost_usd for answer in answers),
        seconds=_mean(answer.seconds for answer in answers),
        tokens_are_estimate=any(each.usage.total_tokens is not None and not each.usage.exact for each in answers),
        cost_is_estimate=_spend(answers).is_estimate,
    )


def agent_spend(trials: Iterable[Trial]) -> Spend:
    """Failed attempts were paid for too."""
    return _spend([attempt for trial in trials for attempt in trial.attempts])


def judge_spend(trials: Iterable[Trial]) -> Spend:
    return _spend([attempt for trial in trials if trial.grade for attempt in trial.grade.attempts])


def _spend(attempts: Sequence[Attempt]) -> Spend:
    prices = [attempt.cost_usd for attempt in attempts if attempt.cost_usd is not None]
    return Spend(
        calls=len(attempts),
        unpriced_calls=len(attempts) - len(prices),
        usd=sum(prices) if prices else None,
        is_estimate=any(attempt.cost_is_estimate and attempt.cost_usd is not None for attempt in attempts),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
