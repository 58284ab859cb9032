"""The shell code that finds and starts docs-check, and the untracked record that it reads."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from docs_check.harnesses import Settings, load_harness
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
_PLUGIN_HINT = "The docs-check plugin needs the docs-check program, which was not found. Install it on your PATH."


def agent_entries(harness: str) -> dict[str, dict[str, object]]:
    """The settings entry for each event that we hook."""
    return _entries(harness, load_harness(harness).SETTINGS, _HINT)


def plugin_entries() -> dict[str, dict[str, object]]:
    """The entries of hooks/hooks.json, which Codex runs as well as Claude Code."""
    return _entries("claude-code", load_harness("claude-code").SETTINGS._replace(uses_own_shell=True), _PLUGIN_HINT)


def agent_command(harness: str, event: str) -> str:
    return _command(harness, load_harness(harness).SETTINGS, event, _HINT)


def _entries(harness: str, settings: Settings, hint: str) -> dict[str, dict[str, object]]:
    return {
        name: {**settings.options, settings.command_key: _command(harness, settings, event, hint)}
        for name, event in settings.events.items()
    }


def _command(harness: str, settings: Settings, event: str, hint: str) -> str:
    """One line of sh. It stands in the settings whole, so no tracked script is needed.

    Codex ties its trust to this text: after any change, every user has to approve the hooks again.
    """
    script = _render(
        "agent.sh",
        project=f"${{{settings.project_variable}:-.}}" if settings.project_variable else ".",
        hint=json.dumps({settings.notice_key: hint}) if settings.notice_key else hint,
        hint_stream="stdout" if settings.notice_key else "stderr",
        harness=harness,
        event=event,
    )
    line = "; ".join(script.splitlines())
    return f"{f'exec sh -c {shlex.quote(line)}' if settings.uses_own_shell else line} {COMMAND_MARKER}"


def relay_command(harness: str) -> str:
    """The line of sh that a JavaScript plugin runs, with the event as its argument."""
    return "; ".join(_render("plugin.sh", hint=_HINT, project=".", harness=harness).splitlines())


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
