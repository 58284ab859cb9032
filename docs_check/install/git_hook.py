"""The plain git pre-commit hook."""

import os
import re
from pathlib import Path

from docs_check.install.health import Health, probe
from docs_check.install.launcher import BLOCK_END, BLOCK_START, git_block
from docs_check.install.plan import Move, Note, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.render import render

CHAINED = "pre-commit.before-docs-check"

_PURPOSE = "git hook"
_BLOCK = re.compile(f"{re.escape(BLOCK_START)}.*?{re.escape(BLOCK_END)}\r?\n?".encode(), re.DOTALL)
_SHELL_SHEBANG = re.compile(rb"#! ?\S*/(env +)?(ba|da|k|z)?sh( [^\r\n]*)?\n")
_READS_OWN_NAME = re.compile(rb"basename|\$\{0##|argv\[0\]|\$PROGRAM_NAME")
_CALLS_US = re.compile(rb"^[^#\n]*docs[-_]check[\"']? hook git", re.MULTILINE)


def plan_git_hook(project: Project) -> list[Step]:
    path = project.hooks_dir / "pre-commit"
    if project.has_shared_hooks:
        return [_left_to_user(f"git takes its hooks from {project.hooks_dir}, which is not this repository's own")]
    before = read_file(path)
    if before is None and not path.is_symlink():
        return [_new_hook(path, chained=None)]
    script = before or b""
    is_live = os.access(path, os.X_OK)
    if not path.is_symlink() and _BLOCK.search(script):
        return [Write(path, before, _BLOCK.sub(lambda _: git_block().encode(), script), _PURPOSE, True)]
    if is_live and (_BLOCK.search(script) or _CALLS_US.search(script)):
        return []
    if is_live and not path.is_symlink() and (shebang := _SHELL_SHEBANG.match(script)):
        # The script keeps its name and its place, which many rely on. We go first: it may end in `exec`.
        after = shebang[0] + git_block().encode() + script[shebang.end() :]
        return [Write(path, before, after, _PURPOSE, True)]
    if is_live and _READS_OWN_NAME.search(script):
        return [_left_to_user(f"{project.show(path)} may depend on its own name, so it cannot be set aside")]
    return _chain(project, path)


def _chain(project: Project, path: Path) -> list[Step]:
    """Set aside a link, or a hook that is no shell script, and run it from ours."""
    aside = path.with_name(CHAINED)
    if os.path.lexists(aside):
        return [_left_to_user(f"{project.show(path)} cannot be set aside, as {project.show(aside)} exists")]
    return [Move(path, aside, "your hook; ours runs it"), _new_hook(path, chained=CHAINED)]


def _new_hook(path: Path, chained: str | None) -> Write:
    script = render("pre-commit.sh", block=git_block(), chained=chained)
    return Write(path, None, script.encode(), _PURPOSE, is_executable=True)


def _left_to_user(reason: str) -> Note:
    return Note(f"The git hook is not installed: {reason}. Have your pre-commit hook run: docs-check hook git")


def plan_git_hook_removal(project: Project) -> list[Step]:
    path = project.hooks_dir / "pre-commit"
    before = read_file(path)
    if before is None or not _BLOCK.search(before):
        return []
    return [Write(path, before, _BLOCK.sub(b"", before), _PURPOSE)]


def git_hook_health(project: Project) -> Health | None:
    path = project.hooks_dir / "pre-commit"
    if not _BLOCK.search(read_file(path) or b""):
        return None
    problem = probe([str(path)], project.root)
    return Health("git", problem is None, problem or project.show(path))
