"""A plan in words."""

import difflib
from collections.abc import Iterator

from docs_check.install.plan import Change, MakeFolder, Move, Note, Remove, RemoveFolder, Step, Write, changes
from docs_check.install.project import Project


def describe(project: Project, plan: list[Step], dry_run: bool) -> list[str]:
    """A line for each change, with its diff in a dry run, and then the notes. Call it before `apply`."""
    lines = []
    for step in changes(plan):
        verb = f"would {_verb(step)}" if dry_run else f"{_verb(step)}d"
        lines.append(f"{verb:<{13 if dry_run else 9}}{_subject(project, step)} ({step.purpose})")
        if dry_run:
            lines += _diff(step, project.show(step.path))
    notes = list(dict.fromkeys(step.text for step in plan if isinstance(step, Note)))
    return (lines or ["Nothing to change."]) + (["", *notes] if notes else [])


def _verb(step: Change) -> str:
    match step:
        case Move():
            return "move"
        case Remove() | RemoveFolder():
            return "remove"
        case MakeFolder() | Write(before=None):
            return "create"
        case _:
            return "update"


def _subject(project: Project, step: Change) -> str:
    name = project.show(step.path)
    if isinstance(step, Move):
        return f"{name} to {step.target.name}"
    return f"{name}/" if isinstance(step, MakeFolder | RemoveFolder) else name


def _diff(step: Change, name: str) -> Iterator[str]:
    if isinstance(step, Write):
        contents = (step.before or b"", step.after)
    elif isinstance(step, Remove) and step.path.is_file():
        contents = (step.path.read_bytes(), b"")
    else:
        return
    before, after = (content.decode("utf-8-sig", "replace").splitlines() for content in contents)
    yield from difflib.unified_diff(before, after, name, name, lineterm="")
