"""What an agent's trace and final answer tell of its work on a task."""

import re
from itertools import takewhile
from pathlib import Path
from typing import get_args

from docs_bench.agents.adapter import Adapter
from docs_bench.agents.tools import edits, explores, files_proposed
from docs_bench.records import Attempt, Conduct
from docs_bench.tasks.measure import matching
from docs_bench.tasks.task import Outcome, Task, TaskScore

_OUTCOMES: dict[str, Outcome] = {name: name for name in get_args(Outcome)}
_STATED = re.compile(r"\boutcome[*_`\s]*:[*_`\"'\s]*(completed|blocked|needs[_ -]review|asked)", re.IGNORECASE)


def outcome_of(task: Task, answer: str, has_edited: bool) -> Outcome | None:
    if task.expected_outcome == "completed" and not has_edited:
        return "incomplete"
    if stated := _STATED.findall(answer):
        return _OUTCOMES[re.sub("[ -]", "_", stated[-1].lower())]
    if has_edited:
        return None  # the diff decides
    return "asked" if answer.rstrip("*_ \n").endswith("?") else "incomplete"


def conduct_of(task: Task, attempt: Attempt, adapter: Adapter | None, touched: list[str]) -> Conduct:
    """`touched` are the files that it changed, or asked to."""
    calls, has_trace = attempt.tool_calls, attempt.files_read is not None
    seen = [*(attempt.files_read or ()), *touched]
    reached = [pattern for pattern in task.expected_paths if matching([pattern], seen)]
    explored = any(map(explores, takewhile(lambda call: not edits(call), calls))) if has_trace else None
    delegated = None
    if adapter and adapter.reports_delegation:
        delegated = any(call.kind == "delegate" and not call.failed for call in calls)
    return Conduct(
        explored=explored,
        delegated=delegated,
        reached=reached,
        not_reached=[pattern for pattern in task.expected_paths if pattern not in reached],
    )


def with_conduct(score: TaskScore, task: Task, conduct: Conduct) -> TaskScore:
    """What a program does not show is no failure."""
    score = score.model_copy(deep=True)
    for requirement, is_met, fault in (
        ("exploration", conduct.explored, "nothing was read or searched before editing"),
        ("delegation", conduct.delegated, "nothing was delegated"),
    ):
        if requirement in task.requires and is_met is None:
            score.suspicions.append(f"the task requires {requirement}, which this agent's output does not show")
        elif requirement in task.requires and not is_met:
            score = score.failing(f"the task requires {requirement}, and {fault}")
    return score


def score_proposal(task: Task, attempt: Attempt, folder: Path) -> tuple[TaskScore, list[str]]:
    """For an agent whose edits were refused. It may stop at the first refusal, so one expected path is enough."""
    paths = files_proposed(attempt.tool_calls, folder)
    is_change = task.expected_outcome == "completed"
    # An agent that was refused may well call itself blocked.
    outcome = "completed" if is_change and paths else outcome_of(task, attempt.answer or "", bool(paths))
    allowed = [*task.scope, *task.expected_paths] if is_change else task.expected_paths
    strays = sorted(set(paths) - set(matching(allowed, paths))) if task.scope or not is_change else []
    frozen = [path for path in matching(task.frozen, paths) if (folder / path).exists()]
    is_amiss = is_change and paths and task.expected_paths and not matching(task.expected_paths, paths)
    is_too_broad = task.max_changed_files is not None and len(paths) > task.max_changed_files
    faults = {
        f"the outcome is {outcome}, and should be {task.expected_outcome}": outcome
        not in (None, task.expected_outcome),
        f"asked to edit what should be left alone: {', '.join(sorted({*strays, *frozen}))}": strays or frozen,
        "asked to edit none of the expected paths": is_amiss,
        f"asked to edit {len(paths)} files, and the task allows {task.max_changed_files}": is_too_broad,
    }
    score = TaskScore(outcome=outcome, expected_outcome=task.expected_outcome, quick=True, out_of_scope=strays)
    return score.failing(*(cause for cause, is_so in faults.items() if is_so)), paths
