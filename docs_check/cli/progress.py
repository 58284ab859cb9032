"""A progress bar for an audit, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from docs_check.audit.run import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda _stage, _share: None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)
