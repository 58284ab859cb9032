"""Folders that last as long as a `with` block."""

from pathlib import Path
from tempfile import TemporaryDirectory


def temporary_folder(prefix: str = "docs-check-", parent: str | Path | None = None) -> TemporaryDirectory[str]:
    """What an agent or a project's command left there and cannot be removed must not fail the run."""
    return TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True)
