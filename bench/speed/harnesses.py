"""Where each harness keeps its hooks, and what it sends them."""

import json
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Payload = dict[str, object]


class Harness(NamedTuple):
    settings: tuple[str, ...]  # JSON files with a "hooks" object keyed by event
    prompt_event: str
    stop_event: str
    payloads: Callable[[Path], tuple[Payload, Payload]]  # for both events of a new conversation
    root_variable: str | None = None
    command_key: str = "command"


def _claude_code_payloads(root: Path) -> tuple[Payload, Payload]:
    session = str(uuid.uuid4())
    common: Payload = {
        "session_id": session,
        "transcript_path": str(root.parent / f"{session}.jsonl"),
        "cwd": str(root),
        "prompt_id": str(uuid.uuid4()),
        "permission_mode": "acceptEdits",
    }
    prompt: Payload = {"hook_event_name": "UserPromptSubmit", "prompt": "Tidy up the code."}
    stop: Payload = {
        "hook_event_name": "Stop",
        "stop_hook_active": False,
        "last_assistant_message": "Done.",
        "background_tasks": [],
        "session_crons": [],
    }
    return common | prompt, common | stop


HARNESSES = {
    "claude-code": Harness(
        settings=(".claude/settings.json", ".claude/settings.local.json"),
        prompt_event="UserPromptSubmit",
        stop_event="Stop",
        payloads=_claude_code_payloads,
        root_variable="CLAUDE_PROJECT_DIR",
    ),
}


def hook_commands(harness: Harness, root: Path) -> set[tuple[str, str]]:
    """Every (event, command) in the harness's settings."""
    files = [root / name for name in harness.settings if (root / name).exists()]
    return {
        (event, command)
        for file in files
        for event, entries in json.loads(file.read_bytes()).get("hooks", {}).items()
        for command in _commands(entries, harness.command_key)
    }


def _commands(entries: list[dict[str, Any]], key: str) -> Iterator[str]:
    for entry in entries:
        if key in entry:
            yield entry[key]
        yield from _commands(entry.get("hooks", []), key)
