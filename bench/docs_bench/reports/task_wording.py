"""What the report on tasks says."""

from collections.abc import Callable

from docs_bench.reports import figures
from docs_bench.reports.blocks import Block, Lead, Lines, Table
from docs_bench.tasks.results import Result, TaskReport, ToolTotals
from docs_check.output.text import count


def task_blocks(report: TaskReport) -> list[Block]:
    return [
        Lead(headline(report)),
        _by_tool(report),
        *findings(report),
        *_section("Evidence", report, lambda result: result.evidence),
        *([Lines(report.unreadable, "Left out, because they cannot be read")] if report.unreadable else []),
    ]


def headline(report: TaskReport) -> str:
    counted = sum(tool.results - tool.informational for tool in report.tools)
    if not counted:
        return "No model ran, so nothing passed or failed."
    return f"{sum(tool.passed for tool in report.tools)} of {count(counted, 'result')} passed."


def findings(report: TaskReport) -> list[Block]:
    return [
        *_section("First cause of each failure", report, lambda result: result.first_cause),
        *_section("Suspicious passes", report, lambda result: "; ".join(result.suspicions) * (result.result == "pass")),
        *_section("Notes", report, lambda result: result.note),
    ]


def _by_tool(report: TaskReport) -> Table:
    cells: dict[str, dict[str, str]] = {}
    for result in report.results:
        cells.setdefault(result.task, {})[result.tool] = cell(result)
    rows = [[task, *(row.get(tool.tool, "not run") for tool in report.tools)] for task, row in cells.items()]
    return Table("", ["Task", *(tool.tool for tool in report.tools)], rows + total_rows(report))


def total_rows(report: TaskReport) -> list[list[str]]:
    return [
        ["Passed", *(f"{tool.passed} of {tool.results - tool.informational}" for tool in report.tools)],
        ["Tokens", *map(_tokens, report.tools)],
        ["Cost", *(figures.spent(tool.spend) for tool in report.tools)],
    ]


def cell(result: Result) -> str:
    mark = "suspicious pass" if result.result == "pass" and result.suspicions else result.result
    if not (score := result.score):
        return mark
    details = [f"{count(score.files, 'file')} +{score.added} -{score.removed}"]
    if score.outcome != "completed" or score.expected_outcome != "completed":
        details.append(f"{score.outcome or 'outcome unknown'}, expected {score.expected_outcome}")
    return f"{mark} ({'; '.join(details)})"


def _tokens(tool: ToolTotals) -> str:
    known = figures.tokens(tool.tokens, tool.tokens_are_estimate)
    return f"at least {known}" if tool.tokens is not None and tool.results_without_tokens else known


def _section(title: str, report: TaskReport, text_of: Callable[[Result], str | None]) -> list[Block]:
    lines = [f"{result.task}, {result.tool}: {text}" for result in report.results if (text := text_of(result))]
    return [Lines(lines, title)] if lines else []
