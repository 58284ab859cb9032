"""What a comparison found: the verdicts, the questions that flipped, and the docs that the agent opened."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from pydantic import BaseModel

from docs_bench.comparing.pairs import CostUnit, Pairs, whole_rounds
from docs_bench.comparing.verdict import (
    ACCURACY,
    LOG_COST,
    Look,
    Metric,
    Round,
    Verdict,
    count_missing,
    decide,
    decide_once,
    interval_over_questions,
)
from docs_bench.records import Arm, Attempt, Case, Comparison, Run, Trial
from docs_bench.storing.totals import answer_of
from docs_check.paths import has_doc_format

_OTHER_DOCS = 5


class Effect(BaseModel):
    """All its figures come from the same pairs: those of the first `rounds` rounds."""

    verdict: Verdict | None = None  # None when too many pairs are missing
    before: float | None = None
    after: float | None = None
    low: float | None = None
    high: float | None = None
    rounds: int | None = None
    over_questions: tuple[float, float] | None = None  # descriptive


class CostEffect(Effect):
    """`before` and `after` are geometric means, and the intervals bound their ratio."""

    unit: CostUnit | None = None  # None when the program reports no usage


class Flip(BaseModel):
    suite: str
    case: str
    question: str
    pairs: int
    correct_before: int
    correct_after: int


class Opened(BaseModel):
    """How many answers came with a doc opened. None where the program reports no reads."""

    path: str
    is_changed: bool
    is_loaded: bool
    before: int | None
    after: int | None


class Outcome(BaseModel):
    accuracy: Effect
    cost: CostEffect
    scope: str
    suite_size: int
    is_paired: bool
    is_cut_short: bool  # the procedure would have gone on
    rounds_done: int
    pairs: int
    missing_pairs: int
    flipped: list[Flip]
    docs: list[Opened]


def find_outcome(run: Run, comparison: Comparison, trials: Sequence[Trial]) -> Outcome:
    pairs = Pairs(run.cases, run.arms, trials, whole_rounds(run, trials))

    def look(metric: Metric, rounds: list[Round]) -> Look | None:
        return decide(metric, rounds, run.rounds) if comparison.is_paired else decide_once(metric, rounds)

    accuracy = look(ACCURACY, pairs.accuracy)
    cost = look(LOG_COST, pairs.log_cost)
    return Outcome(
        accuracy=_effect(accuracy, lambda value: min(max(value, -1), 1)) if accuracy else Effect(),
        cost=_cost_effect(cost, pairs.cost_unit) if accuracy else CostEffect(),
        scope=comparison.scope,
        suite_size=comparison.suite_size,
        is_paired=comparison.is_paired,
        is_cut_short=comparison.is_paired and pairs.need_another_round(run.rounds),
        rounds_done=pairs.rounds,
        pairs=pairs.rounds * len(run.cases),
        missing_pairs=count_missing(pairs.accuracy),
        flipped=_flips(run.cases, pairs.accuracy),
        docs=_opened(run.arms, comparison, trials),
    )


def _effect(look: Look, show: Callable[[float], float]) -> Effect:
    general = interval_over_questions(look.estimate.gaps)
    return Effect(
        verdict=look.verdict,
        before=show(look.estimate.before),
        after=show(look.estimate.after),
        low=show(look.low),
        high=show(look.high),
        rounds=look.rounds,
        over_questions=general and (show(general[0]), show(general[1])),
    )


def _cost_effect(look: Look | None, unit: CostUnit | None) -> CostEffect:
    return CostEffect(**dict(_effect(look, math.exp)), unit=unit) if look else CostEffect(verdict="inconclusive")


def _flips(cases: Sequence[Case], rounds: Sequence[Round]) -> list[Flip]:
    """The questions whose share of right answers moved by a half or more, those that got worse first."""
    flips = []
    for index, case in enumerate(cases):
        pairs = [pair for entries in rounds if (pair := entries[index])]
        before, after = (int(sum(pair[side] for pair in pairs)) for side in (0, 1))
        if pairs and 2 * abs(after - before) >= len(pairs):
            names = {"suite": case.suite, "case": case.id, "question": case.text}
            flips.append(Flip(**names, pairs=len(pairs), correct_before=before, correct_after=after))
    return sorted(flips, key=lambda flip: (flip.correct_after - flip.correct_before) / flip.pairs)


def _opened(arms: Sequence[Arm], comparison: Comparison, trials: Sequence[Trial]) -> list[Opened]:
    """Every changed doc, and then the others that were opened most."""
    before, after = (
        _count_reads([answer for trial in trials if trial.arm == arm.name and (answer := answer_of(trial))])
        for arm in arms
    )
    reads = (before or Counter()) + (after or Counter())
    others = sorted(filter(has_doc_format, reads.keys() - comparison.changed_docs), key=lambda doc: (-reads[doc], doc))
    return [
        Opened(
            path=path,
            is_changed=path in comparison.changed_docs,
            is_loaded=path in comparison.loaded_docs,
            before=None if before is None else before[path],
            after=None if after is None else after[path],
        )
        for path in (*comparison.changed_docs, *others[:_OTHER_DOCS])
    ]


def _count_reads(answers: Sequence[Attempt]) -> Counter[str] | None:
    reported = [set(answer.files_read) for answer in answers if answer.files_read is not None]
    return Counter(path for paths in reported for path in paths) if reported else None
