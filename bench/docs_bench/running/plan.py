"""What a run will call, shown before it spends."""

import json
from textwrap import shorten

from pydantic import BaseModel

from docs_bench.records import Run
from docs_bench.reports import LAYOUTS
from docs_bench.reports.blocks import Lead, Table
from docs_bench.running.budget import caps
from docs_check.config import Config
from docs_check.output.text import count


class Row(BaseModel):
    arm: str
    agent: str
    model: str | None
    suite: str
    questions: list[str]
    calls: int
    judge_calls: int


def _rows(run: Run) -> list[Row]:
    rows = []
    for arm in run.arms:
        for suite in dict.fromkeys(case.suite for case in run.cases):
            questions = [case.question for case in run.question_cases if case.suite == suite]
            judged = sum(not question.expect for question in questions) if run.judge and run.is_scored else 0
            ids = [case.id for case in run.cases if case.suite == suite]
            calls = {"calls": len(ids) * run.rounds, "judge_calls": judged * run.rounds}
            rows.append(Row(arm=arm.name, agent=arm.agent, model=arm.model, suite=suite, questions=ids, **calls))
    return rows


def _totals(run: Run) -> tuple[int, int]:
    rows = _rows(run)
    return sum(row.calls for row in rows), sum(row.judge_calls for row in rows)


def planned_calls(run: Run, config: Config) -> str:
    calls, judge_calls = _totals(run)
    sizes = ((len(run.cases), run.noun), (len(run.arms), "arm"), (run.rounds, "round"))
    text = f"{' × '.join(count(*size) for size in sizes)}: {'at most ' if run.comparison else ''}"
    if run.is_informational:
        return f"{text}{count(calls, 'call')} of the built-in reader. No model is called, and nothing is spent."
    max_cost_usd, max_calls = caps(run.limits, config)
    judged = f" and {count(judge_calls, 'judge call')}" if run.question_cases else ""
    text += f"{count(calls, 'agent call')}{judged}, before retries. "
    text += f"Caps: ${max_cost_usd:g} and {count(max_calls, 'call')}."
    return text + (" The plan is larger than the call cap." if calls + judge_calls > max_calls else "")


def render_plan(run: Run, config: Config, output_format: str) -> str:
    rows = _rows(run)
    if output_format == "json":
        totals = dict(zip(("calls", "judge_calls"), _totals(run), strict=True))
        limits = dict(zip(("max_cost_usd", "max_calls"), caps(run.limits, config), strict=True))
        plan = {"questions": len(run.cases), "rounds": run.rounds, **totals, **limits, "judge": run.judge}
        scope = {"scope": run.comparison.scope} if run.comparison else {}
        return json.dumps({**plan, **scope, "matrix": [row.model_dump() for row in rows]}, indent=2)
    scopes = [Lead(run.comparison.scope)] if run.comparison else []
    return LAYOUTS[output_format]([*scopes, _question_table(run), _call_table(rows), Lead(planned_calls(run, config))])


def _question_table(run: Run) -> Table:
    rows = [[f"{case.suite}/{case.id}", shorten(case.text, 80)] for case in run.cases]
    return Table(f"{run.noun.title()}s", ["case", run.noun], rows)


def _call_table(rows: list[Row]) -> Table:
    cells = [
        [row.arm, row.agent, row.model or "default", row.suite, str(row.calls), str(row.judge_calls)] for row in rows
    ]
    return Table("Calls", ["arm", "agent", "model", "suite", "calls", "judge calls"], cells)
