"""One module per agent program. They are on the hook's path, so they import next to nothing."""

import sys
from typing import Literal, NamedTuple, Protocol, cast

from docs_check.errors import DocsCheckError

HARNESS_NAMES = ("claude-code",)
# Some harnesses report our nudge back as a user prompt; this tells the two apart.
NUDGE_OPENING = "docs-check: your change left docs out of date."

EventKind = Literal["prompt", "start", "stop", "other"]


class Event(NamedTuple):
    kind: EventKind  # "prompt" is a real user prompt, "start" the conversation's start
    conversation: str  # empty where the payload names none
    cwd: str | None
    is_continuation: bool  # the harness says that this stop follows a hook's nudge


class Settings(NamedTuple):
    """Where and how a harness registers its hooks."""

    path: str  # from the repository root
    allows_comments: bool
    events: dict[str, EventKind]  # the harness's name of each event that we hook -> our EVENT argument
    options: dict[str, object]  # what stands beside "command" in an entry
    project_variable: str  # names the folder in which the agent started
    notice_key: str  # the reply key whose text the user sees and the agent does not


class Harness(Protocol):
    SETTINGS: Settings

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
