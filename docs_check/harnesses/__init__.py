"""One module per agent program. They are on the hook's path, so they import next to nothing."""

import sys
from typing import Literal, NamedTuple, Protocol, cast

from docs_check.errors import DocsCheckError

HARNESS_NAMES = ("claude-code", "codex", "cursor", "opencode", "gemini", "qwen", "copilot", "cline")
# Some harnesses report our nudge back as a user prompt; this tells the two apart.
NUDGE_MARK = "docs-check: your change "
NUDGE_OPENING = f"{NUDGE_MARK}left docs out of date."
REVIEW_OPENING = f"{NUDGE_MARK}may have left docs out of date."

EventKind = Literal["prompt", "start", "stop", "other"]

_OUR_KINDS: dict[str, EventKind] = {"prompt": "prompt", "start": "start", "stop": "stop"}
# A session-start event also fires in the middle of a conversation.
_LATER_STARTS = ("resume", "compact")


class Event(NamedTuple):
    kind: EventKind  # "prompt" is a real user prompt, "start" the conversation's start
    conversation: str  # empty where the payload names none
    cwd: str | None
    is_continuation: bool  # the harness says that this stop follows a hook's nudge
    guest: str | None = None  # the other harness that ran this one's hook, and needs its own reply


class Traits(NamedTuple):
    """What init needs to know of every harness."""

    programs: tuple[str, ...]  # its executables
    markers: tuple[str, ...]  # paths in a repository that show it is in use
    skills_folder: str
    trust_step: str  # what the user must do before the hooks run, if anything
    is_plugin: bool  # it loads a plugin file; the others have Settings


class Settings(NamedTuple):
    """Where and how a harness registers its hooks."""

    path: str  # from the repository root
    events: dict[str, EventKind]  # the harness's name of each event that we hook -> our EVENT argument
    options: dict[str, object]  # what stands beside the command in an entry
    command_key: str = "command"
    is_grouped: bool = True  # an event lists {"hooks": [ENTRY]} groups, not entries
    version: tuple[str, int] | None = None  # the root key and value that a new file needs
    root_keys: tuple[str, ...] | None = None  # where any other key voids the file
    allows_comments: bool = False
    allows_byte_order_mark: bool = True
    local_path: str | None = None  # a personal file, read also by an agent that starts in a subfolder
    project_variable: str | None = None  # names the start folder, where hooks follow the agent out of it
    notice_key: str | None = "systemMessage"  # the reply key whose text the user sees and the agent does not
    uses_own_shell: bool = False  # hooks run in the user's shell, which may not speak sh


class Harness(Protocol):
    TRAITS: Traits
    SETTINGS: Settings  # unless it is a plugin

    def read_event(self, event: str | None, payload: dict[str, object]) -> Event:
        """`event` is the EVENT of `docs-check hook HARNESS [EVENT]`. No payload makes this raise."""

    def reply(self, nudge: str) -> dict[str, object]:
        """The JSON for stdout that hands the nudge to the agent."""


def load_harness(name: str) -> Harness:
    if name not in HARNESS_NAMES:
        raise DocsCheckError(f"{name!r} is not a known agent program; use one of: {', '.join(HARNESS_NAMES)}")
    module = f"{__name__}.{name.replace('-', '_')}"
    __import__(module)  # importlib would add to the hook's start-up time
    return cast(Harness, sys.modules[module])


def text_field(payload: dict[str, object], key: str) -> str:
    value = payload.get(key)
    return value if isinstance(value, str) else ""


def common_event(settings: Settings, event: str | None, payload: dict[str, object]) -> Event:
    """Read the fields that most harnesses took over from Claude Code."""
    name = event or text_field(payload, "hook_event_name") or "stop"
    kind = "start" if name.lower() == "sessionstart" else (_OUR_KINDS | settings.events).get(name, "other")
    is_later_start = kind == "start" and text_field(payload, "source") in _LATER_STARTS
    is_our_nudge = kind == "prompt" and NUDGE_MARK in text_field(payload, "prompt")
    return Event(
        kind="other" if is_later_start or is_our_nudge else kind,
        conversation=text_field(payload, "session_id"),
        cwd=text_field(payload, "cwd") or None,
        is_continuation=payload.get("stop_hook_active") is True,
    )


def blocking_reply(nudge: str) -> dict[str, object]:
    """Refuses the stop. With any further key, Codex ignores it."""
    return {"decision": "block", "reason": nudge}
