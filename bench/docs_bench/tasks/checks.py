"""Runs a task's setup, generators and checks on a tool's work."""

import os
import re
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

from docs_bench.agents import process
from docs_bench.agents.environment import agent_environment
from docs_bench.tasks.checks_output import counted_tests, lint_issues, without_colour
from docs_bench.tasks.measure import Work
from docs_bench.tasks.measure_diff import file_changes
from docs_bench.tasks.task import Check, CommandRun, Task, TaskScore
from docs_bench.tasks.workspace import Workspace

_LINTER_NAME = re.compile(r"lint|format|fmt|style|\bvet|^types?\b|typecheck|mypy|ruff|clippy", re.IGNORECASE)
_SHELL = ("cmd", "/c") if sys.platform == "win32" else ("sh", "-c")


def run_command(command: str, folder: Path, timeout: float, stop: threading.Event | None = None) -> CommandRun:
    """One of a task's shell commands, with no input. Nothing that it starts outlives it."""
    environment = agent_environment(folder) | {"NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    environment.pop("VIRTUAL_ENV", None)
    with tempfile.TemporaryDirectory(prefix="docs-check-") as scratch:
        started = process.Command([*_SHELL, command], folder, environment)
        done = process.run(started, Path(scratch), timeout, stop or threading.Event())
    problem = {
        "exited": f"exited with {done.exit_code}" if done.exit_code else None,
        "timeout": f"did not finish in {timeout:g} s, and was ended",
        "flood": "printed without end, and was ended",
    }.get(done.ending, "was interrupted")
    exit_code = done.exit_code if done.ending == "exited" else None
    return CommandRun(command=command, exit_code=exit_code, stdout=done.stdout, stderr=done.stderr, problem=problem)


class Verifier:
    """Fills in the parts of a score that need commands."""

    def __init__(self, workspace: Workspace, work: Work, timeout: float, stop: threading.Event | None) -> None:
        self._workspace, self._work, self._timeout, self._stop = workspace, work, timeout, stop

    def verify(self, task: Task, score: TaskScore) -> list[str]:
        """Returns what went wrong. Afterwards the files are the tool's work again."""
        try:
            return self._prepare("setup", task.setup, score) or self._generate(task, score) + self._check(task, score)
        finally:
            self._workspace.show(self._work.end)

    def _run(self, command: str) -> CommandRun:
        return run_command(command, self._workspace.folder, self._timeout, self._stop)

    def _prepare(self, key: str, commands: list[str], score: TaskScore) -> list[str]:
        for command in commands:
            score.verification.append(done := self._run(command))
            if done.problem:
                return [f"{key} `{command}` {done.problem}"]
        return []

    def _generate(self, task: Task, score: TaskScore) -> list[str]:
        """The checks then see the tool's work, and not what the generators made of it."""
        if not task.generate:
            return []
        before = self._workspace.record(self._work.end)
        problems = self._prepare("generate", task.generate, score)
        score.generated_drift = self._workspace.changed(before, self._workspace.record(before))
        self._workspace.show(before)
        return problems

    def _check(self, task: Task, score: TaskScore) -> list[str]:
        weakened = [each.path for each in score.violations if each.rule == "weakened_test" and each.path]
        if weakened:
            self._workspace.restore(self._work.start, weakened)
        runs = {name: self._run(command) for name, command in task.checks.items()}
        score.verification += runs.values()
        for name, done in runs.items():
            is_linter = _LINTER_NAME.search(name) and "test" not in name.lower()
            score.checks[name] = self._as_linter(done) if is_linter else self._as_tests(done)
        return [f"check {name} {check.problem}" for name, check in score.checks.items() if not check.ok]

    def _as_tests(self, done: CommandRun) -> Check:
        counts = counted_tests(self._output(done))
        problem = done.problem
        if counts.get("failed") and done.exit_code is not None:  # also where a pipe hides the exit code
            problem = f"has failing tests: {counts['failed']}"
        return _check_of(done, problem).model_copy(update=counts)

    def _as_linter(self, done: CommandRun) -> Check:
        if not done.problem:
            return _check_of(done, None, [])
        issues = self._issues(done, self._work.end, {})
        if not issues or done.exit_code is None:  # the linter itself failed
            return _check_of(done, done.problem)
        moves = {change.old: change.path for change in file_changes(self._workspace, *self._work) if change.old}
        self._workspace.show(self._work.start)
        new = list((issues - self._issues(self._run(done.command), self._work.start, moves)).elements())
        return _check_of(done, f"has new issues: {len(new)}, first {new[0]}" if new else None, new)

    def _issues(self, done: CommandRun, commit: str, moves: dict[str, str]) -> Counter[str]:
        paths = self._workspace.git("ls-tree", "-rz", "--name-only", commit).split("\0")[:-1]
        # A linter that runs in a folder names files from there.
        names = {path.split("/", depth)[-1] for path in paths for depth in range(path.count("/") + 1)}
        return lint_issues(self._output(done), names, moves)

    def _output(self, done: CommandRun) -> str:
        return without_colour(f"{done.stdout}\n{done.stderr}").replace(f"{self._workspace.folder}{os.sep}", "")


def _check_of(done: CommandRun, problem: str | None, new_issues: list[str] | None = None) -> Check:
    return Check(command=done.command, ok=not problem, exit_code=done.exit_code, problem=problem, new_issues=new_issues)
