"""Reasons to think that a doc is right after all, which only the time since a commit can give."""

import re
from collections.abc import Iterable

from docs_check.audit.code import without_comments
from docs_check.audit.replay import Today
from docs_check.audit.tokens import tokens_in
from docs_check.findings import Finding
from docs_check.mentions.voice import is_for_contributors
from docs_check.paths import has_doc_format, is_fixture, is_in_doc_folder, is_test, name_of
from docs_check.words import is_code_shaped

_DEPENDENCY = (
    r"""(?m)^\s*["']?([@A-Za-z][\w./@-]*)(?:\[[\w,]*\])?["']?\s*"""
    r"""(?:[:=]\s*(?:\{ ?version = )?["'][~^>=]*|[>~=]=\s*| v)\d"""
)


def beyond_doubt(today: Today, findings: Iterable[Finding]) -> list[Finding]:
    doubts = {"stale-path": _is_a_record, "stale-name": _is_a_living_word, "broken-link": _is_built_now}
    found = [each for each in findings if not (each.rule in doubts and doubts[each.rule](today, each))]
    # A flag is ours alone, and a name that has a successor went nowhere else.
    names = [each for each in found if each.rule == "stale-name" and each.cause.commit and each.reference[0] != "-"]
    names = [each for each in names if not each.replacement]
    tested = _still_tested(today, {each.reference for each in names if _is_distinct(each.reference)})
    doubted = {each for each in names if each.reference in tested or _went_to_a_dependency(today, each)}
    return [each for each in found if each not in doubted]


def _is_a_record(today: Today, finding: Finding) -> bool:
    """The path is linked at a fixed commit, or is a line of some program's output in a guide."""
    if re.search(rf"/(blob|tree)/([0-9a-f]{{7,}}|v?\d[^/]*)/{re.escape(finding.reference)}", finding.excerpt):
        return True
    mention = today.testimony.mention_of(finding)
    is_listed = mention.in_example and not re.search(r"\w", mention.lead + mention.tail)
    return is_listed and not mention.text.startswith("./") and not is_for_contributors(mention)


def _is_built_now(today: Today, finding: Finding) -> bool:
    """The link's page was removed, and a script among the docs names it."""
    page = finding.cause.path
    if page not in today.history.removals or not has_doc_format(page):
        return False
    scripts = (path for path in today.code.holding([name_of(page)]) if path.endswith((".py", ".js", ".ts", ".sh")))
    return any(is_in_doc_folder(path) and name_of(page) in today.code.text(path) for path in scripts)


def _is_a_living_word(today: Today, finding: Finding) -> bool:
    """An everyday word, named on its own, that the code still has in another case."""
    word, mention = finding.reference, today.testimony.mention_of(finding)
    is_everyday = word.isalpha() and not is_code_shaped(word) and mention.in_span and not mention.lead + mention.tail
    return is_everyday and not today.code.words.isdisjoint({word.lower(), word.title(), word.upper()} - {word})


def _is_distinct(name: str) -> bool:
    return is_code_shaped(name) or (len(name) > 3 and not name[1:].islower())


def _still_tested(today: Today, names: set[str]) -> set[str]:
    """Tests have run since the commit, so a name that they use still works, if only through a dependency."""
    hits = today.history.today.search(sorted(map(re.escape, names)), []) if names else []
    tests = (path for path in hits if is_test(path) and not (is_fixture(path) or has_doc_format(path)))
    return names & {token for path in tests for token in tokens_in(without_comments(today.code.text(path)))}


def _went_to_a_dependency(today: Today, finding: Finding) -> bool:
    """The commit added or raised a dependency that the file then used, which may have the name now."""
    history = today.history
    steps = history.commits[finding.cause.commit or ""]
    manifests = [step for step in steps if step.old and today.project.is_manifest(step.path)]
    lines = {line for step in manifests for line in history.text_after(step).split("\n")}
    lines -= {line for step in manifests for line in history.text_before(step).split("\n")}
    names = {name for name in re.findall(_DEPENDENCY, "\n".join(lines)) if not today.project.is_own_name(name)}
    text = "".join(history.text_after(step) for step in steps if names and step.path == finding.cause.path)
    imports = "\n".join(re.findall(r"(?m)^.*\b(?:import|from|require|use|crate)\b.*", text)).replace("_", "-")
    return any(name.replace("_", "-") in imports for name in names - {"version"})
