"""`docs-check bench task plant`."""

from typing import Annotated

import typer

from docs_bench.cli.shared import project_config


def command(task_id: Annotated[str, typer.Option("--task", metavar="ID", help="A task with a `plant` patch.")]) -> None:
    """Make the branch that a task starts from. Your checkout stays as it is."""
    from docs_bench.tasks.branches import Branches
    from docs_bench.tasks.loading import load_task

    config = project_config()
    task = load_task(config, task_id)
    is_new = Branches(config.target_repo).plant(task)
    print(f"Made the branch {task.planted_branch}." if is_new else f"The branch {task.planted_branch} is up to date.")
