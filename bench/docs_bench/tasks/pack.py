"""Reads an agent-problem-pack: a folder for each problem, and `PROBLEMS` in a script, which is never run."""

import ast
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from docs_bench import git
from docs_bench.files.temporary import temporary_folder
from docs_bench.tasks.loading import load_tasks
from docs_bench.tasks.task import Task
from docs_bench.tasks.workspace import Workspace, opened
from docs_check.config import Config
from docs_check.errors import DocsCheckError

_SCRIPT = "scripts/pack_tools.py"
_ANSWER_FILE = "AGENT_FINAL_ANSWER.md"
_LEFT_OUT = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".pytest_cache", ".DS_Store")
# The answer, and what `uv run` writes, are no change to the code.
_IGNORED = f"\n/{_ANSWER_FILE}\n/uv.lock\n*.egg-info/\n".encode()


class _Problem(BaseModel):
    identifier: str = Field(pattern=r"^\w+([.-]+\w+)*$")
    verify_command: list[str] = Field(min_length=1)
    task_prompt: str
    expected_behavior: list[str] = []

    def as_task(self) -> Task:
        return Task(
            id=self.identifier,
            prompt=f"{self.task_prompt}\n\nWhen you are done, write a short final answer to {_ANSWER_FILE} here.",
            good_answer="\n".join(self.expected_behavior),
            start=self.identifier,
            checks={"tests": shlex.join(self.verify_command)},
        )


def load_pack(pack: Path, ids: Sequence[str] | None = None) -> list[Task]:
    """No id, or `all`, means every problem."""
    tasks = {problem.identifier: problem.as_task() for problem in _read_problems(pack / _SCRIPT)}
    chosen = list(dict.fromkeys(tasks if not ids or "all" in ids else ids))
    for name in chosen:
        if name not in tasks:
            raise DocsCheckError(f"There is no problem {name!r} in {pack}. Use one of: {', '.join(tasks)}.")
        if not (pack / name).is_dir():
            raise DocsCheckError(f"{pack / _SCRIPT} lists {name}, but the pack has no such folder.")
    return [tasks[name] for name in chosen]


@contextmanager
def open_tasks(config: Config, ids: Sequence[str] | None, pack: Path | None) -> Iterator[tuple[Config, list[Task]]]:
    """The project's tasks, or else a pack's, for which a temporary repository with a branch for each is the target."""
    if pack is None:
        yield config, load_tasks(config, ids)
        return
    tasks = load_pack(pack, ids)
    _check_usable(config, pack, tasks)
    with temporary_folder() as home:
        folder = Path(home).resolve()
        git.in_throwaway(folder, "init", "--quiet", "--template=")
        with opened(folder) as workspace:
            for task in tasks:
                _add_branch(workspace, pack, task.id)
        yield config._replace(target_repo=str(folder)), tasks


def final_answer(workspace: Path, last_message: str | None) -> str | None:
    """What the agent wrote where a problem's prompt asks for its answer, and then what it said."""
    path = workspace / _ANSWER_FILE
    if path.is_symlink() or not path.is_file():
        return last_message
    return f"{path.read_text('utf-8-sig', 'replace').strip()}\n\n{last_message or ''}".strip()


def _check_usable(config: Config, pack: Path, tasks: list[Task]) -> None:
    if Path(config.results_dir).resolve().is_relative_to(pack.resolve()):
        raise DocsCheckError(f"The results would go into the pack, at {config.results_dir}. Run this from elsewhere.")
    for task in tasks:
        program = shlex.split(task.checks["tests"])[0]
        if "/" not in program and not shutil.which(program):
            raise DocsCheckError(f"{task.id} is verified with {program!r}, which is not installed.")


def _add_branch(workspace: Workspace, pack: Path, name: str) -> None:
    copy = workspace.folder / name
    try:
        shutil.copytree(pack / name, copy, symlinks=True, ignore=_LEFT_OUT)
        copy.chmod(0o755)  # the pack may be read-only
        added = {".gitignore": _content(copy / ".gitignore") + _IGNORED}
        if settings := _content(pack / "pyproject.toml"):
            added["pyproject.toml"] = settings
        for file, content in added.items():
            (copy / file).unlink(missing_ok=True)
            (copy / file).write_bytes(content)
    except OSError as error:
        raise DocsCheckError(f"{pack / name} cannot be copied: {error}") from None
    workspace.git("add", "--force", name)
    workspace.git("branch", name, workspace.commit(workspace.git("write-tree", f"--prefix={name}/"), "Initial commit"))


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _read_problems(script: Path) -> list[_Problem]:
    try:
        module = ast.parse(script.read_bytes())
        calls = [node for node in ast.walk(_problems_in(module, script)) if isinstance(node, ast.Call)]
        fields = [{word.arg: ast.literal_eval(word.value) for word in call.keywords} for call in calls]
        return [_Problem.model_validate(each) for each in fields]
    except OSError as error:
        raise DocsCheckError(f"This is no agent-problem-pack: {script} cannot be read ({error.strerror}).") from None
    except ValidationError as error:
        problem = error.errors()[0]
        raise DocsCheckError(f"{script}: a problem's {problem['loc'][0]}: {problem['msg'].lower()}") from None
    except SyntaxError as error:
        raise DocsCheckError(f"{script}: not valid Python: {error}") from None
    except (ValueError, TypeError):
        raise DocsCheckError(f"{script} is read and not run, so each problem's values must be literals.") from None


def _problems_in(module: ast.Module, script: Path) -> ast.Dict:
    for node in module.body:
        match node:
            case (
                ast.Assign([ast.Name("PROBLEMS")], ast.Dict() as found)
                | ast.AnnAssign(target=ast.Name("PROBLEMS"), value=ast.Dict() as found)
            ) if found.values and all(isinstance(value, ast.Call) for value in found.values):
                return found
    raise DocsCheckError(f"{script} has no dictionary `PROBLEMS` of `Problem(...)` values.")
