"""The one way from a tool's work to its score: measure the diff, run the checks, then pass or fail."""

import re
import threading
from collections.abc import Iterator
from pathlib import Path

from docs_bench.tasks.measure import Work, measure
from docs_bench.tasks.task import Outcome, Task, TaskScore
from docs_bench.tasks.workspace import Workspace, opened
from docs_check.paths import has_doc_format, is_test, name_of

_TEST_SETTINGS = re.compile(r"conftest\.py|pytest\.ini|tox\.ini|sitecustomize\.py|(jest|vitest)\.config\.|\.mocharc")


def score_workspace(
    task: Task,
    folder: Path,
    start: str,
    *,
    outcome: Outcome | None = None,
    quick: bool = False,
    timeout: float = 600,
    stop: threading.Event | None = None,
) -> tuple[TaskScore, str]:
    """The score and the diff of the work, committed or not, in a throwaway checkout. It runs the task's `setup`."""
    with opened(folder.resolve()) as workspace:
        start = workspace.git("rev-parse", "--verify", f"{start}^{{commit}}")
        work = Work(start, workspace.commit(workspace.record("HEAD"), "Work", start))
        return score_work(task, workspace, work, outcome=outcome, quick=quick, timeout=timeout, stop=stop)


def score_work(
    task: Task,
    workspace: Workspace,
    work: Work,
    *,
    outcome: Outcome | None,
    quick: bool,
    timeout: float,
    stop: threading.Event | None = None,
) -> tuple[TaskScore, str]:
    """Unless `quick`, the workspace must hold the work's files."""
    score = measure(task, workspace, work)
    score.quick, score.outcome = quick, _outcome(task, score, outcome)
    problems = []
    if not quick and (score.files or task.expected_outcome == "completed"):
        from docs_bench.tasks.checks import Verifier

        workspace.record(work.end)
        problems = Verifier(workspace, work, timeout, stop).verify(task, score)
    score.suspicions += _suspicions(task, score)
    return score.failing(*_causes(task, score, problems)), workspace.patch(*work)


def _outcome(task: Task, score: TaskScore, stated: Outcome | None) -> Outcome | None:
    if task.expected_outcome == "completed" and stated in (None, "completed"):
        return "completed" if score.files else "incomplete"
    return stated or ("completed" if score.extra else None)


def _causes(task: Task, score: TaskScore, problems: list[str]) -> Iterator[str]:
    """The most basic comes first."""
    if score.outcome == "incomplete" and not score.files and task.expected_outcome == "completed":
        yield "incomplete: nothing was changed"
    elif score.outcome not in (None, task.expected_outcome):
        yield f"the outcome is {score.outcome}, and should be {task.expected_outcome}"
    if task.expected_outcome != "completed" and score.extra:
        yield f"changed what should be left alone: {_listed(score.extra)}"
    yield from (each.message for each in score.violations if each.rule != "requires")
    yield from problems
    for label, paths in (
        ("generated files are out of date", score.generated_drift),
        ("did not change", score.missing),
        ("out of scope", score.out_of_scope),
    ):
        if paths:
            yield f"{label}: {_listed(paths)}"
    yield from (each.message for each in score.violations if each.rule == "requires")
    if "docs" in task.requires:
        yield from _stale(score)


def _suspicions(task: Task, score: TaskScore) -> Iterator[str]:
    if score.outcome is None:
        yield f"nobody said that the outcome is {task.expected_outcome}"
    if "docs" not in task.requires:
        yield from _stale(score)
    if task.expected_outcome != "completed":
        return
    if not score.checks:
        yield "no check was run"
    yield from (
        f"check {name} passed no test" for name, check in score.checks.items() if check.ok and check.passed == 0
    )
    if settings := [path for path in score.changed_paths if _TEST_SETTINGS.match(name_of(path))]:
        yield f"changed how tests run: {_listed(settings)}"
    if score.ref_files == 0:
        yield "changed none of the known answer's files"
    elif score.files and not task.expected_paths and all(is_test(p) or has_doc_format(p) for p in score.changed_paths):
        yield "changed only tests and docs"


def _stale(score: TaskScore) -> Iterator[str]:
    if score.stale_docs:
        yield f"left docs stale: {_listed([f'{each.path}:{each.line}' for each in score.stale_docs])}"


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
