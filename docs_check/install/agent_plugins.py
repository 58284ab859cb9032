"""Our plugin file, for the agent programs whose hooks are JavaScript."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from docs_check.errors import DocsCheckError
from docs_check.install.health import Health, probe
from docs_check.install.launcher import relay_command
from docs_check.install.plan import Note, Remove, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.render import render
from docs_check.install.text import edit_text

PLUGIN_FILES = {"opencode": ".opencode/plugins/docs-check.js", "cline": ".cline/plugins/docs-check.js"}

_MARKER = "// managed by docs-check init"
_COMMAND = re.compile(r'^const COMMAND = ("(?:[^"\\\n]|\\["\\n])*")', re.MULTILINE)
_CLINE_SETTINGS = ".cline/data/settings/global-settings.json"
_REWRITE = "`docs-check init --force` rewrites it"


def plan_agent_plugin(project: Project, harness: str, force: bool) -> list[Step]:
    name = PLUGIN_FILES[harness]
    path = project.own_file(name)
    before = read_file(path)
    if before is not None and not _is_ours(before):
        raise DocsCheckError(f"{name} is not docs-check's own file. Nothing was written. Rename it and run init again.")
    plugin = render(f"{harness}.js", marker=_MARKER, command=json.dumps(relay_command(harness)))
    # A checkout with CRLF line ends still holds the same plugin.
    after = edit_text((before or b"").decode(errors="replace").encode(), lambda _: plugin)
    if before is not None and before.rstrip() == after.rstrip():
        after = before
    elif before is not None and not force:
        return [Note(f"{name} differs from this version's plugin, and was kept. {_REWRITE}.")]
    return [Write(path, before, after, f"{harness} plugin")]


def plan_agent_plugin_removal(project: Project, harness: str) -> list[Step]:
    path = project.own_file(PLUGIN_FILES[harness])
    return [Remove(path, f"{harness} plugin")] if _is_ours(read_file(path) or b"") else []


def agent_plugin_health(project: Project, harness: str) -> Health | None:
    name = PLUGIN_FILES[harness]
    content = read_file(project.root / name) or b""
    if not _is_ours(content):
        return None
    found = _COMMAND.search(content.decode(errors="replace"))
    if not found:
        return Health(harness, False, f"{name} has lost its command; {_REWRITE}")
    problem = _switched_off(project, harness) or probe(["sh", "-c", json.loads(found[1]), "sh", "stop"], project.root)
    return Health(harness, problem is None, problem or name)


def _is_ours(content: bytes) -> bool:
    return _MARKER.encode() in content


def _switched_off(project: Project, harness: str) -> str | None:
    if harness == "opencode":
        is_pure = os.environ.get("OPENCODE_PURE", "").lower() in ("1", "true")
        return "OPENCODE_PURE is set, so opencode loads no plugin; unset it" if is_pure else None
    settings = Path(os.environ.get("CLINE_GLOBAL_SETTINGS_PATH") or Path.home() / _CLINE_SETTINGS)
    with suppress(ValueError, KeyError, TypeError):
        if str(project.root / PLUGIN_FILES[harness]) in json.loads(read_file(settings) or b"{}")["disabledPlugins"]:
            return f"{settings} lists it under disabledPlugins; take it out there"
    return None
