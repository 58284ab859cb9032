"""Every call of an agent or a judge passes through the budget, which decides when a run must stop."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from docs_bench.records import Attempt, Failure, Limits, Trial
from docs_check.config import Config

MOST_FAILURES_IN_A_ROW = 6


class Stopped(Exception):
    """The run makes no further call."""


class Ending(NamedTuple):
    status: Literal["interrupted", "capped", "failed"]
    reason: str
    exit_code: int | None = None  # None leaves it to the report


def caps(limits: Limits, config: Config) -> tuple[float, int]:
    """The most dollars and the most calls."""
    return (
        config.bench.max_cost_usd if limits.max_cost_usd is None else limits.max_cost_usd,
        config.bench.max_calls if limits.max_calls is None else limits.max_calls,
    )


class Budget:
    def __init__(self, max_cost_usd: float, max_calls: float, earlier: Iterable[Trial]) -> None:
        self.calls = 0
        self.cost_usd: float | None = None
        self.ending: Ending | None = None
        self.closed = threading.Event()  # no new call starts
        self.stop = threading.Event()  # the calls under way end too
        self._max_cost_usd, self._max_calls = max_cost_usd, max_calls
        self._priced = self._under_way = 0
        self._failures: Counter[str] = Counter()
        self._changed = threading.Condition()
        for trial in earlier:
            for attempt in [*trial.attempts, *(trial.grade.attempts if trial.grade else [])]:
                self._count(attempt)

    def call(self, ask: Callable[[], Attempt]) -> Attempt:
        self._admit()
        attempt = None
        try:
            attempt = ask()
            return attempt
        finally:
            with self._changed:
                self._under_way -= 1
                if attempt:
                    self._count(attempt)
                self._changed.notify_all()

    def close(self, ending: Ending) -> None:
        """Let the calls under way finish, since they are paid for."""
        self.ending = self.ending or ending
        self.closed.set()

    def abort(self, ending: Ending) -> None:
        if not self.stop.is_set():
            self.ending = ending
        self.closed.set()
        self.stop.set()

    def note_outcome(self, caller: str, failure: Failure | None) -> None:
        """What came of a call and all its retries."""
        with self._changed:
            self._failures[caller] = self._failures[caller] + 1 if failure else 0
            if failure and self._failures[caller] >= MOST_FAILURES_IN_A_ROW:
                reason = f"{caller} failed {MOST_FAILURES_IN_A_ROW} times in a row, last with: {failure.message}"
                self.close(Ending("failed", reason, 2))

    def _admit(self) -> None:
        with self._changed:
            while self._under_way and self._likely_cost() >= self._max_cost_usd:
                self._changed.wait()
            if self.calls + self._under_way >= self._max_calls:
                self.close(Ending("capped", f"it reached its cap of {self._max_calls} calls; raise --max-calls"))
            if self._likely_cost() >= self._max_cost_usd:
                self.close(Ending("capped", f"it reached its cap of ${self._max_cost_usd:g}; raise --max-cost-usd"))
            if self.closed.is_set():
                raise Stopped
            self._under_way += 1

    def _likely_cost(self) -> float:
        """With the calls under way at the mean price so far."""
        return round((self.cost_usd or 0) * (1 + self._under_way / max(self._priced, 1)), 9)

    def _count(self, attempt: Attempt) -> None:
        self.calls += 1
        if attempt.cost_usd is not None:
            self._priced += 1
            self.cost_usd = (self.cost_usd or 0) + attempt.cost_usd
