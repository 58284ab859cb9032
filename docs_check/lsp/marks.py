"""Findings in the protocol's terms, at the place where the editor's buffer has them now."""

import os
import re
from difflib import SequenceMatcher
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from docs_check.findings import Finding
from docs_check.lsp.worker import CheckedDoc
from docs_check.output.fixes import apart
from docs_check.output.text import explanation, inert
from docs_check.rules.names import SIZE_RULES


def still_in(buffer: str, doc: CheckedDoc) -> list[Finding]:
    """Findings follow their lines through unsaved edits. One whose line was edited is dropped."""
    old, new = (re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")) for text in (doc.text, buffer))
    blocks = [(0, 0, len(old))] if old == new else SequenceMatcher(None, old, new).get_matching_blocks()
    moved = {start + step + 1: to + step + 1 for start, to, size in blocks for step in range(size)}
    kept = (each._replace(line=moved[each.line]) for each in doc.findings if each.line in moved)
    return [each for each in kept if each.excerpt in ("", new[each.line - 1])]


def diagnostic(finding: Finding, root: str, codec: PositionCodec) -> types.Diagnostic:
    is_about_size = finding.rule in SIZE_RULES
    return types.Diagnostic(
        _range(finding, codec),
        inert(explanation(finding)),
        severity=types.DiagnosticSeverity.Information if is_about_size else types.DiagnosticSeverity.Warning,
        code=finding.rule,
        source="docs-check",
        related_information=None if is_about_size else _cause(finding, root),
    )


def quick_fix(on_line: list[Finding], uri: str, root: str, codec: PositionCodec) -> types.CodeAction:
    """Mends a whole line at once, because the next check trusts a line that was rewritten."""
    fixes = apart(on_line)
    edits = [types.TextEdit(_range(each, codec), each.replacement or "") for each in fixes]
    return types.CodeAction(
        inert("Replace " + ", ".join(f"`{each.reference}` with `{each.replacement}`" for each in fixes)),
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[diagnostic(each, root, codec) for each in fixes],
        is_preferred=True,
        edit=types.WorkspaceEdit(changes={uri: edits}),
    )


def _cause(finding: Finding, root: str) -> list[types.DiagnosticRelatedInformation] | None:
    file = os.path.join(root, finding.cause.path)
    if not os.path.isfile(file):
        return None
    start = types.Position((finding.cause.line or 1) - 1, 0)
    place = types.Location(Path(file).as_uri(), types.Range(start, start))
    return [types.DiagnosticRelatedInformation(place, "The change that made this stale")]


def _range(finding: Finding, codec: PositionCodec) -> types.Range:
    def position(offset: int) -> types.Position:
        return types.Position(finding.line - 1, codec.client_num_units(finding.excerpt[:offset]))

    return types.Range(position(finding.column - 1), position(finding.column - 1 + len(finding.reference)))
