"""Findings for people, in the manner of a compiler."""

import re
from collections.abc import Iterator

from docs_check.findings import Cause, Finding, Report
from docs_check.rules.names import SIZE_RULES

_EXCERPT_WIDTH = 140


def inert(text: str) -> str:
    """Text from a repository, with nothing left in it that could steer a terminal, start a line or hide words."""
    unsafe = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def inert_lines(text: str) -> str:
    return "\n".join(map(inert, re.split(r"\r?\n", text)))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def explanation(finding: Finding) -> str:
    """The message, and the cause unless that is the doc itself or the message has named it."""
    place = _place(finding.cause)
    is_told = place == finding.path or f" {place} " in finding.message
    return finding.message if is_told else f"{finding.message} ({place})"


def _place(cause: Cause) -> str:
    place = f"{cause.path}:{cause.line}" if cause.line else cause.path
    return f"{place}, {cause.commit[:8]}" if cause.commit else place


def as_text(report: Report, command: str = "docs-check") -> str:
    """`command` is the one that finds the same."""
    lines = [f"{_position(each)}  mended  `{each.reference}` to `{each.replacement}`" for each in report.mended]
    lines += [line for finding in report.findings for line in _lines_of(finding)]
    lines += [f"{each.path}:{each.line}-{each.end_line}  also check: {each.because}" for each in report.review]
    lines += [f"{skipped.path}  skipped: {skipped.why}" for skipped in report.skipped]
    return "\n".join(map(inert, [*lines, summary_of(report, command)]))


def as_warnings(report: Report) -> str:
    """What a hook says of the files that it could not read."""
    return "\n".join(inert(f"docs-check: {each.path} was not checked: {each.why}") for each in report.skipped)


def _position(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}:{finding.column}"


def _lines_of(finding: Finding) -> Iterator[str]:
    yield f"{_position(finding)}  {finding.rule}  {explanation(finding)}"
    if finding.excerpt:
        start = max(0, min(finding.column - _EXCERPT_WIDTH // 3, len(finding.excerpt) - _EXCERPT_WIDTH))
        end = start + _EXCERPT_WIDTH
        shown = "…" * (start > 0) + finding.excerpt[start:end] + "…" * (end < len(finding.excerpt))
        yield f"{finding.line:5} | {shown}"


def summary_of(report: Report, command: str) -> str:
    stale = [finding for finding in report.findings if finding.rule not in SIZE_RULES]
    sentences = [f"Mended {count(len(report.mended), 'stale reference')}."] if report.mended else []
    if report.mended and "--staged" in command.split():
        sentences.append("The edits are not staged yet.")
    if stale:
        hit = len({finding.path for finding in stale})
        where = f"{'left in' if report.mended else 'in'} {hit} of {count(report.doc_count, 'doc')}"
        sentences.append(f"{count(len(stale), 'stale reference')} {where}.")
    if sizes := len(report.findings) - len(stale):
        sentences.append(f"{count(sizes, 'doc')} missing or too long.")
    if not report.findings:
        sentences.append("None left." if report.mended else "No stale references.")
    if report.skipped:
        sentences.append(f"{count(len(report.skipped), 'file')} could not be checked.")
    if fixable := sum(finding.is_fixable for finding in stale):
        share = f"{fixable} of them" if fixable < len(stale) else "it" if fixable == 1 else "them"
        sentences.append(f"`{command} --fix` mends {share}.")
    return " ".join(sentences)
