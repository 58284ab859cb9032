"""`docs-check bench task prepare`."""

from typing import Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config
from docs_bench.cli.task import shared


def command(
    task_id: Annotated[str, typer.Option("--task", metavar="ID", help="The task to give the agent.")],
    tool: shared.Tool = "by-hand",
    pack: shared.Pack = None,
    timeout: option.Timeout = None,
    output_format: shared.Format = "text",
) -> None:
    """Make a fresh workspace for an agent that you run by hand."""
    import json
    import shlex

    from docs_bench.records import Limits
    from docs_bench.tasks.by_hand import prepare
    from docs_bench.tasks.pack import open_tasks

    if task_id == "all":
        raise typer.BadParameter("prepare one task at a time", param_hint="--task")
    config = project_config(needs_repository=not pack)
    with shared.exiting_in_order(), open_tasks(config, [task_id], pack) as (config, tasks):
        prepared = prepare(config, tasks[0], tool, timeout or Limits().timeout)
    workspace, prompt = str(prepared.workspace), str(prepared.prompt_file)
    if output_format == "json":
        print(json.dumps({"task": task_id, "tool": tool, "workspace": workspace, "prompt": prompt}, indent=2))
    else:
        print(f"Workspace: {workspace}\nPrompt: {prompt}\nStart the agent in the workspace. When it is done, run here:")
        print(f"  docs-check bench task capture {shlex.quote(workspace)}")
