"""`docs-check bench task report`."""

from docs_bench.cli import options as option
from docs_bench.cli.shared import project_config


def command(output_format: option.Format = "text") -> None:
    """Show every stored result, with a column for each tool, and write results.csv. Nothing is called."""
    from docs_bench.reports import LAYOUTS
    from docs_bench.reports.spreadsheet import as_csv
    from docs_bench.reports.task_wording import task_blocks
    from docs_bench.running.progress import say
    from docs_bench.storing.store import Store
    from docs_bench.tasks.results import collect
    from docs_check.errors import DocsCheckError

    store = Store(project_config(needs_repository=False).results_dir)
    report = collect(store)
    if not report.results:
        damaged = f" These cannot be read: {', '.join(report.unreadable)}." if report.unreadable else ""
        raise DocsCheckError(
            f"There is no result of a task in {store.folder}. `bench task run` or `score` makes one.{damaged}"
        )
    print(report.model_dump_json(indent=2) if output_format == "json" else LAYOUTS[output_format](task_blocks(report)))
    say(f"Wrote {store.write('results.csv', as_csv(report.results))}")
