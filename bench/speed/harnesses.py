"""Reads the commands that `init` installed for a harness, and makes the payloads that it sends them."""

import json
import re
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from docs_check.harnesses import load_harness

from .shell import BenchmarkError

Payload = dict[str, object]

_PLUGIN_COMMAND = re.compile(r"^const COMMAND = (.+)", re.MULTILINE)
_PROMPT = "Tidy up the code."
# Where a harness does not call it `session_id`.
_CONVERSATION_KEYS = {
    "cursor": "conversation_id",
    "copilot": "sessionId",
    "opencode": "conversation",
    "cline": "conversation",
}


class Hooks(NamedTuple):
    """Both are for `sh -c`."""

    prompt: str
    stop: str


def hook_file(name: str) -> str:
    harness = load_harness(name)
    return f".{name}/plugins/docs-check.js" if harness.TRAITS.is_plugin else harness.SETTINGS.path


def installed_hooks(name: str, root: Path) -> Hooks:
    harness = load_harness(name)
    text = (root / hook_file(name)).read_text()
    if harness.TRAITS.is_plugin:
        # The plugin starts sh with this script, and with the event as its argument.
        scripts = map(json.loads, _PLUGIN_COMMAND.findall(text))
        commands = {event: f"set -- {event}; {script}" for script in scripts for event in Hooks._fields}
    else:
        commands = {
            harness.SETTINGS.events[event]: command
            for event, entries in json.loads(text)["hooks"].items()
            for command in _commands(entries, harness.SETTINGS.command_key)
        }
    if commands.keys() != set(Hooks._fields):
        raise BenchmarkError(f"`init` did not add a prompt hook and a stop hook to {hook_file(name)}")
    return Hooks(**commands)


def payloads(name: str, root: Path) -> tuple[Payload, Payload]:
    """For the prompt and the stop of a new conversation, with the fields that the hook reads."""
    stop: Payload = {_CONVERSATION_KEYS.get(name, "session_id"): str(uuid.uuid4())}
    stop |= {"workspace_roots": [str(root)]} if name == "cursor" else {"cwd": str(root)}
    return stop | {"prompt": _PROMPT} | ({"submitted_prompt": _PROMPT} if name == "qwen" else {}), stop


def _commands(entries: list[dict[str, Any]], key: str) -> Iterator[str]:
    for entry in entries:
        if key in entry:
            yield entry[key]
        yield from _commands(entry.get("hooks", []), key)
