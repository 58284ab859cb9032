"""`docs-check bench report`."""

from typing import Annotated, Literal

import typer

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config

Format = Annotated[
    Literal["text", "json", "markdown", "html"],
    typer.Option("--format", help="For people, programs, a pull request or a browser."),
]


def command(run_id: option.RunId = None, output_format: Format = "text") -> None:
    """Show a stored run's accuracy, score, tokens, cost and time. Nothing is called."""
    from docs_bench import reports
    from docs_bench.storing.store import Store

    stored = Store(project_config().results_dir).open(run_id)
    summary = reports.summary_of(stored)
    if output_format == "html":
        from docs_bench.console.results_run import standalone_page

        print(standalone_page(stored, summary))
    else:
        print(reports.render_run(stored, summary, output_format))
    raise typer.Exit(reports.exit_code(summary))
