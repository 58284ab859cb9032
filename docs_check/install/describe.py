"""A plan in words."""

import difflib
from collections.abc import Iterator

from docs_check.install.plan import Move, Note, Step, Write
from docs_check.install.project import Project


def describe(project: Project, plan: list[Step], dry_run: bool) -> Iterator[str]:
    """A line for each file, with its diff in a dry run, and then what is left to the user."""
    for step in plan:
        if isinstance(step, Move):
            verb = "would move" if dry_run else "moved"
            yield f"{verb:<13}{project.show(step.path)} to {step.target.name} ({step.purpose})"
        elif isinstance(step, Write):
            yield f"{_verb(step, dry_run):<13}{project.show(step.path)} ({step.purpose})"
            if dry_run:
                yield from _diff(step, project.show(step.path))
    yield from (step.text for step in plan if isinstance(step, Note))


def _verb(step: Write, dry_run: bool) -> str:
    if step.is_done:
        return "unchanged"
    verb = "create" if step.before is None else "update"
    return f"would {verb}" if dry_run else f"{verb}d"


def _diff(step: Write, name: str) -> Iterator[str]:
    before, after = (content.decode(errors="replace").splitlines() for content in (step.before or b"", step.after))
    return difflib.unified_diff(before, after, name, name, lineterm="")
