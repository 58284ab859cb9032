"""What a report says about any run."""

from textwrap import shorten

from docs_bench.comparing.verdict import MAX_MISSING_SHARE
from docs_bench.reports.blocks import Block, Lead, Lines, Table
from docs_bench.reports.figures import UNKNOWN, dollars, percent, short, spent, tokens
from docs_bench.storing.summary import ArmSummary, ComparisonSummary, Summary
from docs_bench.storing.totals import Totals
from docs_check.output.text import count

MOST_LISTED = 20
INFORMATIONAL = "Informational: a built-in reader answered, not a model, so these figures say nothing about an agent."
RUNNING = "running"  # no stored status: "started", and a process is at work on it
_STATUSES = {
    "started": "The run has not finished.",
    "interrupted": "The run was interrupted.",
    "capped": "The run reached its cap.",
    "failed": "The run failed.",
}


def run_blocks(summary: Summary) -> list[Block]:
    return [Lead(headline(summary)), *([_miss_table(summary)] if summary.missed else []), *totals_blocks(summary)]


def cut_note(listed: int) -> str:
    return f" (the first {MOST_LISTED} of {listed}; the JSON form has all)" if listed > MOST_LISTED else ""


def totals_blocks(summary: Summary) -> list[Block]:
    return [*map(arm_table, summary.arms), Lines(footnotes(summary))]


def lacks_too_much(totals: Totals) -> bool:
    """Answers that were left unscored on purpose are not lost."""
    return totals.planned - totals.judged - totals.unscored > MAX_MISSING_SHARE * totals.planned


def headline(summary: Summary) -> str:
    if not summary.overall.judged:
        result = "No result"
    elif len(summary.arms) == 1:
        result = f"{summary.overall.correct} of {count(summary.overall.judged, 'judged answer')} correct"
        result += f" ({percent(summary.overall.accuracy)})"
    else:
        result = "Correct: " + ", ".join(f"{arm.name} {percent(arm.overall.accuracy)}" for arm in summary.arms)
    is_unreliable = summary.overall.judged and any(lacks_too_much(arm.overall) for arm in summary.arms)
    return f"{result}{', but too many are missing to rely on' * bool(is_unreliable)}. {trial_counts(summary.overall)}"


def trial_counts(totals: Totals) -> str:
    not_run = f", {totals.not_run} not run" if totals.not_run else ""
    return f"{count(totals.planned, 'trial')} planned, {totals.errored} errored, {totals.unjudged} unjudged{not_run}."


def footnotes(summary: Summary) -> list[str]:
    lines = [
        f"{count(error.trials, 'trial')} errored ({error.kind.replace('_', ' ')}): {shorten(error.example, 200)}"
        for error in summary.error_kinds
    ]
    if summary.status in _STATUSES:
        plain = "task run" if summary.noun == "task" else "run"
        command = "compare" if isinstance(summary, ComparisonSummary) else plain
        lines.append(f"{_STATUSES[summary.status]} To go on: docs-check bench {command} --resume {summary.id}")
    if summary.overall.unscored:
        scoring = f"docs-check bench score {summary.id}{' --judge AGENT' * summary.is_informational}"
        lines.append(f"To grade {count(summary.overall.unscored, 'answer')}: {scoring}")
    if summary.unreadable_files:
        lines.append(f"Left out {count(summary.unreadable_files, 'stored file')} that could not be read.")
    if summary.trials_that_wrote:
        lines.append(f"The agent changed files of its throwaway copy in {count(summary.trials_that_wrote, 'trial')}.")
    if summary.spend.is_estimate or summary.judge_spend.is_estimate or summary.overall.tokens_are_estimate:
        lines.append("~ marks an estimate.")
    calls = f"{count(summary.calls, 'agent call')}, cost {spent(summary.spend)}"
    if summary.judge_spend.calls:
        calls += f"; {count(summary.judge_spend.calls, 'judge call')}, cost {spent(summary.judge_spend)}"
    return [*lines, f"Run {summary.id}: {calls}."]


def _miss_table(summary: Summary) -> Table:
    rows = [
        [f"{miss.suite}/{miss.case}", miss.arm, f"{miss.wrong}/{miss.judged}", shorten(miss.why, 80)]
        for miss in summary.missed[:MOST_LISTED]
    ]
    return Table("Wrong answers" + cut_note(len(summary.missed)), ["case", "arm", "wrong", "why"], rows)


def arm_table(arm: ArmSummary) -> Table:
    program = " ".join(filter(None, (arm.agent, arm.agent_version)))
    title = ", ".join(filter(None, (program, arm.model, f"docs of {short(arm.docs)}")))
    header = ["suite", "correct", "accuracy", "errored", "unjudged", "score", "tokens", "cost", "time"]
    rows = [_row(name, totals) for name, totals in arm.suites.items()]
    if len(rows) > 1:
        rows.append(_row("overall", arm.overall))
    return Table(f"{arm.name}: {title} (means per answer)", header, rows)


def _row(name: str, totals: Totals) -> list[str]:
    return [
        name,
        f"{totals.correct}/{totals.judged}" if totals.judged else "-",
        percent(totals.accuracy),
        str(totals.errored),
        str(totals.unjudged),
        "-" if totals.score is None else f"{totals.score:.1f}",
        tokens(totals.tokens, totals.tokens_are_estimate),
        dollars(totals.cost_usd, totals.cost_is_estimate),
        UNKNOWN if totals.seconds is None else f"{totals.seconds:.1f} s",
    ]
