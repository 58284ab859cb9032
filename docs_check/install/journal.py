"""What init found before it wrote, so that uninstall can put a file back byte for byte. It is never committed."""

import json
import os
import stat
from base64 import b64decode, b64encode
from pathlib import Path
from typing import NamedTuple

from docs_check.install.plan import MakeFolder, Move, Remove, Step, Write, changes, is_empty_folder, read_file
from docs_check.install.project import Project
from docs_check.turn.conversation import digest

STATE_FOLDER = "docs-check"  # in a git directory


class Original(NamedTuple):
    content: bytes | None  # None where init created the file
    mode: int | None
    written: bytes  # what init left
    purpose: str


class Journal(NamedTuple):
    files: dict[Path, Original]  # only those that are still as init left them
    was_empty: dict[Path, bool]  # each folder above our files, when init first saw it

    @property
    def kept_folders(self) -> set[Path]:
        return {folder for folder, was_empty in self.was_empty.items() if was_empty}

    def restorations(self) -> list[Write | Remove]:
        return [
            Remove(path, original.purpose)
            if original.content is None
            else Write(path, original.written, original.content, original.purpose, mode=original.mode)
            for path, original in self.files.items()
        ]


def read_journal(project: Project) -> Journal:
    def path_of(name: str) -> Path:
        return Path(os.path.normpath(project.root / name))

    try:
        stored = json.loads(read_file(_path(project)) or b"")
        files = {
            path_of(name): Original(None if content is None else b64decode(content), mode, b64decode(written), purpose)
            for name, (content, mode, written, purpose) in stored["files"].items()
        }
        was_empty = {path_of(name): value for name, value in stored["was_empty"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        return Journal({}, {})  # uninstall then takes our parts out one by one
    return Journal({path: file for path, file in files.items() if _holds(path, file.written)}, was_empty)


def plan_journal(project: Project, plan: list[Step], left_out: set[Path]) -> list[Step]:
    """Note what `plan` is about to replace. The files in `left_out` get no new entry."""
    journal, steps = read_journal(project), changes(plan)
    moved = {step.path for step in steps if isinstance(step, Move)}
    for step in plan:
        if isinstance(step, Write | MakeFolder):
            for folder in (step.path, *step.path.parents):
                if project.root in folder.parents or project.git_dir in folder.parents:
                    journal.was_empty.setdefault(folder, is_empty_folder(folder))
    for step in steps:
        if not isinstance(step, Write) or step.path in moved or step.path.is_relative_to(_path(project).parent):
            continue
        if step.path in journal.files:
            journal.files[step.path] = journal.files[step.path]._replace(written=step.after)
        elif step.path not in left_out:
            mode = None if step.before is None else stat.S_IMODE(step.path.stat().st_mode)
            journal.files[step.path] = Original(step.before, mode, step.after, step.purpose)
    path = _path(project)
    # Settings may hold secrets, so their copies are for the owner only.
    return [Write(path, read_file(path), _dump(project, journal), "journal", mode=0o600)] if steps else []


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and not path.is_symlink() and read_file(path) == content


def _dump(project: Project, journal: Journal) -> bytes:
    files = {os.path.relpath(path, project.root): original for path, original in journal.files.items()}
    was_empty = {os.path.relpath(path, project.root): value for path, value in journal.was_empty.items()}
    return json.dumps({"files": files, "was_empty": was_empty}, default=lambda data: b64encode(data).decode()).encode()


def _path(project: Project) -> Path:
    """One for each work tree, under a name that survives a move of the repository."""
    return project.git_dir / STATE_FOLDER / f"journal-{digest(os.path.relpath(project.root, project.git_dir))}.json"
