"""`docs-check bench`. Each command is a module here that imports its work late, so that `--help` stays quick."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

_COMMANDS = ("agents", "generate", "run", "score", "report", "compare", "ui")
_TASK_COMMANDS = ("list", "plant", "prepare", "run", "capture", "score", "report")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out, so `--resume ID` is a flag and an argument."""
        words = [word for arg in args for word in (arg.split("=", 1) if arg.startswith("--resume=") else [arg])]
        return super().parse_args(ctx, words)


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Measure how accurately and cheaply agents work with your docs.",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in _COMMANDS:
        app.command(name, cls=_Command)(import_module(f"{__name__}.{name}").command)
    tasks = typer.Typer(
        help="Measure changes to code: by an agent, another tool or a person.",
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    for name in _TASK_COMMANDS:
        tasks.command(name, cls=_Command)(import_module(f"{__name__}.task.{name}").command)
    app.add_typer(tasks, name="task")
    return app
