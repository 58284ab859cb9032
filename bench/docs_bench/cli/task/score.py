"""`docs-check bench task score`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config


def command(
    task_id: Annotated[str, typer.Option("--task", metavar="ID", help="The task that the tool was given.")],
    tool: Annotated[str, typer.Option(metavar="NAME", help="The column's name in the report.")],
    branch: Annotated[str, typer.Option(metavar="NAME", help="The tool's work. One only on a remote is fetched.")],
    tokens: Annotated[int | None, typer.Option(min=0, metavar="N", help="What the tool says that it used.")] = None,
    outcome: Annotated[
        Literal["completed", "blocked", "needs_review", "asked", "incomplete"] | None,
        typer.Option(help="How the tool says that it ended."),
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Stored with the result.")] = "",
    quick: Annotated[bool, typer.Option("--quick", help="Measure the diff, and run no command.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave the temporary checkout in place.")] = False,
    timeout: option.Timeout = None,
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="For people or programs.")
    ] = "text",
) -> None:
    """Measure the branch that any tool or person made for a task."""
    import json

    from docs_bench.records import Limits
    from docs_bench.reports.blocks import Lines
    from docs_bench.reports.text import lay_out
    from docs_bench.tasks.branches import Branches
    from docs_bench.tasks.evidence import record_result
    from docs_bench.tasks.loading import load_task
    from docs_bench.tasks.score_wording import score_blocks
    from docs_check.errors import DocsCheckError

    if not tool.strip():
        raise DocsCheckError("--tool must not be blank. It names the column in the report.")
    config = project_config()
    task = load_task(config, task_id)
    with _exiting_in_order():
        score, diff, commit, kept = Branches(config.target_repo).score(
            task, branch, outcome=outcome, quick=quick, keep=keep, timeout=timeout or Limits().timeout
        )
    evidence = record_result(config, task, tool, score, diff, tokens=tokens, note=note, commit=commit)
    if output_format == "json":
        given = {"task": task.id, "tool": tool, "branch": branch, "commit": commit, "tokens": tokens, "note": note}
        places = {"evidence": str(evidence), "checkout": kept and str(kept)}
        print(json.dumps(given | score.model_dump(exclude={"verification"}) | places, indent=2))
    else:
        footer = {"Tokens": tokens, "Note": note or None, "Evidence": evidence, "Checkout": kept}
        lines = [f"{label}: {value}" for label, value in footer.items() if value is not None]
        print(lay_out([*score_blocks(f"{task.id} by {tool}", score), Lines(lines)]))


@contextmanager
def _exiting_in_order() -> Iterator[None]:
    """These signals would end Python at once, and leave the temporary checkout behind."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
