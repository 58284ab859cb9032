"""The plain files that each task's trial leaves for a person or a model to review, in a folder beside its record."""

import re
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from docs_bench.prompts import built_in_prompt
from docs_bench.records import Arm, Attempt, Grade, Run, TaskCase, Trial, Usage
from docs_bench.storing.store import Store, StoredRun, new_run_id, write_atomically
from docs_bench.suites import suite_digest
from docs_bench.tasks.task import CommandRun, Task, TaskScore
from docs_check.config import Config

PROMPT_FILE = "task-prompt.txt"
_HEADER = re.compile(
    r"^diff --git (.*)\n(new file|deleted file|(?:\w+ mode .*\n)*similarity .*\nrename from (.*)\nrename to (.*))?",
    re.MULTILINE,
)


def evidence_folder(stored: StoredRun, trial: Trial) -> Path:
    return stored.trial_path(trial).with_suffix("")


def write_evidence(stored: StoredRun, trial: Trial, diff: str, prompt: str) -> Path:
    """Returns the folder. A trial that ended before it was scored leaves the same files, some of them empty."""
    task = next(case.task for case in stored.run.task_cases if case.id == trial.case)
    attempt = trial.attempts[-1]
    texts = {
        PROMPT_FILE: prompt,
        "diff.patch": diff,
        "git-status.txt": _status(diff),
        "verification.txt": "\n".join(map(_transcript, trial.task.verification if trial.task else [])),
        "usage.json": attempt.usage.model_dump_json(indent=2),
        "final-answer.md": attempt.answer or "",
        "review-prompt.md": built_in_prompt("review", task=task),
    }
    folder = evidence_folder(stored, trial)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        write_atomically(folder / name, text if not text or text.endswith("\n") else f"{text}\n")
    return folder


def record_result(
    config: Config,
    task: Task,
    tool: str,
    score: TaskScore,
    diff: str,
    *,
    attempt: Attempt | None = None,
    tokens: int | None = None,
    note: str = "",
    commit: str | None = None,
) -> Path:
    """Stores work that no run made, such as a branch, as a run of one trial. Returns the folder of its evidence."""
    case = TaskCase(task=task)
    attempt = (attempt or Attempt(seconds=0, usage=Usage(harness=tool))).model_copy(deep=True)
    attempt.usage.notes = note
    if tokens is not None:
        attempt.usage.total_tokens, attempt.usage.source, attempt.usage.exact = tokens, "given", True
    run = Run(
        id=new_run_id(),
        status="finished",
        started_at=datetime.now(UTC),
        tool_version=version("docs-check"),
        commit=commit,
        is_dirty=False,
        suite_digest=suite_digest([case]),
        seed=0,
        cases=[case],
        arms=[Arm(name=tool, agent=attempt.usage.harness, model=attempt.usage.model)],
        rounds=1,
    )
    grade = Grade(by="checks", correct=score.passed, why=score.first_cause or "")
    trial = Trial(suite=case.suite, case=case.id, arm=tool, round=1, attempts=[attempt], grade=grade, task=score)
    stored = Store(config.results_dir).create(run)
    stored.save(trial)
    return write_evidence(stored, trial, diff, task.prompt)


def _status(diff: str) -> str:
    """Like `git status --short`, but since the starting point, so that committed work shows too."""
    lines = []
    for names, kind, old, new in _HEADER.findall(diff):
        path = names[: len(names) // 2].replace("a/", "", 1)
        letter = {"new file": "A", "deleted file": "D"}.get(kind, "M")
        lines.append(f"R  {old} -> {new}" if new else f"{letter}  {path}")
    return "\n".join(lines)


def _transcript(done: CommandRun) -> str:
    ending = done.problem if done.exit_code is None else done.exit_code
    streams = f"[stdout]\n{done.stdout.rstrip()}\n\n[stderr]\n{done.stderr.rstrip()}"
    return f"$ {done.command}\nexit_code={ending}\n\n{streams}\n"
