"""Run the rules on a change, and keep the findings that the user wants to hear of."""

from collections.abc import Iterable

from docs_check.change.change import Change, extended, uncommitted
from docs_check.change.git import Git, Status
from docs_check.config import Config
from docs_check.findings import Finding, Report, Skipped
from docs_check.mentions.doc import Doc
from docs_check.mentions.instructions import silenced_lines
from docs_check.mentions.translations import originals_among
from docs_check.rules.names import RULE_NAMES, SIZE_RULES, load_rule
from docs_check.subject import Subject


def check(change: Change, config: Config, *, translations: bool = True) -> Report:
    """Without `translations`, a doc is passed over where its original is checked for the same word."""
    subject = Subject(change, config)
    subject.docs.sets_translations_aside = not translations
    rules = [load_rule(name) for name in RULE_NAMES if name not in config.disable]
    report = report_of(subject, (finding for rule in rules for finding in rule.check(subject)))
    has_stale = any(finding.rule not in SIZE_RULES for finding in report.findings)
    if config.review == "always" or (config.review == "with-findings" and has_stale):
        from docs_check.review.ranking import goes_beyond, review

        if config.review == "always" or goes_beyond(subject, report.findings):
            return report._replace(review=tuple(review(subject, report.findings)))
    return report


def check_uncommitted(git: Git, status: Status, config: Config, *, staged: bool = False) -> Report:
    """During a merge, report only what no parent had."""
    change = uncommitted(git, status, staged=staged)
    changes = [change, *(extended(change, status.head, parent) for parent in git.merge_heads())]
    reports = [check(each, config) for each in changes]
    if len(reports) == 1:
        return reports[0]
    findings = _one_each(finding for report in reports for finding in report.findings)
    for each, report in zip(changes, reports, strict=True):
        # Found against this parent, it is new. Otherwise it is new only if the parent lacks the line.
        found, docs = set(map(_place, report.findings)), Subject(each, config).docs_before
        findings = [
            finding
            for finding in findings
            if _place(finding) in found or (finding.excerpt and not _has_line(docs.get(finding.path), finding))
        ]
    return max(reports, key=lambda report: report.doc_count)._replace(findings=findings)


def _has_line(doc: Doc | None, finding: Finding) -> bool:
    return doc is not None and finding.excerpt in doc.lines


def report_of(subject: Subject, findings: Iterable[Finding]) -> Report:
    found = _one_each(findings)
    # A phrase is the vaguest sign, so it gives way to any other finding on its line.
    exact = {(each.path, each.line) for each in found if each.rule != "stale-phrase"}
    found = [each for each in found if each.rule != "stale-phrase" or (each.path, each.line) not in exact]
    paths = {finding.path for finding in found if finding.path in subject.docs.paths}
    silenced = {path: silenced_lines(doc) for path in paths if (doc := subject.docs.get(path))}
    wanted = [each for each in found if not any(each.line in lines for lines in silenced.get(each.path, ()))]
    if wanted:
        from docs_check.output.fixable import with_remedies

        wanted = with_remedies(subject, wanted)
    unreadable = subject.code_before.unreadable | subject.code.unreadable | subject.docs.unreadable
    skipped = [Skipped(path, why) for path, why in sorted(unreadable.items())]
    return Report(wanted, skipped, len(subject.docs.paths) if wanted else 0, frozenset(subject.docs.translated))


def _place(finding: Finding) -> tuple[str, int, int]:
    return finding.path, finding.line, finding.column


def _one_each(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each place, in reading order. One that knows the new text wins."""
    best: dict[tuple[str, int, int], Finding] = {}
    for finding in findings:
        known = best.setdefault(_place(finding), finding)
        if finding.replacement and not known.replacement:
            best[_place(finding)] = finding
    translations = originals_among({finding.path for finding in best.values()})
    return sorted(best.values(), key=lambda finding: (finding.path in translations, _place(finding)))
