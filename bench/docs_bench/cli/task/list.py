"""`docs-check bench task list`."""

from docs_bench.cli.shared import project_config
from docs_bench.cli.task import shared


def command(
    pack: shared.Pack = None,
    output_format: shared.Format = "text",
) -> None:
    """Print each task's prompt, where it starts, and what a good answer looks like."""
    import json

    from docs_bench.reports.blocks import Lines
    from docs_bench.reports.text import lay_out
    from docs_bench.tasks.branches import Branches
    from docs_bench.tasks.loading import load_tasks
    from docs_bench.tasks.pack import load_pack

    if pack:
        starts = [(task, str(pack / task.id)) for task in load_pack(pack)]
    else:
        config = project_config()
        branches = Branches(config.target_repo)
        starts = [
            (task, task.planted_branch if task.plant else branches.start_name(task)) for task in load_tasks(config)
        ]
    rows, blocks = [], []
    for task, start in starts:
        rows.append(task.model_dump(include={"id", "prompt", "good_answer", "expected_outcome"}) | {"start": start})
        lines = [
            *f"Prompt: {task.prompt.strip()}".splitlines(),
            f"Start: {start}" + (f", made by `docs-check bench task plant --task {task.id}`" if task.plant else ""),
            f"Expected outcome: {task.expected_outcome}",
            *([f"Good answer: {task.good_answer}"] if task.good_answer else []),
        ]
        blocks.append(Lines(lines, task.id))
    print(json.dumps(rows, indent=2) if output_format == "json" else lay_out(blocks))
