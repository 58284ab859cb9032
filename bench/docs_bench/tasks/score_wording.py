"""One score, for a terminal."""

from docs_bench.reports.blocks import Block, Lead, Lines
from docs_bench.tasks.task import Check, TaskScore


def score_blocks(title: str, score: TaskScore) -> list[Block]:
    verdict = "pass" if score.passed else "fail"
    lists = {
        "Why it fails": score.causes,
        "Checks": [_check(name, check) for name, check in score.checks.items()],
        "New lint issues": [issue for check in score.checks.values() for issue in check.new_issues or ()],
        "Missing": score.missing,
        "Extra": score.extra,
        "Out of scope": score.out_of_scope,
        "Generated drift": score.generated_drift,
        "Stale docs": [f"{each.path}:{each.line} {each.message}" for each in score.stale_docs],
        "Suspicious": score.suspicions if score.passed else [],
    }
    return [
        Lead(f"{title}: {verdict}{', by the diff alone' if score.quick else ''}"),
        Lines(_measures(score)),
        *(Lines(lines, heading) for heading, lines in lists.items() if lines),
    ]


def _measures(score: TaskScore) -> list[str]:
    limit = "" if score.max_changed_files is None else f" (at most {score.max_changed_files})"
    touched = [
        kind for kind, is_touched in (("tests", score.touched_tests), ("docs", score.touched_docs)) if is_touched
    ]
    lines = [
        f"Outcome: {score.outcome or 'not stated'} (expected {score.expected_outcome})",
        f"Files: {score.files}{limit}; lines: +{score.added} -{score.removed}; new tests: {score.new_tests}",
        f"Touched: {' and '.join(touched) or 'neither tests nor docs'}",
    ]
    if score.ref_files is not None:
        size = "" if score.ref_size is None else f", {score.ref_size:g} times its size"
        lines.append(f"Known answer: {score.ref_files} of its {score.ref_files_total} files{size}")
    return lines


def _check(name: str, check: Check) -> str:
    counts = [
        f"{count} {kind}" for kind in ("passed", "failed", "skipped") if (count := getattr(check, kind)) is not None
    ]
    return f"{name}: {'ok' if check.ok else 'failed'}" + (f" ({', '.join(counts)})" if counts else "")
