"""What differs between agent programs: how to start one, and how to read what it printed."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from docs_bench.agents.request import Request
from docs_bench.agents.usage import Tokens
from docs_bench.records import ToolCall

Event = dict[str, Any]


class Launch(NamedTuple):
    arguments: Sequence[str] = ()
    variables: Mapping[str, str] = {}


class Output(NamedTuple):
    stdout: str
    stderr: str
    scratch: Path

    def events(self) -> list[Event]:
        """The JSON objects on stdout: one a line, or an array on one line. Banners and cut lines are left out."""
        values: list[Any] = []
        # Not splitlines(): JSON leaves characters such as U+2028 unescaped.
        for line in self.stdout.split("\n"):
            with suppress(ValueError, RecursionError):
                # JSON can spell half a character, which could not be stored.
                value = json.loads(json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace"))
                values += value if isinstance(value, list) else [value]
        return [value for value in values if isinstance(value, dict) and "type" in value]


@dataclass
class Transcript:
    answer: str | None = None
    error: str | None = None  # why the program says that it failed, with the HTTP status if it gives one
    calls: list[ToolCall] = field(default_factory=list)
    model: str | None = None
    tokens: list[Tokens] = field(default_factory=list)  # parts that add up to the whole call
    raw_usage: dict[str, Any] = field(default_factory=dict)
    cost_usd: float | None = None


class Adapter(ABC):
    program: str
    note: str | None = None  # what `bench agents` warns of
    writes_unsandboxed = True  # its write mode approves everything
    reports_refusals = False
    reports_delegation = True

    @abstractmethod
    def launch(self, request: Request, scratch: Path) -> Launch:
        """The arguments and variables for a request. Settings files go in `scratch`."""

    @abstractmethod
    def read(self, output: Output) -> Transcript:
        """The output may be cut short anywhere."""

    def refusals(self, output: Output) -> list[str]:
        """The HTTP errors since the model's last reply, for a program that has no switch to limit its retries."""
        return []


def of_type(events: list[Event], name: str) -> list[Event]:
    return [event for event in events if event.get("type") == name]


def last(events: list[Event], name: str) -> Event:
    return next(reversed(of_type(events, name)), {})


def write_json(path: Path, value: object) -> str:
    path.write_text(json.dumps(value), encoding="utf-8")
    return str(path)
