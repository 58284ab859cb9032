"""Findings for programs."""

import json

from docs_check.findings import Finding, Report
from docs_check.output.nudge import is_mended_by_fix, nudge_for


def as_json(report: Report, command: str = "docs-check") -> str:
    findings = report.findings
    fields = {
        "nudge": report.has_news,
        "dirs": [finding.reference for finding in findings if finding.rule == "missing-readme"],
        "reason": nudge_for(report, command, offers_fix=is_mended_by_fix(report)) if report.has_news else "",
        "findings": [_fields(finding) for finding in findings],
        "review": [dict(zip(passage._fields[:4], passage, strict=False)) for passage in report.review],
        "skipped": [skipped._asdict() for skipped in report.skipped],
    }
    if report.mended:
        fields["mended"] = [_fields(finding) for finding in report.mended]
    return json.dumps(fields, indent=2)


def _fields(finding: Finding) -> dict[str, object]:
    fields = finding._asdict() | {"cause": finding.cause._asdict()}
    del fields["excerpt"], fields["is_fixable"]
    return fields
