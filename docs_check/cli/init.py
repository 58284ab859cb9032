"""`docs-check init`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docs_check.config import README_DETAIL
from docs_check.harnesses import HARNESS_NAMES
from docs_check.install.plan import Note, Step, changes

if TYPE_CHECKING:
    from docs_check.install.project import Project

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the changes and write nothing.")]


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
    force: Annotated[bool, typer.Option("--force", help="Reset docs-check's own hook entries and skills.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Write docs-check.toml, and hook docs-check into your agent programs and git."""
    from docs_check.cli.questions import ask_readme_detail, can_ask
    from docs_check.install.config_file import has_settings
    from docs_check.install.describe import describe
    from docs_check.install.init import Choices, files_to_commit, install, plan_init
    from docs_check.install.project import find_project

    project = find_project(Path.cwd())
    agents, advice = _choose_agents(project, agent or [])
    if readme_detail is None and can_ask() and not has_settings(project):
        readme_detail = ask_readme_detail()
    plan = plan_init(project, Choices(agents, git_hook, not no_hooks, readme_detail, force))
    lines = describe(project, plan if no_hooks else plan + advice, dry_run)
    if not dry_run:
        written = changes(plan)
        install(project, plan)
        if names := files_to_commit(project, written):
            lines += ["", f"Commit these for your team: git add {shlex.join(names)}"]
        lines += ["", "Next, see what is stale already: docs-check --all"]
    typer.echo("\n".join(lines))


def _choose_agents(project: "Project", named: list[str]) -> tuple[list[str], list[Step]]:
    """The agent programs to wire, and advice on adding more."""
    from docs_check.cli.questions import ask_harnesses, can_ask
    from docs_check.install.detect import find_harnesses, in_use

    found = find_harnesses(project)
    typer.echo(f"Agent programs found: {'; '.join(f'{each.harness} ({each.signs})' for each in found) or 'none'}")
    if named:
        return named, []
    agents = in_use(project, found)
    if can_ask():
        return ask_harnesses(agents), []
    if not agents:
        return [], [Note(f"No agent is wired. Add one with `docs-check init --agent NAME`: {', '.join(HARNESS_NAMES)}")]
    return agents, [
        Note(f"{each.harness} is not wired, as this repository shows no sign of it: add `--agent {each.harness}`.")
        for each in found
        if each.harness not in agents
    ]
