"""The command that a nudge may name."""

import os
import sys

from docs_check.change.change import extended, uncommitted
from docs_check.change.git import Git, Status
from docs_check.config import Config
from docs_check.engine import check
from docs_check.errors import DocsCheckError
from docs_check.findings import Report
from docs_check.output.nudge import is_mended_by_fix, nudge_for
from docs_check.turn.start import Start

_PROGRAM = "docs-check"


def nudge_with_command(git: Git, status: Status, start: Start, config: Config, report: Report) -> str:
    base = start.head if start.head != status.head else None
    is_whole_change = not start.dirty and start.head == status.head
    offers_fix = is_mended_by_fix(report) and (is_whole_change or _fixes_the_same(git, status, base, config, report))
    return nudge_for(report, f"{_program()} --base {base:.12}" if base else _program(), offers_fix=offers_fix)


def _fixes_the_same(git: Git, status: Status, base: str | None, config: Config, report: Report) -> bool:
    """The command also sees what was there before the turn, which is not the agent's to mend."""
    change = uncommitted(git, status)
    try:
        change = extended(change, status.head, git.merge_base(base)) if base else change
    except DocsCheckError:
        return False
    whole = check(change, config._replace(review="never"), translations=False)
    return _edits(whole) == _edits(report)


def _edits(report: Report) -> set[tuple[str, int, int, str | None]]:
    return {(each.path, each.line, each.column, each.replacement) for each in report.findings if each.is_fixable}


def _program() -> str:
    """A hook finds the program without PATH, and then the agent needs its full path too."""
    if any(os.access(os.path.join(folder, _PROGRAM), os.X_OK) for folder in os.get_exec_path()):
        return _PROGRAM
    from shlex import quote

    return quote(os.path.abspath(sys.argv[0])) if os.path.basename(sys.argv[0]) == _PROGRAM else _PROGRAM
