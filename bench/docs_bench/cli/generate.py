"""`docs-check bench generate`."""

from typing import Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config
from docs_check.errors import DocsCheckError

_DERIVED, _DRAFTED = 30, 10


def command(
    names: Annotated[
        list[str] | None,
        typer.Option("--suite", metavar="NAME", help="Fill this suite. By default, each configured one, or `code`."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"For each suite. By default, {_DERIVED}, or {_DRAFTED} with --agent."),
    ] = None,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="Have this agent draft deeper questions.")] = None,
    model: option.Model = None,
    max_cost_usd: option.MaxCost = None,
    max_calls: option.MaxCalls = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Write nothing, and call no agent.")] = False,
) -> None:
    """Write questions from the facts in the code."""
    from docs_bench.generate import fill
    from docs_bench.records import Limits
    from docs_check.output.text import inert

    if model and not agent:
        raise DocsCheckError("--model needs --agent. Without one, no model is called.")
    config = project_config()
    suites = fill.suites_to_fill(config, names)
    if agent:
        from docs_bench.generate import drafting

        drafter = drafting.drafter_for(config, agent, model, Limits(max_cost_usd=max_cost_usd, max_calls=max_calls))
        lines = drafting.fill_by_drafting(config, suites, limit or _DRAFTED, dry_run, drafter)
    else:
        lines = fill.fill_from_facts(config, suites, limit or _DERIVED, dry_run)
    for line in lines:
        typer.echo(inert(line))
