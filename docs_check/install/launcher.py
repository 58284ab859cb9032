"""The shell code that finds and starts docs-check, and the untracked record that it reads."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from docs_check.harnesses import load_harness
from docs_check.install.plan import Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.render import render

COMMAND_MARKER = "# managed by docs-check init"
BLOCK_START = "# >>> docs-check: `docs-check init` manages these lines"
BLOCK_END = "# <<< docs-check"

# Both lie in the shared git directory.
RECORD = "docs-check/program"
HINTED = "docs-check-hinted"

_HINT = "This repository uses docs-check, which was not found. Install it, then run: docs-check init"


def agent_command(harness: str, event: str) -> str:
    """One line of sh. It stands in the settings whole, so no second shell or tracked script is needed."""
    settings = load_harness(harness).SETTINGS
    script = _render(
        "agent.sh",
        project=f"${{{settings.project_variable}:-.}}",
        hint=json.dumps({settings.notice_key: _HINT}),
        harness=harness,
        event=event,
        marker=COMMAND_MARKER,
    )
    return "; ".join(script.splitlines())


def git_block() -> str:
    """Lines for any sh script that git runs before a commit. They end it only to block the commit."""
    return _render("git-block.sh", project=".", hint=_HINT, start=BLOCK_START, end=BLOCK_END)


def _render(name: str, hint: str, **values: str) -> str:
    return render(name, record=RECORD, hinted=HINTED, hint=shlex.quote(hint), **values)


def plan_record(project: Project) -> list[Step]:
    """Note where this install lies, for hooks that run without it on PATH."""
    folders = (os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts"))
    program = shutil.which("docs-check", path=os.pathsep.join(folders))
    if program is None:
        return []
    path = project.git_dir / RECORD
    record = os.fsencode(Path(program).resolve().as_posix()) + b"\n"
    return [Write(path, read_file(path), record, "where the hooks find docs-check")]
