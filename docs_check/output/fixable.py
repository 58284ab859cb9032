"""Which findings `--fix` may mend: those whose replacement can be written without harm to the doc."""

import re
from bisect import bisect_left
from functools import lru_cache

from docs_check.findings import Finding
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.output.generated import is_generated_at, marked_as_generated
from docs_check.subject import Subject


def with_remedies(subject: Subject, findings: list[Finding]) -> list[Finding]:
    """Mark what `--fix` mends, and say of a generated doc that it has to be generated again."""
    marked = marked_as_generated(subject.change, {each.path for each in findings if each.excerpt})

    def with_remedy(finding: Finding) -> Finding:
        doc = subject.docs.get(finding.path) if finding.excerpt else None
        if doc is None:
            return finding
        if doc.path in marked or is_generated_at(doc, finding.line):
            return finding._replace(message=f"{finding.message}; regenerate this doc")
        return finding._replace(is_fixable=_fits(doc, finding) and not _breaks_links(subject.docs, doc, finding))

    return list(map(with_remedy, findings))


def _fits(doc: Doc, finding: Finding) -> bool:
    new, line = finding.replacement, finding.excerpt
    # These would end a JSON string, a code span or a table's cell.
    if not new or re.search(r'["\\`|\x00-\x1f]', new) or (doc.is_suite and line[: finding.column - 1].endswith("\\")):
        return False
    if finding.rule == "stale-name" and _are_listed_together(finding.reference, new, line):
        return False
    growth = len(new) - len(finding.reference)
    if not doc.is_rst or not growth:
        return True
    below = "".join(doc.lines[finding.line : finding.line + 1]).rstrip()
    if re.fullmatch(r"([^\w\s])\1+", below):
        return len(line.rstrip()) + growth * line.count(finding.reference) <= len(below)
    return not _is_in_rst_table(doc, finding.line)


@lru_cache(maxsize=16)
def _are_listed_together(old: str, new: str, line: str) -> bool:
    """The line would say "`new` or `new`"."""
    pairs = (map(re.escape, pair) for pair in ((old, new), (new, old)))
    return new in line and any(re.search(rf"(?<![\w-]){a}\W*(,|/| or | and )\W*{b}(?![\w-])", line) for a, b in pairs)


def _is_in_rst_table(doc: Doc, line: int) -> bool:
    """There, columns are told by position."""
    if re.fullmatch(r"\s*[|+].*[|+]\s*", doc.lines[line - 1]):
        return True
    after_borders = re.findall(r"(?m)^ *=+(?: +=+)+ *\n(?=(.*))", doc.text[: doc.line_start(line + 1)])
    return bool(after_borders and after_borders[-1].strip())  # a blank line follows only the last border


def _breaks_links(docs: Docs, doc: Doc, finding: Finding) -> bool:
    """The edit would change the anchor of a heading that a doc links to."""
    start = doc.line_start(finding.line) + finding.column - 1
    heading = next(iter(doc.headings_above(start)), None)
    if doc.is_suite or heading is None or heading.id or start >= heading.end:
        return False
    index = bisect_left(doc.markup.headings, heading)
    holders = docs.holding({doc.anchors.github[index], finding.reference})
    for other in filter(None, map(docs.get, {doc.path}.union(*holders.values()))):
        if index in _linked_headings(doc, other):
            return True
        if doc.is_rst and re.search(
            rf"{re.escape(heading.text)}(>?`)?_\b|:ref:`[^`]*{re.escape(heading.text)}>?`", other.text
        ):
            return True
    return False


@lru_cache(maxsize=64)
def _linked_headings(doc: Doc, linker: Doc) -> set[int | None]:
    return {doc.anchors.heading_of(link.target.partition("#")[2], site=True) for link in linker.markup.links}
