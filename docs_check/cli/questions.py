"""What `init` asks in a terminal."""

import sys

import typer
from rich.prompt import Prompt

from docs_check.config import DEFAULT_README_DETAIL, README_DETAIL
from docs_check.errors import DocsCheckError
from docs_check.harnesses import HARNESS_NAMES
from docs_check.install.init import named_harnesses


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def ask_harnesses(suggested: list[str]) -> list[str]:
    typer.echo(f"Name one or more of: {', '.join(HARNESS_NAMES)}; or all, or none.")
    default = " ".join(suggested) or "none"
    while True:
        answer = Prompt.ask("Which agent programs should be wired?", default=default) or default
        try:
            return named_harnesses([name for name in answer.lower().replace(",", " ").split() if name != "none"])
        except DocsCheckError as error:
            typer.echo(str(error))


def ask_readme_detail() -> str:
    question = "How detailed should READMEs be?"
    return Prompt.ask(question, choices=list(README_DETAIL), default=DEFAULT_README_DETAIL, case_sensitive=False)
