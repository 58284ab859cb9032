"""What a check returns."""

from typing import NamedTuple


class Cause(NamedTuple):
    """The place in the code, or in another doc, whose change made a doc false."""

    path: str
    line: int | None = None
    commit: str | None = None


class Finding(NamedTuple):
    """One stale mention. `line` and `column` start at 1 and point at `reference`, the text to edit."""

    rule: str
    path: str
    line: int
    column: int
    reference: str
    replacement: str | None
    message: str
    cause: Cause
    excerpt: str = ""  # the doc's whole line


class Skipped(NamedTuple):
    path: str
    why: str


class Report(NamedTuple):
    findings: list[Finding]
    skipped: list[Skipped]
