"""`docs-check bench run`."""

from typing import Annotated

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import finish, project_config
from docs_check.errors import DocsCheckError


def command(
    run_id: option.RunId = None,
    suites: option.Suites = None,
    all_suites: option.AllSuites = False,
    limit: option.Limit = None,
    agent: option.AgentName = None,
    model: option.Model = None,
    profiles: option.Profiles = None,
    repeats: Annotated[int | None, typer.Option(min=1, metavar="N", help="Ask each question N times.")] = None,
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
    no_score: Annotated[bool, typer.Option("--no-score", help="Store the answers, and grade none.")] = False,
    no_report: option.NoReport = False,
    output_format: option.Format = "text",
) -> None:
    """Ask an agent the suites' questions, grade its answers and report."""
    from docs_bench.files.sources import work_tree_source
    from docs_bench.running.arms import build_arm, profile_names
    from docs_bench.running.runs import resume_command, resume_run, start_run
    from docs_bench.storing.store import Store
    from docs_bench.suites import load_suites

    config = project_config()
    limits = (jobs, timeout, retries, max_cost_usd, max_calls)
    options = option.Options(judge, judge_model, *limits, plan, not no_score, output_format, scheduler=scheduler)
    if resume:
        if any((suites, all_suites, limit, agent, model, profiles, repeats, judge, judge_model, scaffold, no_score)):
            raise DocsCheckError("A resumed run keeps its questions, agents and judge. Give --resume only new limits.")
        stored = Store(config.results_dir).open(run_id)
        if stored.run.comparison or stored.run.task_cases:
            kind = "a comparison" if stored.run.comparison else "of tasks"
            raise DocsCheckError(f"That run is {kind}. Use `{resume_command(stored.run)}`.")
        resume_run(config, options, stored)
    else:
        if run_id:
            raise DocsCheckError(f"Did you mean `--suite {run_id}`, or `--resume {run_id}`?")
        if suites and all_suites:
            raise DocsCheckError("Give either --suite or --all.")
        cases, source = load_suites(config, suites, limit), work_tree_source(config)
        arms = [
            build_arm(name or "default", source, config, agent=agent, model=model, profile=name, scaffold=scaffold)
            for name in profile_names(profiles) or [""]
        ]
        stored = start_run(config, options, [(arm, source) for arm in arms], cases, repeats or 1)
    finish(stored, None if no_report else output_format, is_cut_short=stored.run.status != "finished")
