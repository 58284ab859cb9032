"""One call of an agent on a task: set up a workspace, let the agent write there, and score what it left.

It needs nothing of the user's repository, and all that goes in and out can be pickled, so any machine can make it.
"""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from docs_bench import git
from docs_bench.agents import Agent, Request, load_agent
from docs_bench.agents.program import Program
from docs_bench.files.exports import write_source
from docs_bench.files.sources import File, Source, files_of_tree, hidden_folders
from docs_bench.files.temporary import temporary_folder
from docs_bench.prompts import task_prompt
from docs_bench.records import Arm, Attempt, Conduct, Failure
from docs_bench.running.budget import Stopped
from docs_bench.tasks.checks import run_command
from docs_bench.tasks.conduct import conduct_of, outcome_of, score_proposal, with_conduct
from docs_bench.tasks.pack import final_answer
from docs_bench.tasks.scoring import score_workspace
from docs_bench.tasks.task import Task, TaskScore
from docs_bench.tasks.workspace import opened
from docs_check.config import Config
from docs_check.errors import DocsCheckError

Changes = Mapping[str, File | None]  # None is a file that was removed


class Job(NamedTuple):
    task: Task
    arm: Arm
    config: Config
    timeout: float  # for the agent, and for each command
    denies_writes: bool = False
    prefix: str = "work-"  # of the temporary folder
    parent: Path | None = None  # of the same


class Result(NamedTuple):
    """A failed attempt has no score."""

    attempt: Attempt
    score: TaskScore | None = None
    conduct: Conduct | None = None
    diff: str = ""
    changes: Changes | None = None


AttemptTask = Callable[[Source, Job, threading.Event], Result]


def attempt_task(snapshot: Source, job: Job, stop: threading.Event) -> Result:
    agent = load_agent(job.arm.agent, job.config, job.arm.profile)
    with temporary_folder(job.prefix, job.parent) as home:
        folder = Path(home).resolve() / "repo"
        start = set_up(snapshot, job.task, folder, job.timeout, stop)
        attempt = agent.ask(_request(job, folder, stop))
        if attempt.failure:
            return Result(attempt)
        attempt.answer = final_answer(folder, attempt.answer)
        try:
            result = _scored(job, agent, attempt, folder, start, stop)
        except DocsCheckError as error:  # the call is paid for, whatever the agent did to its repository
            score = TaskScore(expected_outcome=job.task.expected_outcome)
            result = Result(attempt, score.failing(f"its work cannot be scored: {error}"))
    if stop.is_set():  # checks that were cut short say nothing of the work
        attempt.failure = Failure(kind="interrupted", message="the run was interrupted")
        return Result(attempt)
    return _redacted(result, agent)


def set_up(snapshot: Source, task: Task, folder: Path, timeout: float, stop: threading.Event) -> str:
    """Returns the workspace's one commit. It holds what `setup` wrote, which is not the agent's work."""
    write_source(snapshot, folder)
    git.commit_neutrally(folder)
    for command in task.setup:
        done = run_command(command, folder, timeout, stop)
        if stop.is_set():
            raise Stopped
        if done.problem:
            said = " ".join((done.stderr.strip() or done.stdout.strip()).splitlines()[-3:])
            raise DocsCheckError(f"Task {task.id}: setup `{command}` {done.problem}. {said}".strip())
    with opened(folder) as workspace:
        if task.setup:
            start = workspace.commit(workspace.record("HEAD"), "Initial commit")
            git.in_throwaway(folder, "reset", "--quiet", start, settings=["core.logAllRefUpdates=false"])
        return workspace.git("rev-parse", "HEAD")


def _request(job: Job, folder: Path, stop: threading.Event) -> Request:
    task = job.task
    return Request(
        task_prompt(task.prompt, job.arm.template),
        folder,
        job.arm.model,
        "propose" if job.denies_writes else "write",
        job.timeout,
        hidden_folders(job.config),
        stop,
        commands=() if job.denies_writes else (*task.generate, *task.checks.values()),
        may_delegate="delegation" in task.requires,
    )


def _scored(job: Job, agent: Agent, attempt: Attempt, folder: Path, start: str, stop: threading.Event) -> Result:
    task, adapter = job.task, agent.adapter if isinstance(agent, Program) else None
    if job.denies_writes:
        score, proposed = score_proposal(task, attempt, folder)
        conduct = conduct_of(task, attempt, adapter, proposed).model_copy(update={"proposed": proposed})
        return Result(attempt, with_conduct(score, task, conduct), conduct)
    changes = _changes(folder, start)
    outcome = outcome_of(task, attempt.answer or "", bool(changes))
    score, diff = score_workspace(task, folder, start, outcome=outcome, timeout=job.timeout, stop=stop)
    conduct = conduct_of(task, attempt, adapter, list(changes))
    return Result(attempt, with_conduct(score, task, conduct), conduct, diff, changes)


def _changes(folder: Path, start: str) -> Changes:
    with opened(folder) as workspace:
        end = workspace.record("HEAD")
        paths = workspace.changed(start, end)
    files = files_of_tree(folder, end, set(paths).__contains__)
    return {path: files.get(path) for path in paths}


def _redacted(result: Result, agent: Agent) -> Result:
    """A check can print a key, and an agent can write one into a file."""
    if not (isinstance(agent, Program) and result.score):
        return result
    score = TaskScore.model_validate_json(agent.redact(result.score.model_dump_json()))
    result.attempt.answer = result.attempt.answer and agent.redact(result.attempt.answer)
    return result._replace(score=score, diff=agent.redact(result.diff))
