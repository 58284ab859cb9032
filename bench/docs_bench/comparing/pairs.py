"""A two-armed run's trials, lined up as the pairs that a verdict rests on."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from docs_bench.comparing.verdict import ACCURACY, LOG_COST, Pair, Round, needs_another_round
from docs_bench.records import Arm, Case, Run, Trial
from docs_bench.storing.totals import answer_of, has_errored, is_correct

CostUnit = Literal["usd", "tokens"]


def whole_rounds(run: Run, trials: Sequence[Trial]) -> int:
    """A last round that was cut short does not count: the intervals hold only at the ends of rounds."""
    last = max((trial.round for trial in trials), default=0)
    ended = sum(trial.round == last and (trial.grade is not None or has_errored(trial)) for trial in trials)
    return last if run.status == "finished" or ended == len(run.cases) * len(run.arms) else max(last - 1, 0)


class Pairs:
    def __init__(self, cases: Sequence[Case], arms: Sequence[Arm], trials: Sequence[Trial], rounds: int) -> None:
        self._cases, self._arms, self.rounds = cases, arms, rounds
        self._trials = {(each.round, each.suite, each.case, each.arm): each for each in trials if each.round <= rounds}

    @cached_property
    def accuracy(self) -> list[Round]:
        return self._table(is_correct)

    @cached_property
    def cost_unit(self) -> CostUnit | None:
        """A price of 0, as of a local model, gives no ratio."""
        answers = [answer for trial in self._trials.values() if (answer := answer_of(trial))]
        if answers and all(answer.cost_usd for answer in answers):
            return "usd"
        return "tokens" if any(answer.usage.total_tokens for answer in answers) else None

    @cached_property
    def log_cost(self) -> list[Round]:
        return self._table(self._log_cost_of)

    def need_another_round(self, cap: int) -> bool:
        return needs_another_round([(ACCURACY, self.accuracy), (LOG_COST, self.log_cost)], cap)

    def _log_cost_of(self, trial: Trial) -> float | None:
        answer = answer_of(trial)
        cost = answer and (answer.cost_usd if self.cost_unit == "usd" else answer.usage.total_tokens)
        return math.log(cost) if cost else None

    def _table(self, value_of: Callable[[Trial], float | None]) -> list[Round]:
        def pair(number: int, case: Case) -> Pair | None:
            before, after = (value_of(trial) if trial else None for trial in self._both(number, case))
            return None if before is None or after is None else (before, after)

        return [[pair(number, case) for case in self._cases] for number in range(1, self.rounds + 1)]

    def _both(self, number: int, case: Case) -> list[Trial | None]:
        return [self._trials.get((number, case.suite, case.id, arm.name)) for arm in self._arms]
