"""What `bench agents` shows."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from docs_bench.agents import load_programs
from docs_bench.agents.program import Program
from docs_bench.reports.text import columns
from docs_check.config import Config


class Listed(NamedTuple):
    name: str
    program: str
    installed: bool
    path: str | None
    version: str | None
    note: str | None


def list_programs(config: Config) -> list[Listed]:
    programs = load_programs(config).values()
    with ThreadPoolExecutor(len(programs)) as pool:
        return list(pool.map(_listed, programs))


def as_json(listed: list[Listed]) -> str:
    return json.dumps([each._asdict() for each in listed], indent=2)


def as_text(listed: list[Listed]) -> str:
    return "\n".join(columns(map(_cells, listed)))


def _cells(each: Listed) -> tuple[str, str, str]:
    if not each.path:
        return each.name, "not installed", each.program
    return each.name, each.version or "installed", f"{each.path} ({each.note})" if each.note else each.path


def _listed(program: Program) -> Listed:
    path = program.path()
    return Listed(program.name, program.command[0], path is not None, path, program.version(), program.adapter.note)
