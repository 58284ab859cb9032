"""`docs-check bench`. Each command is a module here that imports its work late, so that `--help` stays quick."""

from importlib import import_module

import typer

_COMMANDS = ("agents", "generate", "run", "score", "report", "compare")


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Measure how accurately and cheaply agents work with your docs.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in _COMMANDS:
        app.command(name)(import_module(f"{__name__}.{name}").command)
    return app
