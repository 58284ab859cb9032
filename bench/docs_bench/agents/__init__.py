"""Whatever answers a prompt: the agent programs, a command from the configuration, or the built-in reader."""

from typing import Protocol

from docs_bench.agents.adapters import ADAPTERS, plain
from docs_bench.agents.program import Program
from docs_bench.agents.request import Request
from docs_bench.records import Attempt
from docs_check.config import Config
from docs_check.errors import DocsCheckError

__all__ = ["Agent", "Request", "load_agent", "load_programs"]

READER = "reader"


class Agent(Protocol):
    def preflight(self, model: str | None) -> None:
        """Raises DocsCheckError if the agent cannot run."""

    def version(self) -> str | None: ...

    def ask(self, request: Request) -> Attempt:
        """Blocks, and may be called from many threads. The agent's own failure is part of the attempt."""


def load_agent(name: str, config: Config) -> Agent:
    programs = load_programs(config)
    if name == READER:
        from docs_bench.agents.reader import Reader

        return Reader()
    if name not in programs:
        raise DocsCheckError(f"unknown agent {name!r}; use one of: {', '.join([*programs, READER])}")
    return programs[name]


def load_programs(config: Config) -> dict[str, Program]:
    programs = {name: Program(name, (adapter.program,), adapter) for name, adapter in ADAPTERS.items()}
    for name, custom in config.agents.items():
        if name in ADAPTERS or name == READER:
            raise DocsCheckError(f"[agents.{name}] has the name of a built-in agent; give it another name")
        programs[name] = Program(name, custom.command, ADAPTERS[custom.like] if custom.like else plain.Plain())
    return programs
