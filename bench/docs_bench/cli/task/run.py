"""`docs-check bench task run`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import finish, project_config
from docs_bench.cli.task import shared
from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_bench.records import Arm
    from docs_bench.storing.store import StoredRun
    from docs_check.config import Config

Tool = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column in the report. By default, the profile or the agent.")
]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run only the first N tasks.")]
Repeats = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run each task N times.")]
DenyWrites = Annotated[bool, typer.Option("--deny-writes", help="Refuse each edit, and score what was asked for.")]


def command(
    run_id: option.RunId = None,
    tasks: option.Tasks = None,
    tool: Tool = None,
    pack: shared.Pack = None,
    limit: Limit = None,
    agent: option.AgentName = None,
    model: option.Model = None,
    profiles: option.Profiles = None,
    repeats: Repeats = None,
    allow_unsandboxed: option.AllowUnsandboxed = False,
    deny_writes: DenyWrites = False,
    jobs: option.Jobs = None,
    timeout: option.Timeout = None,
    retries: option.Retries = None,
    max_cost_usd: option.MaxCost = None,
    max_calls: option.MaxCalls = None,
    scheduler: option.Scheduler = None,
    plan: option.Plan = False,
    scaffold: option.Scaffold = False,
    resume: option.Resume = False,
    no_report: option.NoReport = False,
    output_format: option.Format = "text",
) -> None:
    """Give tasks to an agent, score its work, and keep that as new local branches."""
    from docs_bench.files.sources import no_source
    from docs_bench.running.arms import build_arm, profile_names
    from docs_bench.running.runs import start_run
    from docs_bench.tasks.attempt_start import task_cases
    from docs_bench.tasks.pack import open_tasks

    config = project_config(needs_repository=not (pack or resume))
    limits = (jobs, timeout, retries, max_cost_usd, max_calls)
    options = option.Options(
        None, None, *limits, plan, True, output_format, allow_unsandboxed, deny_writes, scheduler=scheduler
    )
    if resume:
        if any((tasks, pack, tool, limit, agent, model, profiles, repeats, deny_writes, scaffold)):
            raise DocsCheckError("A resumed run keeps its tasks and agents. Give --resume only new limits.")
        stored = _resume(config, options, run_id)
    else:
        if run_id:
            raise DocsCheckError(f"Did you mean `--task {run_id}`, or `--resume {run_id}`?")
        if not (tasks or plan or scaffold or limit):
            raise DocsCheckError("Name what to run with --task ID, or --task all.")
        with open_tasks(config, tasks, pack) as (config, chosen):
            cases, source = task_cases(config, chosen[:limit]), no_source(config)
            build = partial(build_arm, agent=agent, model=model, scaffold=scaffold, for_tasks=True)
            arms = [build(name, source, config, profile=name) for name in profile_names(profiles) or [""]]
            sides = [(_named(arm, tool, len(arms)), source) for arm in arms]
            stored = start_run(
                config, options._replace(pack=str(pack.resolve()) if pack else None), sides, cases, repeats or 1
            )
    finish(stored, None if no_report else output_format, is_cut_short=stored.run.status != "finished")


def _named(arm: "Arm", tool: str | None, arms: int) -> "Arm":
    name = f"{tool}-{arm.name}" if tool and arms > 1 else tool or arm.name or arm.agent
    return arm.model_copy(update={"name": name})


def _resume(config: "Config", options: option.Options, run_id: str | None) -> "StoredRun":
    from docs_bench.running.runs import resume_command, resume_run
    from docs_bench.storing.store import Store
    from docs_bench.tasks.pack import open_tasks

    stored = Store(config.results_dir).open(run_id)
    if stored.run.comparison or not stored.run.task_cases:
        raise DocsCheckError(f"Another command began that run. Use `{resume_command(stored.run)}`.")
    if not stored.run.pack:
        return resume_run(config, options, stored)
    with open_tasks(config, [case.id for case in stored.run.cases], Path(stored.run.pack)) as (config, _):
        return resume_run(config, options, stored)
