"""`docs-check uninstall`."""

from pathlib import Path

import typer

from docs_check.cli.init import DryRun


def command(dry_run: DryRun = False) -> None:
    """Take out what init put in. Your suites, results and edits stay."""
    from docs_check.install.describe import describe
    from docs_check.install.project import find_project
    from docs_check.install.uninstall import plan_uninstall, uninstall

    project = find_project(Path.cwd())
    plan = plan_uninstall(project)
    lines = describe(project, plan, dry_run)
    if not dry_run:
        uninstall(project, plan)
    typer.echo("\n".join(lines))
