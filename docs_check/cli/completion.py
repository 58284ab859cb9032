"""Shell completion. Typer completes one tree of commands, so the separate applications are joined for it."""

import os

from docs_bench.cli import build_app as build_bench
from typer.core import TyperGroup, TyperOption
from typer.main import get_command

from docs_check.cli import COMMANDS, build_app


def complete() -> None:
    check = get_command(build_app(None))
    commands = {name: get_command(build_app(name)) for name in COMMANDS} | {"bench": get_command(build_bench())}
    if (word := _first_word()) and word not in commands:
        check(prog_name="docs-check")
    options = [each for each in check.params if isinstance(each, TyperOption)]
    tree = TyperGroup(commands=commands, params=[*options], context_settings=check.context_settings)
    tree(prog_name="docs-check")


def _first_word() -> str | None:
    """The word after the program's name, once the cursor has left it."""
    if "_TYPER_COMPLETE_ARGS" in os.environ:
        finished = os.environ["_TYPER_COMPLETE_ARGS"].rpartition(" ")[0].split()
    else:
        finished = os.environ.get("COMP_WORDS", "").split()[: int(os.environ.get("COMP_CWORD", 0))]
    return finished[1] if finished[1:] else None
