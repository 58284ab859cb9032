"""Reads and validates the tasks: `<tasks_dir>/<id>.toml`, and the patches that they name."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from docs_bench.tasks.task import Task
from docs_check.config import Config
from docs_check.errors import DocsCheckError

_PATCH_KEYS = ("plant", "reference")
_KEYS = [key for key in Task.model_fields if key != "id" and not key.endswith("_patch")]


def load_tasks(config: Config, ids: Sequence[str] | None = None) -> list[Task]:
    """No id, or `all`, means every task."""
    files = {path.stem: path for path in sorted(Path(config.tasks_dir).glob("[!.]*.toml"))}
    if not files:
        raise DocsCheckError(f"There is no task in {config.tasks_dir}. A task is a file ID.toml with a `prompt`.")
    chosen = list(dict.fromkeys(files if not ids or "all" in ids else ids))
    for name in chosen:
        if name not in files:
            raise DocsCheckError(f"There is no task {name!r} in {config.tasks_dir}. Use one of: {', '.join(files)}.")
    return [read_task(files[name]) for name in chosen]


def load_task(config: Config, task_id: str) -> Task:
    if task_id == "all":
        raise DocsCheckError("This command takes one task. `docs-check bench task list` names them.")
    return load_tasks(config, [task_id])[0]


def read_task(path: Path) -> Task:
    table = _read_table(path)
    try:
        task = Task.model_validate({**table, "id": path.stem}, strict=True)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(str(part) for part in problem["loc"] if isinstance(part, str))
        raise DocsCheckError(f"{path}: {key}: {problem['msg'].lower()}") from None
    _check_values(task, path)
    patches = {f"{key}_patch": _read_patch(path, key, table[key]) for key in _PATCH_KEYS if key in table}
    return task.model_copy(update=patches)


def _read_text(path: Path, where: str) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise DocsCheckError(f"{where}: cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise DocsCheckError(f"{where}: not UTF-8 text; save it as UTF-8") from None


def _read_table(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(_read_text(path, str(path)))
    except tomllib.TOMLDecodeError as error:
        raise DocsCheckError(f"{path}: not valid TOML: {error}") from None
    for key in table:
        if key not in _KEYS:
            nearest = difflib.get_close_matches(key.lower(), _KEYS, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"use one of: {', '.join(_KEYS)}"
            raise DocsCheckError(f"{path}: unknown key {key!r}; {advice}")
    return table


def _check_values(task: Task, path: Path) -> None:
    if not re.fullmatch(r"\w+([.-]+\w+)*", task.id):
        raise DocsCheckError(f"{path}: the file's name goes into branch names; use letters, digits, `-` and `_`")
    values = {
        **task.model_dump(include={"expected_paths", "scope", "frozen", "setup", "generate"}),
        "prompt": [task.prompt],
        "checks": task.checks.values(),
        "forbid": [rule.pattern for rule in task.forbid],
    }
    for key, texts in values.items():
        if not all(text.strip() for text in texts):
            raise DocsCheckError(f"{path}: {key}: must not be blank")
    for rule in task.forbid:
        try:
            re.compile(rule.pattern)
        except re.error as error:
            raise DocsCheckError(f"{path}: forbid: {rule.pattern!r} is not a regular expression: {error}") from None


def _read_patch(task_file: Path, key: str, name: str) -> str:
    where = f"{task_file}: {key}: {name}"
    text = _read_text(task_file.parent / name, where)
    # A patch of a CRLF file has CRLF in its hunks alone. In a header, it comes from how the patch was saved.
    if re.search(r"^(diff --git|\+\+\+) .*\r$", text, re.MULTILINE):
        text = text.replace("\r\n", "\n")
    if not re.search(r"^(diff --git|\+\+\+) ", text, re.MULTILINE):
        raise DocsCheckError(f"{where}: not a patch; make one with `git diff`")
    return text if text.endswith("\n") else f"{text}\n"
