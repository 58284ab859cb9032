"""`docs-check init`."""

from pathlib import Path
from typing import Annotated

import typer

from docs_check.config import README_DETAIL
from docs_check.harnesses import HARNESS_NAMES


def command(
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Agent program to wire: {', '.join(HARNESS_NAMES)} or all. Repeatable."),
    ] = None,
    git_hook: Annotated[bool, typer.Option(help="Also check before each commit.")] = True,
    no_hooks: Annotated[bool, typer.Option("--no-hooks", help="Install no hook at all.")] = False,
    readme_detail: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help=f"How long READMEs may be: {', '.join(README_DETAIL)}."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Reset docs-check's own hook entries.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes and write nothing.")] = False,
) -> None:
    """Write docs-check.toml, and hook docs-check into your agent program and git."""
    from docs_check.install.describe import describe
    from docs_check.install.init import Choices, plan_init
    from docs_check.install.plan import apply
    from docs_check.install.project import find_project

    project = find_project(Path.cwd())
    plan = plan_init(project, Choices(agent or [], git_hook, not no_hooks, readme_detail, force))
    # Worded first: afterwards every step counts as done.
    lines = list(describe(project, plan, dry_run))
    if not dry_run:
        apply(plan)
    typer.echo("\n".join(lines))
