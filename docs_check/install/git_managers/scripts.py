"""Our lines in a hook script: git's own, or husky's."""

import os
import re
from pathlib import Path

from docs_check.install.git_managers import PURPOSE
from docs_check.install.git_managers.shell import BLOCK_PATTERN
from docs_check.install.plan import Move, Note, Remove, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.render import render

CHAINED = "pre-commit.before-docs-check"

_BLOCK = re.compile(BLOCK_PATTERN.encode())
_SHELL_SHEBANG = re.compile(rb"#! ?\S*/(env +)?(ba|da|k|z)?sh( [^\r\n]*)?\r?\n")
# husky 8 starts the script again from this line, so what stands above it runs twice.
_HUSKY_LINE = re.compile(rb"^\. .*/husky\.sh.*\n", re.MULTILINE)
_READS_OWN_NAME = re.compile(rb"basename|\$\{0##|argv\[0\]|\$PROGRAM_NAME")
_CALLS_US = re.compile(rb"^[^#\n]*docs[-_]check[\"']? hook git", re.MULTILINE)


def read_script(path: Path) -> bytes:
    """Empty where there is none. The hooks folder may be /dev/null."""
    return (read_file(path) or b"") if path.parent.is_dir() else b""


def runs_us(path: Path) -> bool:
    script = read_script(path)
    return bool(_BLOCK.search(script) or _CALLS_US.search(script))


def plan_hook_script(project: Project, path: Path, block: str) -> list[Step]:
    """For a file that git starts itself."""
    if not os.path.lexists(path):
        return [_new_hook(path, block, chained=None)]
    script = read_script(path)
    is_on = os.access(path, os.X_OK)
    if not path.is_symlink() and _BLOCK.search(script):
        return [Write(path, script, _with_block(script, block), PURPOSE, is_executable=True)]
    if is_on and runs_us(path):
        return []
    if is_on and not path.is_symlink() and _SHELL_SHEBANG.match(script):
        # The script keeps its name and its place, which many rely on.
        return [Write(path, script, _with_block(script, block), PURPOSE, is_executable=True)]
    if is_on and _READS_OWN_NAME.search(script):
        return [left_to_user(f"{project.show(path)} may depend on its own name, so it cannot be set aside")]
    return _chain(project, path, block)


def plan_husky_script(project: Project, path: Path, block: str) -> list[Step]:
    """husky hands its script to sh, whatever the first line and the file's mode say."""
    if not os.path.lexists(path):
        return [_new_hook(path, block, chained=None)]
    script = read_script(path)
    if runs_us(path) and (path.is_symlink() or not _BLOCK.search(script)):
        return []
    if path.is_symlink():
        return [left_to_user(f"{project.show(path)} is a link")]
    return [Write(path, script, _with_block(script, block), PURPOSE)]


def plan_script_removal(path: Path) -> list[Step]:
    script = read_script(path)
    if path.is_symlink() or not _BLOCK.search(script):
        return []
    rest = _BLOCK.sub(b"", script)
    aside = path.with_name(CHAINED)
    if rest == _hook_text("", CHAINED) and os.path.lexists(aside):
        return [Remove(path, PURPOSE), Move(aside, path, "your hook")]
    if rest in (_hook_text("", None), _hook_text("", CHAINED)):
        return [Remove(path, PURPOSE)]
    return [Write(path, script, rest, PURPOSE)]


def left_to_user(reason: str) -> Note:
    return Note(f"The git hook is not installed: {reason}. Have your pre-commit hook run: docs-check hook git")


def _with_block(script: bytes, block: str) -> bytes:
    """We go first, as the script may end in `exec`. Our lines end in LF in any file: sh cannot parse them in CRLF."""
    if _BLOCK.search(script):
        return _BLOCK.sub(lambda _: block.encode(), script)
    opening = _HUSKY_LINE.search(script) or _SHELL_SHEBANG.match(script)
    place = opening.end() if opening else 0
    return script[:place] + block.encode() + script[place:]


def _chain(project: Project, path: Path, block: str) -> list[Step]:
    """Set aside a link, or a hook that is no shell script, and run it from ours."""
    aside = path.with_name(CHAINED)
    if os.path.lexists(aside):
        return [left_to_user(f"{project.show(path)} cannot be set aside, as {project.show(aside)} exists")]
    return [Move(path, aside, "your hook; ours runs it"), _new_hook(path, block, chained=CHAINED)]


def _new_hook(path: Path, block: str, chained: str | None) -> Write:
    return Write(path, None, _hook_text(block, chained), PURPOSE, is_executable=True)


def _hook_text(block: str, chained: str | None) -> bytes:
    return render("pre-commit.sh", block=block, chained=chained).encode()
