"""What an agent is told at the end of its turn: short, exact, and about the docs alone."""

from docs_check.findings import Finding, Report
from docs_check.harnesses import NUDGE_OPENING, REVIEW_OPENING
from docs_check.mentions.translations import originals_among
from docs_check.output.text import count, explanation, inert
from docs_check.rules.names import SIZE_RULES

_CLOSING = "Update these docs and change nothing else. If one is right as it is, leave it and say so."
_PLACES = 10
_LINE_WIDTH = 300
_ADVICE = {"missing-readme": "write a short one", "bloated-doc": "condense it"}


def is_mended_by_fix(report: Report) -> bool:
    stale = [finding for finding in report.findings if finding.rule not in SIZE_RULES]
    return bool(stale) and all(finding.is_fixable for finding in stale)


def nudge_for(report: Report, command: str = "docs-check", *, offers_fix: bool = False) -> str:
    """`command` is the one that finds the same."""
    originals = originals_among({finding.path for finding in report.findings})
    translated = {*report.translated, *originals.values()}
    causes: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if finding.path not in originals:
            causes.setdefault(explanation(finding), []).append(finding)
    places = {cause: _places(group, translated) for cause, group in causes.items()}
    shown = _share_out(places)
    lines = [NUDGE_OPENING if report.findings else REVIEW_OPENING]
    for cause, listed in shown.items():
        rule = causes[cause][0].rule
        if rule in SIZE_RULES:
            lines.append(f"- {causes[cause][0].path}: {cause}; {_ADVICE[rule]}")
        else:
            lines.append(f"- {cause[:_LINE_WIDTH]}: {', '.join(listed)}")
    if rest := sum(map(len, places.values())) - sum(map(len, shown.values())):
        lines.append(f"- and {count(rest, 'more place')}, which `{command}` lists")
    if offers_fix:
        lines.append(f"`{command} --fix` mends the stale references.")
    if report.review:
        passages = ", ".join(f"{each.path}:{each.line}-{each.end_line}" for each in report.review)
        lines.append(f"{'Also check' if report.findings else 'Check'} that these still hold: {passages}")
    return "\n".join(map(inert, [*lines, _CLOSING]))


def _places(findings: list[Finding], translated: set[str]) -> list[str]:
    places = (f"{each.path}:{each.line}" + " (and its translations)" * (each.path in translated) for each in findings)
    return list(dict.fromkeys(places))


def _share_out(places: dict[str, list[str]]) -> dict[str, list[str]]:
    """Give each cause a place in turn, so that one cause cannot crowd out the rest."""
    turns = sorted((rank, order, cause) for order, cause in enumerate(places) for rank in range(len(places[cause])))
    shown: dict[str, list[str]] = {}
    for rank, _, cause in turns[:_PLACES]:
        shown.setdefault(cause, []).append(places[cause][rank])
    return shown
