"""Whatever answers a prompt: the agent programs, a command from the configuration, or the built-in reader."""

from dataclasses import replace
from typing import Protocol

from docs_bench.agents.adapters import ADAPTERS, plain
from docs_bench.agents.program import Program
from docs_bench.agents.provision import Provision
from docs_bench.agents.request import Request
from docs_bench.records import Attempt
from docs_check.config import Config
from docs_check.errors import DocsCheckError

__all__ = ["Agent", "Request", "load_agent", "load_programs"]

READER = "reader"
COMMAND = "command"  # the agent of a profile that has a command, and names no program that it is like


class Agent(Protocol):
    def preflight(self, model: str | None) -> None:
        """Raises DocsCheckError if the agent cannot run."""

    def version(self) -> str | None: ...

    def ask(self, request: Request) -> Attempt:
        """Blocks, and may be called from many threads. The agent's own failure is part of the attempt."""


def load_agent(name: str, config: Config, profile: str | None = None) -> Agent:
    if name == READER:
        from docs_bench.agents.reader import Reader

        return Reader()
    programs = load_programs(config)
    settings = config.profiles.get(profile or "")
    if settings and settings.command and name == (settings.agent or COMMAND):
        adapter = _known(name, programs).adapter if settings.agent else plain.Plain()
        program = Program(name, settings.command, adapter)
    else:
        program = _known(name, programs)
    if not (profile and settings):
        return program
    provision = Provision(profile, settings.env or {}, settings.requires_env, settings.models or {})
    return replace(program, provision=provision)


def _known(name: str, programs: dict[str, Program]) -> Program:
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
