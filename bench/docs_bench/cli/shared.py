"""How the commands begin and end."""

from typing import TYPE_CHECKING

import typer

from docs_bench.cli.options import OutputFormat

if TYPE_CHECKING:
    from docs_bench.storing.store import StoredRun
    from docs_check.config import Config


def project_config(*, needs_repository: bool = True) -> "Config":
    """With `target_repo`, the configuration may lie in a folder that is no repository."""
    import os

    from docs_check.change.git import Git
    from docs_check.config import CONFIG_FILE, CONFIG_VARIABLE, load_config
    from docs_check.errors import DocsCheckError

    try:
        root = Git().root
    except DocsCheckError:
        is_configured = os.path.exists(CONFIG_FILE) or {CONFIG_VARIABLE, "DOCS_CHECK_TARGET_REPO"} & os.environ.keys()
        if needs_repository and not is_configured:
            raise
        root = os.curdir
    return load_config(root)


def finish(
    stored: "StoredRun",
    output_format: OutputFormat | None,
    *,
    is_cut_short: bool = False,
    fail_on_regressed: bool = False,
) -> None:
    """Writes report.json, prints the report, or without a format the run's id, and exits."""
    from docs_bench import reports

    summary = reports.summary_of(stored)
    stored.write_report(reports.render(summary, "json"))
    print(reports.render_run(stored, summary, output_format) if output_format else stored.run.id)
    raise typer.Exit(2 if is_cut_short else reports.exit_code(summary, fail_on_regressed))
