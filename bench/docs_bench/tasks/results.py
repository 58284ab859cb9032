"""Every stored result of a task, whichever run holds it, under the name of its tool's column."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from pydantic import BaseModel

from docs_bench.agents.usage import known_sum
from docs_bench.records import Trial
from docs_bench.storing.store import Store, StoredRun
from docs_bench.storing.totals import Spend, agent_spend, has_errored, is_correct, total
from docs_bench.tasks.evidence import evidence_folder
from docs_bench.tasks.task import TaskScore

Mark = Literal["pass", "fail", "error", "informational"]


class Result(BaseModel):
    task: str
    tool: str  # `name#2` is the second result of a tool on this task
    run: str
    result: Mark
    first_cause: str | None
    suspicions: list[str]
    tokens: int | None
    spend: Spend
    note: str
    evidence: str
    score: TaskScore | None


class ToolTotals(BaseModel):
    tool: str
    results: int
    informational: int  # of the results; no model made these, so they neither pass nor fail
    passed: int
    tokens: int | None  # of the results whose usage is known
    results_without_tokens: int
    tokens_are_estimate: bool
    spend: Spend


class TaskReport(BaseModel):
    tools: list[ToolTotals]
    results: list[Result]
    unreadable: list[str]


def collect(store: Store, only: StoredRun | None = None) -> TaskReport:
    columns: dict[str, dict[str, tuple[Result, Trial]]] = {}
    unreadable = []
    for stored in [only] if only else reversed(store.runs()):
        if not stored.run.task_cases or stored.run.comparison:  # its arms are versions of the docs, and no tools
            continue
        for trial in _ended_trials(stored):
            tool = next(name for name in _column_names(trial.arm) if trial.case not in columns.get(name, ()))
            columns.setdefault(tool, {})[trial.case] = _result(stored, trial, tool), trial
        unreadable += [f"{stored.run.id}/{name}" for name in stored.unreadable]
    results = [result for column in columns.values() for result, _ in column.values()]
    return TaskReport(
        tools=[_totals(tool, list(column.values())) for tool, column in columns.items()],
        results=sorted(results, key=lambda result: result.task),
        unreadable=store.unreadable + unreadable,
    )


def _ended_trials(stored: StoredRun) -> list[Trial]:
    ended = (trial for trial in stored.trials() if trial.task or trial.grade or has_errored(trial))
    return sorted(ended, key=lambda trial: trial.round)


def _column_names(tool: str) -> Iterator[str]:
    yield tool
    yield from (f"{tool}#{number}" for number in count(2))


def _result(stored: StoredRun, trial: Trial, tool: str) -> Result:
    attempt, cause = trial.attempts[-1], trial.grade.why if trial.grade else None
    result: Mark = "pass" if is_correct(trial) else "fail"
    if attempt.failure:
        result, cause = "error", f"{attempt.failure.kind}: {attempt.failure.message}"
    elif stored.run.is_informational:
        result = "informational"
    return Result(
        task=trial.case,
        tool=tool,
        run=stored.run.id,
        result=result,
        first_cause=cause if result in ("fail", "error") else None,
        suspicions=trial.task.suspicions if trial.task else [],
        tokens=known_sum(each.usage.total_tokens for each in trial.attempts),
        spend=agent_spend([trial]),
        note=attempt.usage.notes,
        evidence=str(evidence_folder(stored, trial)),
        score=trial.task,
    )


def _totals(tool: str, column: list[tuple[Result, Trial]]) -> ToolTotals:
    results, trials = zip(*column, strict=True)
    return ToolTotals(
        tool=tool,
        results=len(results),
        informational=sum(result.result == "informational" for result in results),
        passed=sum(result.result == "pass" for result in results),
        tokens=known_sum(result.tokens for result in results),
        results_without_tokens=sum(result.tokens is None for result in results),
        tokens_are_estimate=total(trials, len(trials)).tokens_are_estimate,
        spend=agent_spend(trials),
    )
