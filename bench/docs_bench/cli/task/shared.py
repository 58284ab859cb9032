"""What the task commands share: options, how they end, and how they print a score."""

import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from docs_bench.running.signals import handling, signals_named
from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_bench.tasks.task import TaskScore


def _not_blank(name: str) -> str:
    if not name.strip():
        raise DocsCheckError("--tool must not be blank. It names the column in the report.")
    return name


Tool = Annotated[str, typer.Option(metavar="NAME", callback=_not_blank, help="The column's name in the report.")]
Tokens = Annotated[int | None, typer.Option(min=0, metavar="N", help="What the tool says that it used.")]
StatedOutcome = Annotated[
    Literal["completed", "blocked", "needs_review", "asked", "incomplete"] | None,
    typer.Option(help="How the tool says that it ended."),
]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Stored with the result.")]
Pack = Annotated[Path | None, typer.Option(metavar="DIR", help="Take the tasks from this agent-problem-pack.")]
Format = Annotated[Literal["text", "json"], typer.Option("--format", help="For people or programs.")]


def print_score(score: "TaskScore", facts: Mapping[str, object], output_format: str) -> None:
    """`facts` name the task and the tool, and whatever else is known of the result."""
    import json

    from docs_bench.reports.blocks import Lines
    from docs_bench.reports.text import lay_out
    from docs_bench.tasks.score_wording import score_blocks

    if output_format == "json":
        print(json.dumps({**facts, **score.model_dump(exclude={"verification"})}, indent=2, default=str))
        return
    shown = (name for name in ("tokens", "note", "evidence", "checkout") if facts.get(name) not in (None, ""))
    footer = Lines([f"{name.title()}: {facts[name]}" for name in shown])
    print(lay_out([*score_blocks(f"{facts['task']} by {facts['tool']}", score), footer]))


@contextmanager
def exiting_in_order() -> Iterator[None]:
    """These signals would end Python at once, and leave the temporary checkout behind."""
    numbers = signals_named("SIGTERM", "SIGHUP")
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    with handling(fatal, lambda received, _frame: sys.exit(128 + received)):
        yield
