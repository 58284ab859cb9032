"""Findings as SARIF 2.1.0, for code scanning services."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import version
from urllib.parse import quote

from docs_check.findings import Cause, Finding, Report, Review
from docs_check.output.text import explanation, inert
from docs_check.rules.names import RULE_NAMES, load_rule

_Json = dict[str, object]
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_REVIEW_HELP = "A passage describes code that changed.\n\nNothing proves it false. Check that it still holds."


def as_sarif(report: Report) -> str:
    rules = [
        *(_rule(name, load_rule(name).__doc__, "error") for name in RULE_NAMES),
        _rule("review", _REVIEW_HELP, "note"),
    ]
    results = [*map(_result, report.findings), *map(_note, report.review)]
    # With the words of its line, a mention keeps its fingerprint when an equal one above it is mended.
    keys = [f"{each.identity} {each.excerpt}" for each in report.findings] + [each.identity for each in report.review]
    for result, fingerprint in zip(results, _fingerprints(keys), strict=True):
        result["partialFingerprints"] = {"mention/v1": fingerprint}
    notifications = [
        {"level": "warning", "message": _message(f"Skipped: {each.why}"), "locations": [_location(each.path)]}
        for each in report.skipped
    ]
    run = {
        "tool": {"driver": {"name": "docs-check", "version": version("docs-check"), "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(name: str, manual: str, level: str) -> _Json:
    summary, details, *_ = (" ".join(paragraph.split()) for paragraph in manual.split("\n\n"))
    return {
        "id": name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": f"{summary} {details}"},
        "help": {"text": manual.strip(), "markdown": manual.strip()},
        "defaultConfiguration": {"level": level},
    }


def _fingerprints(keys: list[str]) -> Iterator[str]:
    """Equal keys are told apart by their order."""
    seen: Counter[str] = Counter()
    for key in keys:
        digest = sha256(inert(" ".join(key.split())).encode()).hexdigest()[:32]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def _result(finding: Finding) -> _Json:
    region = {"startLine": finding.line}
    if finding.end_column:
        region |= {"startColumn": finding.column, "endColumn": finding.end_column}
    result: _Json = {
        "ruleId": finding.rule,
        "level": "error",
        "message": _message(explanation(finding)),
        "locations": [_location(finding.path, region)],
    }
    if finding.cause != Cause(finding.path):
        result["relatedLocations"] = [_cause(finding.cause)]
    if finding.is_fixable:
        edit = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
        change = {"artifactLocation": _artifact(finding.path), "replacements": [edit]}
        result["fixes"] = [{"description": _message(f"Write `{finding.replacement}`"), "artifactChanges": [change]}]
    return result


def _note(passage: Review) -> _Json:
    return {
        "ruleId": "review",
        "level": "note",
        "message": _message(f"Also check: {passage.because}"),
        "locations": [_location(passage.path, {"startLine": passage.line, "endLine": passage.end_line})],
    }


def _cause(cause: Cause) -> _Json:
    location = _location(cause.path, {"startLine": cause.line} if cause.line else None)
    return location | {"message": _message(f"The cause, in commit {cause.commit}" if cause.commit else "The cause")}


def _location(path: str, region: dict[str, int] | None = None) -> _Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path)} | ({"region": region} if region else {})}


def _artifact(path: str) -> _Json:
    return {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> _Json:
    """In SARIF, square brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"([\\\[\]])", r"\\\1", inert(text)).replace("{", "{{").replace("}", "}}")}
