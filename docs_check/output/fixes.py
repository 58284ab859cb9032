"""Write the certain replacements into the docs, and change no other byte."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from difflib import unified_diff
from typing import NamedTuple

from docs_check.errors import DocsCheckError
from docs_check.findings import Finding, Report

_BOM = "\ufeff"


class Fix(NamedTuple):
    """One doc, as it is on disk and as it should be."""

    path: str
    old: str
    new: str
    findings: list[Finding]


def fixes_for(root: str, report: Report) -> list[Fix]:
    by_doc: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if finding.replacement:
            by_doc.setdefault(finding.path, []).append(finding)
    fixes = (_fix(path, text, findings) for path, findings in by_doc.items() if (text := _read(root, path)))
    return [fix for fix in fixes if fix.findings]


def apply_fixes(root: str, report: Report) -> Report:
    """Return what is left."""
    fixes = fixes_for(root, report)
    for fix in fixes:
        _write(root, fix)
    mended = {finding for fix in fixes for finding in fix.findings}
    return report._replace(findings=[each for each in report.findings if each not in mended])


def as_diff(root: str, report: Report) -> bytes:
    return "".join(line for fix in fixes_for(root, report) for line in _diff(fix)).encode(errors="surrogateescape")


def _fix(path: str, text: str, findings: list[Finding]) -> Fix:
    bom = _BOM * text.startswith(_BOM)
    pieces = re.split(r"(\r\n|\r|\n)", text.removeprefix(bom))
    lines, mended = pieces[::2], []
    for each in sorted(findings, key=lambda each: -each.column):
        index, start = 2 * each.line - 2, each.column - 1
        if lines[each.line - 1 : each.line] == [each.excerpt] and pieces[index].startswith(each.reference, start):
            pieces[index] = f"{pieces[index][:start]}{each.replacement}{pieces[index][start + len(each.reference) :]}"
            mended.append(each)
    return Fix(path, text, bom + "".join(pieces), mended)


def _diff(fix: Fix) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (fix.old, fix.new))
    for line in unified_diff(old, new, f"a/{fix.path}", f"b/{fix.path}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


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
