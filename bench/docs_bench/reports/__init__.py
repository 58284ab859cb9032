"""A summary as text, JSON or Markdown. The `*_wording` modules hold the sentences, and the others lay them out."""

import json

from docs_bench.reports import markdown, text
from docs_bench.reports.blocks import Block, Lead
from docs_bench.reports.comparison_wording import comparison_blocks, same_docs_blocks
from docs_bench.reports.run_wording import INFORMATIONAL, lacks_too_much, run_blocks
from docs_bench.reports.task_wording import task_blocks
from docs_bench.storing.store import Store, StoredRun
from docs_bench.storing.summary import ComparisonSummary, Summary, summarize
from docs_bench.tasks.results import collect

LAYOUTS = {"text": text.lay_out, "markdown": markdown.lay_out}


def summary_of(stored: StoredRun) -> Summary:
    trials = stored.trials()
    return summarize(stored.run, trials, len(stored.unreadable))


def blocks_of(summary: Summary) -> list[Block]:
    blocks = comparison_blocks(summary) if isinstance(summary, ComparisonSummary) else run_blocks(summary)
    if summary.is_informational:
        blocks.insert(1, Lead(INFORMATIONAL))
    return blocks


def render(summary: Summary, format: str) -> str:
    return summary.model_dump_json(indent=2) if format == "json" else LAYOUTS[format](blocks_of(summary))


def render_run(stored: StoredRun, summary: Summary, format: str) -> str:
    """People get a run of tasks as the task report shows it."""
    if stored.run.task_cases and not stored.run.comparison and format != "json":
        report = collect(Store(stored.folder.parent), only=stored)
        if report.results:
            return LAYOUTS[format](task_blocks(report))
    return render(summary, format)


def render_same_docs(commit: str, better_base: str | None, format: str) -> str:
    """In place of a comparison whose two arms would be the same."""
    blocks = same_docs_blocks(commit, better_base)
    if format != "json":
        return LAYOUTS[format](blocks)
    nothing = {"id": None, "questions": 0, "calls": 0, "errors": 0, "accuracy": None, "cost": None}
    advice = {"message": " ".join(block.text for block in blocks), "suggested_base": better_base}
    return json.dumps(nothing | advice, indent=2)


def exit_code(summary: Summary, fail_on_regressed: bool = False) -> int:
    """2 is "no result to rely on"."""
    if not isinstance(summary, ComparisonSummary):
        return 2 if any(lacks_too_much(arm.overall) for arm in summary.arms) else 0
    if summary.accuracy.verdict is None:
        return 2
    if not fail_on_regressed:
        return 0
    if "regressed" in (summary.accuracy.verdict, summary.cost.verdict):
        return 1
    # A gate must not pass because the money ran out first.
    return 2 if summary.is_cut_short else 0
