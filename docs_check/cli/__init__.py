"""Thin Typer commands. Each imports its work late, so that `--help` stays quick."""

import sys
from collections.abc import Callable

import typer

from docs_check.cli import check, doctor, init, lsp, rules, uninstall
from docs_check.errors import DocsCheckError

COMMANDS: dict[str, Callable[..., None]] = {
    "init": init.command,
    "doctor": doctor.command,
    "uninstall": uninstall.command,
    "rules": rules.command,
    "lsp": lsp.command,
}
_EPILOG = "\n".join(
    [
        "\b",  # keeps the lines from being rewrapped
        "Other commands (docs-check COMMAND --help):",
        *(f"  {name:11}{(command.__doc__ or '').splitlines()[0]}" for name, command in COMMANDS.items()),
        f"  {'bench':11}Measure whether a doc edit helps agents.",
    ]
)


def build_app(name: str | None) -> typer.Typer:
    """The check takes paths where other commands take their name, so each is an application of its own."""
    app = typer.Typer(
        add_completion=name is None,
        rich_markup_mode=None,  # loading Rich would double the time of `--help`
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.command(epilog=None if name else _EPILOG)(COMMANDS[name] if name else check.command)
    return app


def run_app(app: typer.Typer, name: str | None, args: list[str]) -> None:
    """The one place where an error becomes a line of text and exit code 2."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(args, prog_name=f"docs-check {name}" if name else "docs-check")
    except (DocsCheckError, OSError) as error:
        from docs_check.output.text import inert_lines

        print(inert_lines(f"docs-check: {error}"), file=sys.stderr)
        sys.exit(2)
    except Exception:
        import traceback

        traceback.print_exc()
        sys.exit(2)  # Python's own 1 would read as "findings"
