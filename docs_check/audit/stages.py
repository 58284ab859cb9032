"""The audit from start to end."""

import os
from collections.abc import Iterator

from docs_check.audit.doubts import beyond_doubt
from docs_check.audit.files import stale_paths
from docs_check.audit.history import History
from docs_check.audit.links import stale_links
from docs_check.audit.losses import Losses
from docs_check.audit.names import stale_names, suspects_in
from docs_check.audit.replay import Today
from docs_check.audit.run import Progress
from docs_check.audit.values import stale_values
from docs_check.change.change import uncommitted
from docs_check.change.git import Git, Status
from docs_check.config import Config
from docs_check.engine import report_of
from docs_check.findings import Finding, Report, Skipped
from docs_check.rules.names import SIZE_RULES

_SHALLOW = "this clone is shallow, so what older commits broke is not found: run `git fetch --unshallow`"


def run_stages(git: Git, status: Status, config: Config, progress: Progress) -> Report:
    git.stay_offline()
    progress("Listing commits", 0)
    history = History(uncommitted(git, status), status.head)
    today = Today(history, config)
    first: dict[tuple[str, int, int], Finding] = {}
    for finding in _findings(today, progress):
        first.setdefault((finding.path, finding.line, finding.column), finding)
    report = report_of(today, beyond_doubt(today, first.values()))
    skipped = [Skipped(".", _SHALLOW)] if os.path.exists(os.path.join(git.common_dir, "shallow")) else []
    skipped += [Skipped(path, why) for path, why in sorted(history.unreadable.items()) if not today.is_excluded(path)]
    return report._replace(skipped=[*skipped, *report.skipped])


def _findings(today: Today, progress: Progress) -> Iterator[Finding]:
    """For one place, the finding with the newest cause comes first."""
    reading = Losses(today.history)
    progress("Reading docs", 0.05)
    suspects = suspects_in(today)
    progress("Following links", 0.2)
    if "broken-link" not in today.config.disable:
        yield from stale_links(today)
    progress("Checking paths", 0.3)
    yield from stale_paths(today)
    losses = reading.finish(today.code, lambda done, total: progress("Reading history", 0.4 + 0.4 * done / total))
    progress("Checking names", 0.8)
    yield from stale_names(today, losses, suspects)
    progress("Checking values", 0.9)
    yield from stale_values(today, losses)
    yield from today.findings(*SIZE_RULES)
