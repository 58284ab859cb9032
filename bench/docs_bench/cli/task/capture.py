"""`docs-check bench task capture`."""

from pathlib import Path
from typing import Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config
from docs_bench.cli.task import shared


def command(
    workspace: Annotated[Path, typer.Argument(metavar="WORKSPACE", help="As `prepare` printed it.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What the agent printed: its answer and its usage.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="The program that printed it. By default, the tool.")
    ] = None,
    tokens: shared.Tokens = None,
    outcome: shared.StatedOutcome = None,
    note: shared.Note = "",
    pack: Annotated[
        Path | None, typer.Option(metavar="DIR", help="May be left out: a workspace's problem is remembered.")
    ] = None,
    timeout: option.Timeout = None,
    output_format: shared.Format = "text",
) -> None:
    """Score what an agent left in a prepared workspace, and store the evidence."""
    from docs_bench.records import Limits
    from docs_bench.tasks.by_hand import find_prepared, read_attempt, score_prepared
    from docs_bench.tasks.evidence import record_result
    from docs_bench.tasks.pack import load_pack

    config = project_config(needs_repository=False)
    prepared = find_prepared(config, workspace)
    task, tool = prepared.task, prepared.tool
    if pack:
        load_pack(pack, [task.id])
    attempt = read_attempt(config, prepared, agent, output)
    with shared.exiting_in_order():
        score, diff = score_prepared(prepared, attempt, outcome, timeout or Limits().timeout)
    evidence = record_result(config, task, tool, score, diff, attempt=attempt, tokens=tokens, note=note)
    tokens = attempt.usage.total_tokens if tokens is None else tokens
    facts = {"task": task.id, "tool": tool, "tokens": tokens, "note": note, "evidence": evidence}
    shared.print_score(score, facts, output_format)
