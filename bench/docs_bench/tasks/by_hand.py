"""A workspace for an agent that somebody runs by hand, and the score of what it left there."""

import shutil
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from pydantic import BaseModel, ValidationError

from docs_bench import git
from docs_bench.agents import load_programs
from docs_bench.agents.adapters import ADAPTERS
from docs_bench.agents.adapters.plain import Plain
from docs_bench.agents.program import Program
from docs_bench.records import Attempt, Usage
from docs_bench.storing.store import Store
from docs_bench.tasks.attempt import set_up
from docs_bench.tasks.attempt_start import Starts
from docs_bench.tasks.conduct import conduct_of, outcome_of, with_conduct
from docs_bench.tasks.evidence import PROMPT_FILE
from docs_bench.tasks.measure import Work
from docs_bench.tasks.pack import final_answer
from docs_bench.tasks.scoring import score_work
from docs_bench.tasks.task import Outcome, Task, TaskScore
from docs_bench.tasks.workspace import borrowing, opened
from docs_check.config import Config
from docs_check.errors import DocsCheckError


class Prepared(BaseModel):
    """It holds the known answer, so it lies among the results, and nothing near the workspace leads to it."""

    task: Task
    tool: str
    workspace: Path
    start: str

    @property
    def prompt_file(self) -> Path:
        return self.workspace.with_name(PROMPT_FILE)


def prepare(config: Config, task: Task, tool: str, timeout: float) -> Prepared:
    starts = Starts(config)
    with ExitStack() as on_error:
        home = Path(tempfile.mkdtemp(prefix="task-")).resolve()
        on_error.callback(shutil.rmtree, home, ignore_errors=True)
        if above := next((folder for folder in home.parents if (folder / ".git").exists()), None):
            raise DocsCheckError(f"An agent in {home.parent} would find the files of {above}. Set TMPDIR to elsewhere.")
        folder = home / "workspace"
        start = set_up(starts.snapshot(starts.case_of(task)), task, folder, timeout, threading.Event())
        prepared = Prepared(task=task, tool=tool, workspace=folder, start=start)
        prepared.prompt_file.write_text(f"{task.prompt.strip()}\n", encoding="utf-8")
        Store(config.results_dir).write(_record_name(folder), prepared.model_dump_json(indent=2))
        on_error.pop_all()
    return prepared


def find_prepared(config: Config, workspace: Path) -> Prepared:
    record = Path(config.results_dir, _record_name(workspace.resolve()))
    try:
        prepared = Prepared.model_validate_json(record.read_bytes())
    except FileNotFoundError:
        raise DocsCheckError(
            f"{workspace} is no workspace of this project. Run `capture` where you ran `prepare`."
        ) from None
    except ValidationError:
        raise DocsCheckError(f"{record} is damaged. Prepare the task again.") from None
    if not (workspace / ".git").is_dir():
        raise DocsCheckError(f"{workspace} is gone, or has lost its .git folder. Prepare the task again.")
    return prepared.model_copy(update={"workspace": workspace.resolve()})


def read_attempt(config: Config, prepared: Prepared, agent: str | None, output: Path | None) -> Attempt:
    """What the agent said and used, as far as that was saved."""
    programs = load_programs(config)
    if agent and agent not in programs:
        raise DocsCheckError(f"unknown agent {agent!r}; use one of: {', '.join(programs)}")
    attempt = Attempt(seconds=0, usage=Usage(harness=agent or prepared.tool))
    if output:
        program = programs.get(agent or prepared.tool) or Program(prepared.tool, (), Plain())
        attempt = program.read_saved(_read_output(output), prepared.workspace)
        if not attempt.answer and not attempt.tool_calls and attempt.usage.total_tokens is None:
            raise DocsCheckError(f"{output} holds no output of {program.name}. Save its JSON events, one on each line.")
    answer = final_answer(prepared.workspace, attempt.answer)
    # However the program ended, its work is there to be scored.
    return attempt.model_copy(update={"answer": answer, "failure": None})


def score_prepared(
    prepared: Prepared, attempt: Attempt, outcome: Outcome | None, timeout: float
) -> tuple[TaskScore, str]:
    """The checks run in a copy, so the workspace stays as the agent left it."""
    with opened(prepared.workspace) as original:
        work = Work(prepared.start, original.commit(original.record(prepared.start), "Work", prepared.start))
        changed = original.changed(*work)
    if attempt.answer and not outcome:
        outcome = outcome_of(prepared.task, attempt.answer, bool(changed))
    with borrowing(prepared.workspace) as copy:
        git.in_throwaway(copy.folder, "checkout", "--quiet", "--detach", work.end)
        score, diff = score_work(prepared.task, copy, work, outcome=outcome, quick=False, timeout=timeout)
    conduct = conduct_of(
        prepared.task, attempt, ADAPTERS.get(attempt.usage.harness) if attempt.tool_calls else None, changed
    )
    return with_conduct(score, prepared.task, conduct), diff


def _record_name(workspace: Path) -> str:
    return f"prepared/{workspace.parent.name}.{workspace.name}.json"


def _read_output(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise DocsCheckError(f"{path}: cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise DocsCheckError(f"{path}: not UTF-8 text; save it as UTF-8") from None
