"""`docs-check doctor`."""

from pathlib import Path

import typer


def command() -> None:
    """Run each installed hook, and say whether it is live.

    Exits with 0 when all are live, and with 1 when one is not or none is installed.
    """
    from docs_check.install.doctor import examine, remarks
    from docs_check.install.project import find_project

    project = find_project(Path.cwd())
    hooks = examine(project)
    for health in hooks:
        typer.echo(f"{health.hook:<13}{'live' if health.is_live else 'not live':<10}{health.detail}")
    for line in remarks(project, hooks):
        typer.echo(line)
    raise typer.Exit(0 if hooks and all(health.is_live for health in hooks) else 1)
