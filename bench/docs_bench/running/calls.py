"""Calls an agent within the budget, and tries again after a passing fault."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from docs_bench.agents import Agent, Request
from docs_bench.agents.request import Access
from docs_bench.records import Attempt, Limits
from docs_bench.running.budget import Budget, Ending

FIRST_PAUSE_SECONDS = {"rate_limit": 10.0, "crash": 0.5, "timeout": 0.5}
_LONGEST_PAUSE_SECONDS = 120


@dataclass(frozen=True)
class Caller:
    label: str  # names it in messages; failures in a row are counted for each label
    agent: Agent
    model: str | None
    access: Access
    hidden: tuple[Path, ...]
    limits: Limits
    budget: Budget

    def ask(
        self, prompt: str, folder: Path, keep: Callable[[Attempt], None], has_failed_before: bool = False
    ) -> Attempt:
        """Hands each attempt to `keep` as it ends, and returns the last. Raises Stopped in place of a call."""
        request = Request(prompt, folder, self.model, self.access, self.limits.timeout, self.hidden, self.budget.stop)
        return self.repeat(lambda: self.agent.ask(request), keep, has_failed_before)

    def repeat(self, call: Callable[[], Attempt], keep: Callable[[Attempt], None], has_failed_before: bool) -> Attempt:
        """As `ask`, for a call that makes its own request."""
        for retry in range(self.limits.retries + 1):
            attempt = self.budget.call(lambda: self._heeded(call()))
            keep(attempt)
            pause = FIRST_PAUSE_SECONDS.get(attempt.failure.kind) if attempt.failure else None
            if pause is None or retry == self.limits.retries:
                break
            # The jitter keeps parallel jobs from coming back all at once.
            self.budget.closed.wait(min(pause * 3**retry, _LONGEST_PAUSE_SECONDS) * random.uniform(0.75, 1.25))
        # A few cases that always fail must not stop every resumption at its start.
        if not (attempt.failure and has_failed_before):
            self.budget.note_outcome(self.label, attempt.failure)
        return attempt

    def _heeded(self, attempt: Attempt) -> Attempt:
        if attempt.failure and attempt.failure.kind == "login":
            self.budget.abort(Ending("failed", f"{self.label} could not log in: {attempt.failure.message}", 2))
        return attempt
