"""`docs-check bench compare`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import finish, project_config
from docs_bench.comparing.verdict import DEFAULT_ROUNDS, MAX_ROUNDS
from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_bench.comparing.experiment import Choice, Side
    from docs_bench.storing.store import StoredRun
    from docs_bench.storing.summary import Summary
    from docs_check.config import Config

RunIds = Annotated[
    list[str] | None, typer.Argument(metavar="[RUN_A RUN_B]", help="Two stored runs, or with --resume one.")
]
Base = Annotated[str | None, typer.Option(metavar="REF", help="Start from the docs of the merge base with REF.")]
All = Annotated[bool, typer.Option("--all", help="Ask every question, not only those that the edit touches.")]
Profiles = Annotated[
    str | None, typer.Option("--profile", metavar="A,B", help="Compare two profiles, or use one for both arms.")
]
Repeats = Annotated[
    int | None, typer.Option(min=1, max=MAX_ROUNDS, metavar="N", help=f"The most rounds. By default, {DEFAULT_ROUNDS}.")
]
OnTasks = Annotated[bool, typer.Option("--tasks", help="Run the tasks in place of the questions.")]
FailOn = Annotated[Literal["regressed"] | None, typer.Option(help="Exit 1 if accuracy or cost regressed.")]


def command(
    run_ids: RunIds = None,
    base: Base = None,
    suites: option.Suites = None,
    asks_all: All = False,
    on_tasks: OnTasks = False,
    tasks: option.Tasks = None,
    allow_unsandboxed: option.AllowUnsandboxed = False,
    limit: option.Limit = None,
    agent: option.AgentName = None,
    model: option.Model = None,
    profiles: Profiles = None,
    repeats: Repeats = None,
    judge: option.Judge = None,
    judge_model: option.JudgeModel = None,
    jobs: option.Jobs = None,
    timeout: option.Timeout = None,
    retries: option.Retries = None,
    max_cost_usd: option.MaxCost = None,
    max_calls: option.MaxCalls = None,
    scheduler: option.Scheduler = None,
    plan: option.Plan = False,
    scaffold: option.Scaffold = False,
    resume: option.Resume = False,
    fail_on: FailOn = None,
    output_format: option.Format = "text",
) -> None:
    """Find out whether a doc edit makes an agent more accurate or cheaper."""
    from docs_bench import reports
    from docs_bench.comparing.experiment import Choice, two_sides
    from docs_bench.running.arms import build_arm, profile_names

    config = project_config()
    limits = (jobs, timeout, retries, max_cost_usd, max_calls)
    options = option.Options(
        judge,
        judge_model,
        *limits,
        plan,
        output_format=output_format,
        allow_unsandboxed=allow_unsandboxed,
        scheduler=scheduler,
    )
    on_tasks = on_tasks or bool(tasks)
    design = (on_tasks, base, suites, asks_all, limit, agent, model, profiles, repeats, judge, judge_model, scaffold)
    if resume:
        if any(design) or len(run_ids or ()) > 1:
            raise DocsCheckError("A resumed comparison keeps its design. Give --resume only one id and new limits.")
        stored = _resume(config, options, run_ids[0] if run_ids else None)
    elif run_ids:
        if len(run_ids) != 2:
            raise DocsCheckError("Name two stored runs. For the docs of a branch or commit, use --base REF.")
        if any(design) or plan:
            raise DocsCheckError("Stored runs are compared as they are. Give them only --format and --fail-on.")
        summary = _compare_stored(config, run_ids)
        print(reports.render(summary, output_format))
        raise typer.Exit(reports.exit_code(summary, fail_on_regressed=bool(fail_on)))
    else:
        if suites and asks_all:
            raise DocsCheckError("Give either --suite or --all.")
        if on_tasks and (suites or judge or judge_model):
            raise DocsCheckError("Tasks have no suite and no judge. Choose among them with --task ID.")
        sides = two_sides(
            config,
            base,
            profile_names(profiles),
            lambda name, source, profile: build_arm(
                name, source, config, agent=agent, model=model, profile=profile, scaffold=scaffold, for_tasks=on_tasks
            ),
        )
        _exit_if_same_docs(config, sides, output_format, is_gate_without_base=bool(fail_on and not base))
        choice = Choice(suites or (), asks_all, limit, tasks or (["all"] if on_tasks else []))
        stored = _start(config, options, sides, choice, repeats or DEFAULT_ROUNDS)
    finish(stored, output_format, fail_on_regressed=bool(fail_on))


def _exit_if_same_docs(config: "Config", sides: list["Side"], output_format: str, is_gate_without_base: bool) -> None:
    from docs_bench import reports
    from docs_bench.comparing.experiment import base_of_last_edit

    (before, _), (after, today) = sides
    if before.docs == after.docs or before.digest != after.digest:
        return
    print(reports.render_same_docs(before.docs, base_of_last_edit(config, today), output_format))
    if is_gate_without_base:  # a CI job's checkout is always clean, so that gate could never fail
        raise DocsCheckError("--fail-on had nothing to compare. Name the docs to start from, as in --base origin/main.")
    raise typer.Exit


def _start(config: "Config", options: option.Options, sides: list["Side"], choice: "Choice", cap: int) -> "StoredRun":
    from docs_bench.comparing.experiment import choose_questions, choose_tasks, stopping_rule
    from docs_bench.running.runs import start_run

    arms = [arm for arm, _ in sides]
    cases, comparison = (choose_tasks if choice.tasks else choose_questions)(config, sides, choice)
    return start_run(config, options, sides, cases, cap, comparison, stopping_rule(cases, arms, cap))


def _resume(config: "Config", options: option.Options, run_id: str | None) -> "StoredRun":
    from docs_bench.comparing.experiment import stopping_rule
    from docs_bench.running.runs import resume_command, resume_run
    from docs_bench.storing.store import Store

    stored = Store(config.results_dir).open(run_id)
    run = stored.run
    if not run.comparison:
        raise DocsCheckError(f"That run is no comparison. Use `{resume_command(run)}`.")
    return resume_run(config, options, stored, stopping_rule(run.cases, run.arms, run.rounds))


def _compare_stored(config: "Config", run_ids: list[str]) -> "Summary":
    from docs_bench.comparing.unpaired import join_runs
    from docs_bench.storing.store import Store
    from docs_bench.storing.summary import summarize

    stored = list(map(Store(config.results_dir).open, run_ids))
    run, trials = join_runs([each.run for each in stored], [each.trials() for each in stored])
    return summarize(run, trials, sum(len(each.unreadable) for each in stored))
