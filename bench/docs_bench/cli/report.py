"""`docs-check bench report`."""

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config


def command(run_id: option.RunId = None, output_format: option.Format = "text") -> None:
    """Show a stored run's accuracy, score, tokens, cost and time. Nothing is called."""
    from docs_bench import reports
    from docs_bench.store import Store

    summary = reports.summary_of(Store(project_config().results_dir).open(run_id))
    print(reports.render(summary, output_format))
    raise typer.Exit(reports.exit_code(summary))
