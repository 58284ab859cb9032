"""`results.csv`: a row for each result of a task. An empty cell is unknown."""

import csv
import io
from collections.abc import Sequence

from docs_bench.agents.usage import known_sum
from docs_bench.tasks.results import Result

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read the file as UTF-8
_FORMULA_STARTS = ("=", "+", "-", "@")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the next row
_MEASURES = (
    *("outcome", "expected_outcome", "files", "added", "removed", "new_tests", "missing", "extra", "out_of_scope"),
    *("ref_files", "ref_size", "generated_drift"),
)


def as_csv(results: Sequence[Result]) -> str:
    rows = [_row(result) for result in results]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([list(rows[0]), *(map(_cell, row.values()) for row in rows)])
    return _BYTE_ORDER_MARK + text.getvalue()


def _row(result: Result) -> dict[str, object]:
    checks = result.score.checks.values() if result.score else []
    return {
        **result.model_dump(include={"task", "tool", "result", "first_cause", "suspicions"}),
        **{name: getattr(result.score, name, None) for name in _MEASURES},
        **{
            f"tests_{name}": known_sum(getattr(check, name) for check in checks)
            for name in ("passed", "failed", "skipped")
        },
        "tokens": result.tokens,
        "cost_usd": result.spend.usd,
        "note": result.note,
        "run": result.run,
        "evidence": result.evidence,
    }


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(_FORMULA_STARTS) + value[:_LONGEST_CELL]
