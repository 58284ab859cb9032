"""`docs-check bench task score`."""

from typing import Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config
from docs_bench.cli.task import shared


def command(
    task_id: Annotated[str, typer.Option("--task", metavar="ID", help="The task that the tool was given.")],
    tool: shared.Tool,
    branch: Annotated[str, typer.Option(metavar="NAME", help="The tool's work. One only on a remote is fetched.")],
    tokens: shared.Tokens = None,
    outcome: shared.StatedOutcome = None,
    note: shared.Note = "",
    quick: Annotated[bool, typer.Option("--quick", help="Measure the diff, and run no command.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave the temporary checkout in place.")] = False,
    timeout: option.Timeout = None,
    output_format: shared.Format = "text",
) -> None:
    """Measure the branch that any tool or person made for a task."""
    from docs_bench.records import Limits
    from docs_bench.tasks.branches import Branches
    from docs_bench.tasks.evidence import record_result
    from docs_bench.tasks.loading import load_task

    config = project_config()
    task = load_task(config, task_id)
    with shared.exiting_in_order():
        score, diff, commit, kept = Branches(config.target_repo).score(
            task, branch, outcome=outcome, quick=quick, keep=keep, timeout=timeout or Limits().timeout
        )
    evidence = record_result(config, task, tool, score, diff, tokens=tokens, note=note, commit=commit)
    given = {"task": task.id, "tool": tool, "branch": branch, "commit": commit, "tokens": tokens, "note": note}
    shared.print_score(score, given | {"evidence": evidence, "checkout": kept}, output_format)
