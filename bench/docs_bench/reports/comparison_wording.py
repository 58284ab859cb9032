"""What a report says about a comparison."""

from textwrap import shorten

from docs_bench.comparing.boundaries import ALPHA
from docs_bench.comparing.comparison import Effect, Opened
from docs_bench.reports.blocks import Block, Lead, Lines, Table
from docs_bench.reports.figures import change, dollars, percent, short, spent, tokens
from docs_bench.reports.run_wording import MOST_LISTED, RUNNING, cut_note, totals_blocks, trial_counts
from docs_bench.storing.summary import ComparisonSummary
from docs_check.output.text import count
from docs_check.paths import is_agent_file

_LEVEL = f"{1 - ALPHA:.1%} interval"
_ON_ACCURACY = {
    "improved": "made answers more accurate",
    "regressed": "made answers less accurate",
    "unchanged": "left accuracy about the same",
    "inconclusive": "had no clear effect on accuracy",
}
_ON_COST = {
    "improved": "lowered the cost",
    "regressed": "raised the cost",
    "unchanged": "left the cost about the same",
    "inconclusive": "had no clear effect on cost",
}


def comparison_blocks(summary: ComparisonSummary) -> list[Block]:
    blocks: list[Block] = [Lead(headline(summary))]
    if summary.accuracy.verdict:
        blocks.append(Lines([accuracy_line(summary), cost_line(summary), *general_lines(summary)]))
    blocks.append(Lines(scope_lines(summary)))
    if summary.flipped:
        blocks.append(_flip_table(summary))
    if summary.docs:
        lines = [opened_line(summary, doc) for doc in summary.docs[:MOST_LISTED]]
        blocks.append(Lines(lines, "Docs that the agent opened" + cut_note(len(summary.docs))))
    return [*blocks, *totals_blocks(summary)]


def same_docs_blocks(commit: str, better_base: str | None) -> list[Lead]:
    advice = "Edit a doc first, or name an earlier commit with --base. A shallow clone may lack it."
    if better_base:
        advice = f"To test the last commit that changed docs: docs-check bench compare --base {short(better_base)}"
    return [Lead(f"The docs are the same as in {short(commit)}, so nothing was compared or spent."), Lead(advice)]


def headline(summary: ComparisonSummary) -> str:
    if not summary.pairs:
        return "No verdict: no round was completed."
    if not summary.accuracy.verdict or not summary.cost.verdict:
        return f"No verdict: {summary.missing_pairs} of {count(summary.pairs, 'pair')} lack an answer or a grade."
    before, after = summary.arms
    if not summary.is_paired:
        subject = "the second run, unpaired in time with the first,"
    else:
        subject = "the doc edit" if before.docs != after.docs else f"going from {before.name} to {after.name}"
    effect = _effect(summary.accuracy.verdict, summary.cost.verdict if summary.cost.unit else None)
    questions = f"this {summary.noun}" if summary.questions == 1 else f"these {summary.questions} {summary.noun}s"
    errors = f" ({count(summary.errors, 'trial')} errored)" if summary.errors else ""
    opening = "The run was cut short. So far, on" if summary.is_cut_short else "On"
    if summary.status == RUNNING:
        opening = "So far, on"
    return f"{opening} {questions}, {subject} {effect}{errors}."


def _effect(on_accuracy: str, on_cost: str | None) -> str:
    if on_cost is None:
        return f"{_ON_ACCURACY[on_accuracy]}; the cost is unknown"
    if on_accuracy == on_cost == "inconclusive":
        return "had no clear effect on accuracy or cost"
    return f"{_ON_ACCURACY[on_accuracy]} and {_ON_COST[on_cost]}"


def accuracy_values(summary: ComparisonSummary) -> list[str]:
    return [percent(summary.accuracy.before), percent(summary.accuracy.after)]


def cost_values(summary: ComparisonSummary) -> list[str]:
    effect, overall = summary.cost, summary.overall
    if effect.unit == "usd":
        return [dollars(each, overall.cost_is_estimate) for each in (effect.before, effect.after)]
    return [tokens(each, overall.tokens_are_estimate) for each in (effect.before, effect.after)]


def accuracy_line(summary: ComparisonSummary) -> str:
    effect, values = summary.accuracy, " to ".join(accuracy_values(summary))
    return f"Accuracy {effect.verdict}: {values} ({_LEVEL} {_points(effect.low, effect.high)}, {_when(effect)})."


def cost_line(summary: ComparisonSummary) -> str:
    effect = summary.cost
    if effect.unit is None:
        return "Cost unknown: too few answers came with a price or a token count."
    values = " to ".join(cost_values(summary)) + " tokens" * (effect.unit == "tokens")
    interval = f"{_LEVEL} {_ratios(effect.low, effect.high)}, {_when(effect)}"
    line = f"Cost {effect.verdict}: {values} for a typical answer ({interval})"
    if summary.spend.usd:
        line += "; in all " + " and ".join(f"{spent(arm.spend)} for {arm.name}" for arm in summary.arms)
    return f"{line}."


def general_lines(summary: ComparisonSummary) -> list[str]:
    parts = []
    if summary.accuracy.over_questions:
        parts.append(f"accuracy {_points(*summary.accuracy.over_questions)}")
    if summary.cost.over_questions:
        parts.append(f"cost {_ratios(*summary.cost.over_questions)}")
    return [f"For other {summary.noun}s like these (descriptive, no verdict): {', '.join(parts)}."] if parts else []


def scope_lines(summary: ComparisonSummary) -> list[str]:
    if not summary.is_paired:
        rounds = (
            "Unpaired in time: a change in the model, the program or the code between the runs counts as an effect."
        )
    elif summary.status == RUNNING:
        rounds = f"{summary.rounds_done} of at most {count(summary.rounds, 'round')} done."
    elif summary.is_cut_short:
        rounds = f"Cut short after {summary.rounds_done} of {count(summary.rounds, 'round')}, before the answer was in."
    else:
        rounds = f"Stopped after {summary.rounds_done} of at most {count(summary.rounds, 'round')}."
    return [summary.scope, f"{rounds} {trial_counts(summary.overall)}"]


def opened_line(summary: ComparisonSummary, doc: Opened) -> str:
    name = f"{doc.path} (changed)" if doc.is_changed else doc.path
    if doc.is_loaded:
        return f"{name}: loaded by the agent program at the start of every run"
    counts = list(zip((doc.before, doc.after), summary.arms, strict=True))
    if doc.before is None or doc.after is None:
        known = [f"{reads} of {arm.overall.answered} for {arm.name}" for reads, arm in counts if reads is not None]
        return f"{name}: " + (f"opened in {known[0]}, else unknown" if known else "unknown, as no reads were reported")
    by_arm = ", ".join(f"{arm.name} {reads}" for reads, arm in counts)
    line = f"{name}: opened in {doc.before + doc.after} of {count(summary.overall.answered, 'run')} ({by_arm})"
    is_nested_agent_file = is_agent_file(doc.path) and "/" in doc.path
    return f"{line}; some programs also load it unasked when they work in its folder" if is_nested_agent_file else line


def _flip_table(summary: ComparisonSummary) -> Table:
    rows = [
        [
            f"{flip.suite}/{flip.case}",
            f"{flip.correct_before}/{flip.pairs}",
            f"{flip.correct_after}/{flip.pairs}",
            shorten(flip.question, 80),
        ]
        for flip in summary.flipped[:MOST_LISTED]
    ]
    header = ["case", *(arm.name for arm in summary.arms), summary.noun]
    return Table(f"{summary.noun.title()}s that flipped" + cut_note(len(summary.flipped)), header, rows)


def _when(effect: Effect) -> str:
    return f"after round {effect.rounds}"


def _points(low: float | None, high: float | None) -> str:
    assert low is not None and high is not None
    return f"{change(low)} to {change(high)} points"


def _ratios(low: float | None, high: float | None) -> str:
    assert low is not None and high is not None
    return f"{change(low - 1)}% to {change(high - 1)}%"
