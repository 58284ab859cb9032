"""Write the certain replacements into the docs, and change no other byte."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from difflib import unified_diff
from typing import NamedTuple, TypeVar

from docs_check.errors import DocsCheckError
from docs_check.findings import Finding, Report
from docs_check.output.text import inert_lines

_BOM = "\ufeff"
_Key = TypeVar("_Key")


class Fix(NamedTuple):
    """One doc, as it is on disk and as it should be."""

    path: str
    old: str
    new: str
    findings: list[Finding]


def apply_fixes(root: str, report: Report) -> Report:
    """Return what was mended and what is left.

    A second check could not tell what is left: it trusts a line that the change itself rewrote.
    """
    fixes = _fixes(root, report)
    for fix in fixes:
        _write(root, fix)
    on_line = _grouped((each for fix in fixes for each in fix.findings), lambda each: (each.path, each.line))
    mended = tuple(each for fix in fixes for each in fix.findings)
    done = set(mended)
    left = (_after(on_line.get((each.path, each.line), []), each) for each in report.findings if each not in done)
    return report._replace(findings=list(filter(None, left)), mended=mended)


def as_diff(root: str, report: Report, *, for_terminal: bool = False) -> bytes:
    diff = "".join(line for fix in _fixes(root, report) for line in _diff(fix))
    return (inert_lines(diff) if for_terminal else diff).encode(errors="surrogateescape")


def _grouped(findings: Iterable[Finding], key: Callable[[Finding], _Key]) -> dict[_Key, list[Finding]]:
    groups: dict[_Key, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(key(finding), []).append(finding)
    return groups


def _fixes(root: str, report: Report) -> list[Fix]:
    by_doc = _grouped((each for each in report.findings if each.is_fixable), lambda each: each.path)
    fixes = (_fix(path, text, findings) for path, findings in by_doc.items() if (text := _read(root, path)))
    return [fix for fix in fixes if fix.findings]


def _fix(path: str, text: str, findings: list[Finding]) -> Fix:
    """A line is edited only if it stands on disk as it was checked."""
    bom = _BOM * text.startswith(_BOM)
    pieces = re.split(r"(\r\n|\r|\n)", text.removeprefix(bom))  # lines, with their ends between them
    mended = []
    for line, on_line in _grouped(findings, lambda each: each.line).items():
        index = 2 * (line - 1)
        if pieces[index : index + 1] == [on_line[0].excerpt]:
            edits = apart(on_line)
            pieces[index] = _edited(pieces[index], edits)
            mended += edits
    return Fix(path, text, bom + "".join(pieces), mended)


def _end(finding: Finding) -> int:
    return finding.column + len(finding.reference)


def apart(findings: list[Finding]) -> list[Finding]:
    """From left to right. Of two that overlap, the first counts."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda each: each.column):
        if not kept or _end(kept[-1]) <= finding.column:
            kept.append(finding)
    return kept


def _edited(line: str, edits: list[Finding]) -> str:
    for edit in reversed(edits):
        line = f"{line[: edit.column - 1]}{edit.replacement}{line[_end(edit) - 1 :]}"
    return line


def _after(edits: list[Finding], finding: Finding) -> Finding | None:
    """The finding once these edits are made on its line; None if they replace its text."""
    if any(edit.column <= finding.column and _end(finding) <= _end(edit) for edit in edits):
        return None
    shift = sum(len(edit.replacement or "") - len(edit.reference) for edit in edits if _end(edit) <= finding.column)
    return finding._replace(column=finding.column + shift, excerpt=_edited(finding.excerpt, edits), is_fixable=False)


def _diff(fix: Fix) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (fix.old, fix.new))
    for line in unified_diff(old, new, _quoted(f"a/{fix.path}"), _quoted(f"b/{fix.path}")):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _quoted(path: str) -> str:
    """As git writes an unusual path."""
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % byte[0][0], os.fsencode(path)).decode()
    return path if escaped == path and " " not in path else f'"{escaped}"'


def _read(root: str, path: str) -> str | None:
    """None for a doc that is gone from the work tree, or that a symlink leads to."""
    file = os.path.normpath(os.path.join(os.path.realpath(root), path))
    if os.path.realpath(file) != file or not os.path.isfile(file):
        return None
    with open(file, encoding="utf-8", errors="surrogateescape", newline="") as stream:
        return stream.read()


def _write(root: str, fix: Fix) -> None:
    file = os.path.join(root, fix.path)
    try:
        with tempfile.TemporaryDirectory(prefix=".docs-check-", dir=os.path.dirname(file)) as folder:
            draft = os.path.join(folder, "draft")
            with open(draft, "w", encoding="utf-8", errors="surrogateescape", newline="") as stream:
                stream.write(fix.new)
            shutil.copymode(file, draft)
            os.replace(draft, file)
    except OSError as error:
        raise DocsCheckError(f"Could not write {fix.path}: {error.strerror}.") from error
