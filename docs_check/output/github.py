"""Findings as the workflow commands that GitHub Actions shows on a pull request."""

from docs_check.findings import Finding, Report
from docs_check.output.text import explanation, inert, summary_of


def as_github(report: Report, command: str = "docs-check") -> str:
    lines = list(map(_error, report.findings))
    lines += [
        _annotation("notice", each.because, file=each.path, line=each.line, endLine=each.end_line, title="Also check")
        for each in report.review
    ]
    lines += [
        _annotation("warning", f"{each.path}: {each.why}", file=each.path, title="Skipped") for each in report.skipped
    ]
    return "\n".join([*lines, inert(summary_of(report, command))])


def _error(finding: Finding) -> str:
    columns = {"col": finding.column, "endColumn": finding.end_column - 1} if finding.end_column else {}
    return _annotation(
        "error", explanation(finding), file=finding.path, line=finding.line, **columns, title=finding.rule
    )


def _annotation(level: str, message: str, **properties: str | int) -> str:
    fields = (
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items()
    )
    return f"::{level} {','.join(fields)}::{_escaped(message)}"


def _escaped(text: str) -> str:
    """The runner would decode `%0A` to a line break. `inert` leaves no real one."""
    return inert(text).replace("%", "%25")
