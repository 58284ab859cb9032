"""What an agent is told at the end of its turn: short, exact, and about the docs alone."""

from collections.abc import Sequence

from docs_check.findings import Finding
from docs_check.harnesses import NUDGE_OPENING
from docs_check.output.text import count, explanation, inert
from docs_check.paths import original_of
from docs_check.rules.names import SIZE_RULES

_CLOSING = "Update these docs and change nothing else. If one is right as it is, leave it and say so."
_PLACES = 10
_LINE_WIDTH = 300
_ADVICE = {"missing-readme": "write a short one", "bloated-doc": "condense it"}


def nudge_for(findings: Sequence[Finding], command: str = "docs-check") -> str:
    """`command` is the one that finds the same."""
    causes: dict[str, list[Finding]] = {}
    for finding in findings:
        causes.setdefault(explanation(finding), []).append(finding)
    places = {cause: _places(group) for cause, group in causes.items()}
    shown = _share_out(places)
    lines = [NUDGE_OPENING]
    for cause, listed in shown.items():
        rule = causes[cause][0].rule
        if rule in SIZE_RULES:
            lines.append(f"- {causes[cause][0].path}: {cause}; {_ADVICE[rule]}")
        else:
            lines.append(f"- {cause[:_LINE_WIDTH]}: {', '.join(listed)}")
    if rest := sum(map(len, places.values())) - sum(map(len, shown.values())):
        lines.append(f"- and {count(rest, 'more place')}, which `{command}` lists")
    return "\n".join(map(inert, [*lines, _CLOSING]))


def _places(findings: list[Finding]) -> list[str]:
    """A doc and its translations count as one place."""
    versions: dict[str, dict[str, dict[int, None]]] = {}
    for finding in findings:
        versions.setdefault(original_of(finding.path), {}).setdefault(finding.path, {})[finding.line] = None
    places = []
    for docs in versions.values():
        path, lines = next(iter(docs.items()))
        note = f" (and {count(len(docs) - 1, 'translation')})" if len(docs) > 1 else ""
        places += [f"{path}:{line}{note}" for line in lines]
    return places


def _share_out(places: dict[str, list[str]]) -> dict[str, list[str]]:
    """Give each cause a place in turn, so that one cause cannot crowd out the rest."""
    turns = sorted((rank, order, cause) for order, cause in enumerate(places) for rank in range(len(places[cause])))
    shown: dict[str, list[str]] = {}
    for rank, _, cause in turns[:_PLACES]:
        shown.setdefault(cause, []).append(places[cause][rank])
    return shown
