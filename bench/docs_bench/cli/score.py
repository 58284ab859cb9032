"""`docs-check bench score`."""

from docs_bench.cli import options as option
from docs_bench.cli.shared import finish, project_config


def command(
    run_id: option.RunId = None,
    judge: option.Judge = None,
    judge_model: option.JudgeModel = None,
    jobs: option.Jobs = None,
    timeout: option.Timeout = None,
    retries: option.Retries = None,
    max_cost_usd: option.MaxCost = None,
    max_calls: option.MaxCalls = None,
    no_report: option.NoReport = False,
    output_format: option.Format = "text",
) -> None:
    """Grade the answers of a stored run that have no verdict yet."""
    from docs_bench.running.runs import score_run
    from docs_bench.storing.store import Store

    config = project_config()
    stored = Store(config.results_dir).open(run_id)
    options = option.Options(judge, judge_model, jobs, timeout, retries, max_cost_usd, max_calls)
    ending = score_run(config, options, stored)
    finish(stored, None if no_report else output_format, is_cut_short=ending is not None)
