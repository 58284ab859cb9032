"""A plan is a list of steps. Making one only reads, so bad input stops a command before its first write."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from docs_check.errors import DocsCheckError


class Write(NamedTuple):
    path: Path
    before: bytes | None  # None where there is no file yet
    after: bytes
    purpose: str
    is_executable: bool = False

    @property
    def is_done(self) -> bool:
        return self.before == self.after and (not self.is_executable or os.access(self.path, os.X_OK))


class Move(NamedTuple):
    path: Path
    target: Path
    purpose: str


class Remove(NamedTuple):
    """Delete a file, and the folders that this leaves empty."""

    path: Path
    purpose: str


class Note(NamedTuple):
    """Something that is left for the user to do."""

    text: str


Step = Write | Move | Remove | Note


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise DocsCheckError(f"{path}: cannot be read ({error.strerror}); mend or remove it") from error


def apply(plan: list[Step]) -> None:
    changes = [
        step for step in plan if isinstance(step, Move | Remove) or (isinstance(step, Write) and not step.is_done)
    ]
    for step in changes:
        _check_writable(step.path)
    for step in changes:
        try:
            if isinstance(step, Move):
                step.path.rename(step.target)
            elif isinstance(step, Remove):
                step.path.unlink(missing_ok=True)
            else:
                _write(step)
        except OSError as error:
            raise DocsCheckError(
                f"{step.path}: cannot be written ({error.strerror}); mend that and run the command again"
            ) from error


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise DocsCheckError(f"{path}: cannot be written; make {folder} a folder that you may write to")


def _write(step: Write) -> None:
    """Replace the file in one move, so that nobody ever reads half of it."""
    step.path.parent.mkdir(parents=True, exist_ok=True)
    draft = step.path.with_name(f".{step.path.name}.{os.getpid()}.tmp")
    try:
        draft.touch(0o777 if step.is_executable else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            if step.before is not None:
                shutil.copymode(step.path, draft)
            file.write(step.after)
        if step.is_executable:
            draft.chmod(draft.stat().st_mode | 0o100)
        draft.replace(step.path)
    finally:
        draft.unlink(missing_ok=True)
