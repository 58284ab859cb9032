"""Findings for programs."""

import json

from docs_check.findings import Finding, Report
from docs_check.output.nudge import nudge_for


def as_json(report: Report) -> str:
    findings = report.findings
    fields = {
        "nudge": report.has_news,
        "dirs": [finding.reference for finding in findings if finding.rule == "missing-readme"],
        "reason": nudge_for(report) if report.has_news else "",
        "findings": [_fields(finding) for finding in findings],
        "review": [dict(zip(passage._fields[:4], passage, strict=False)) for passage in report.review],
        "skipped": [skipped._asdict() for skipped in report.skipped],
    }
    return json.dumps(fields, indent=2)


def _fields(finding: Finding) -> dict[str, object]:
    fields = finding._asdict() | {"cause": finding.cause._asdict()}
    del fields["excerpt"]
    return fields
