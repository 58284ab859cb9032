"""Questions on what the code defines: where, and with which default."""

import re
from collections.abc import Iterator

from docs_bench.generate.lead import Lead, askable_value
from docs_bench.generate.survey import Name, Survey
from docs_check.paths import stem_of
from docs_check.words import fold, parts_of

_SETTING_PARTS = frozenset("default max min limit timeout interval size port retries delay ttl threshold".split())
_SETTINGS_TYPE = re.compile(r"(?i)(config|settings|options)$")
# What a public definition's line has, where a language says so.
_PUBLIC_MARKS = {
    (".rs",): r"\bpub (?!mod )",
    (".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", ".cjs"): r"\bexports?\b",
    (".java", ".cs", ".swift"): r"\b(public|open)\b",
}


def places(survey: Survey) -> Iterator[Lead]:
    members = {name.word for name in survey.names("member", "parameter")}
    for name in survey.names("symbol"):
        word = name.word
        is_telling = len(parts_of(word)) > 1 and word not in members and fold(word) != fold(stem_of(name.path))
        is_asked_for = name.occurrence.role != "constant" and survey.reach[word] > 1 and _is_public(name)
        if is_telling and is_asked_for and survey.is_defined_once(word) and not name.occurrence.owner:
            question = f"Which file defines `{word}`? Give its path in the repository."
            yield Lead("place", word, question, name.path, f"`{word}` is defined", name.path, survey.reach[word])


def defaults(survey: Survey) -> Iterator[Lead]:
    public = {name.word for name in survey.names("symbol") if survey.is_defined_once(name.word) and _is_public(name)}
    for name in survey.names("symbol", "member", "parameter"):
        word, role, owner = name.word, name.occurrence.role, name.occurrence.owner
        value = askable_value(name, name.occurrence.value, name.line)
        if value is None or word.startswith("_") or not survey.is_defined_once(word, owner):
            continue
        is_setting = not _SETTING_PARTS.isdisjoint(parts_of(word)) or bool(_SETTINGS_TYPE.search(owner))
        if role == "constant" and is_setting and _is_public(name) and not _is_reassigned(name):
            thing, question = f"`{word}`", f"What is the value of `{word}`?"
        elif owner in public and (role == "parameter" or (is_setting and not _is_reassigned(name))):
            setting = f"default of the `{word}` {role} of `{owner}`"
            thing, question = f"The {setting}", f"What is the {setting}?"
        else:
            continue
        appeal = survey.reach[word] * (3 if is_setting else 1)
        yield Lead("default", f"{owner} {word}", question, value, f"{thing} is `{value}`, set", name.path, appeal)


def _is_reassigned(name: Name) -> bool:
    assignment = re.compile(rf"\b{name.word}\s*[-+*|]?=(?!=)")
    return any(assignment.search(line) for line in name.lines[name.occurrence.line :])


def _is_public(name: Name) -> bool:
    if name.path.endswith(".go"):
        return name.word[0].isupper()
    mark = next((mark for suffixes, mark in _PUBLIC_MARKS.items() if name.path.endswith(suffixes)), None)
    if mark:
        return re.search(mark, name.line) is not None
    return not name.word.startswith("_") and not re.search(r"\b(private|internal|static)\b", name.line)
