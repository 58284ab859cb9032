"""A plan is a list of steps. Making one only reads, so bad input stops a command before its first write."""

import os
import shutil
from collections.abc import Container
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from docs_check.errors import DocsCheckError


class Write(NamedTuple):
    path: Path
    before: bytes | None  # None where there is no file yet
    after: bytes
    purpose: str
    is_executable: bool = False
    mode: int | None = None  # None keeps the file's permissions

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


class MakeFolder(NamedTuple):
    path: Path
    purpose: str

    @property
    def is_done(self) -> bool:
        return self.path.is_dir()


class RemoveFolder(NamedTuple):
    path: Path
    purpose: str
    with_contents: bool = False


class Note(NamedTuple):
    """Something that is left for the user to do."""

    text: str


Change = Write | Move | Remove | MakeFolder | RemoveFolder
Step = Change | Note


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise DocsCheckError(f"{path}: cannot be read ({error.strerror}); mend or remove it") from error


def is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())


def changes(plan: list[Step]) -> list[Change]:
    """The steps that have something left to do."""
    return [
        step
        for step in plan
        if not isinstance(step, Note) and not (isinstance(step, Write | MakeFolder) and step.is_done)
    ]


def apply(plan: list[Step], kept_folders: Container[Path] = ()) -> None:
    """`kept_folders` stay even where a removal leaves them empty."""
    steps = changes(plan)
    for step in steps:
        _check_writable(step.path)
    for step in steps:
        try:
            _carry_out(step)
        except OSError as error:
            raise DocsCheckError(
                f"{step.path}: cannot be written ({error.strerror}); mend that and run the command again"
            ) from error
    for step in steps:
        if isinstance(step, Remove | RemoveFolder):
            _prune(step.path, kept_folders)


def _carry_out(step: Change) -> None:
    match step:
        case Write():
            _write(step)
        case Move():
            step.path.rename(step.target)
        case Remove():
            step.path.unlink(missing_ok=True)
        case MakeFolder():
            step.path.mkdir(parents=True, exist_ok=True)
        case RemoveFolder(with_contents=True):
            shutil.rmtree(step.path)
        case RemoveFolder():
            step.path.rmdir()


def _prune(removed: Path, kept_folders: Container[Path]) -> None:
    with suppress(OSError):  # the first folder that holds something ends it
        for folder in takewhile(lambda folder: folder not in kept_folders, removed.parents):
            folder.rmdir()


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
            if step.mode is not None:
                draft.chmod(step.mode)
            elif step.before is not None:
                shutil.copymode(step.path, draft)
            file.write(step.after)
        if step.is_executable:
            draft.chmod(draft.stat().st_mode | 0o100)
        draft.replace(step.path)
    finally:
        draft.unlink(missing_ok=True)
