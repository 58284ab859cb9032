"""The literals that a change replaced, with the names that they belong to. It goes by lines, in any language."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docs_check.facts.code import Edit
from docs_check.facts.ownership import is_tool_config
from docs_check.words import parts_of

_LITERAL = re.compile(
    r"""(["'`])(?P<string>[^\s"'`]{1,120})\1(?!\s*(?::\s|=>))"""
    r"|(?<![\w.])(?P<number>\d[\d_]*(?:\.\d+)*)(?![\w.]*[a-zA-Z]{4})|\b(?P<boolean>[Tt]rue|[Ff]alse)\b"
)
_REQUIREMENT = re.compile(
    r"""(?P<name>[@A-Za-z][\w./@-]*)(?:\[[\w,-]*\])?["']?[\s=:>(]*(?:VERSION |\{ ?version = |\w+\.VERSION_)?"""
    r"""["']?(?:>=|\^|~[=>]?|>|==)?\s*v?(?<![\w.-])(?P<version>\d+(?:\.\d+)*)"""
)
_TOOLCHAINS = {
    "python": "Python",
    "node": "Node",
    "go": "Go",
    "rust": "Rust",
    "msrv": "Rust",
    "ruby": "Ruby",
    "php": "PHP",
    "swift": "Swift",
    "cmake": "CMake",
    "java": "Java",
    "compatibility": "Java",
    "compiler": "Java",
    "jvm": "Java",
}
_NAMELESS = frozenset(
    "default defaults value val initial fallback return or else unwrap some from new get t duration secs millis"
    " seconds second time timedelta int float str string bool field option const let var self this".split()
)
_COMMENT = ("#", "//", "/*", "*", "@", "[", "///")
_REACH = 12  # lines from a bare `default: 3` to the name that it belongs to


class Revalued(NamedTuple):
    kind: Literal["number", "boolean", "string", "version"]
    names: tuple[str, ...]  # what the code calls it, the nearest name first
    old: str
    new: str
    edit: Edit
    line: int  # after the change
    is_default: bool  # the code declares it as a constant or a default, and does not merely use it


class _Slot(NamedTuple):
    """A literal, and the word that it follows."""

    word: str
    kind: Literal["number", "boolean", "string", "version"]
    value: str
    line: int
    lead: str


def revalued(edit: Edit, is_manifest: bool) -> Iterator[Revalued]:
    if not is_manifest and is_tool_config(edit.path):
        return
    slots_of = _requirements if is_manifest else _literals
    old_slots = {slot[:3] for number, line in edit.removed_lines.items() for slot in slots_of(line, number)}
    new_slots = {slot[:3] for number, line in edit.added_lines.items() for slot in slots_of(line, number)}
    if not any(_is_same_place(old, new) for old in list(old_slots - new_slots)[:200] for new in list(new_slots)[:200]):
        return
    for old_range, new_range in edit.hunks:
        olds = [slot for index in old_range for slot in slots_of(edit.old_lines[index], index + 1)]
        news = [slot for index in new_range for slot in slots_of(edit.new_lines[index], index + 1)]
        for old, new in _pairs(olds, news):
            if not is_manifest and not _is_setting(edit, old):
                continue
            names = (old.word,) if is_manifest else _names(edit, old)
            if (names and "version" not in parts_of(names[0])[-1:]) or is_manifest:
                yield Revalued(
                    old.kind, names, old.value, new.value, edit, new.line, not is_manifest and _is_default(edit, old)
                )


def _is_setting(edit: Edit, slot: _Slot) -> bool:
    """A comment or a help text gives a value only where it says "default"."""
    roles = {each.role for each in edit.old.occurrences([slot.word], [slot.line])}
    return not roles <= {"comment", "text"} or re.search(r"(?i)default\w*( to| is)?\W*$", slot.lead) is not None


def _is_default(edit: Edit, slot: _Slot) -> bool:
    roles = {each.role for each in edit.old.occurrences([*_declared(slot.lead), slot.word], [slot.line])}
    declarations = {"constant", "parameter", "field", *(["key"] if slot.kind == "number" else [])}
    return bool(roles & declarations) or bool(re.search(r"(?i)default|env|flag|opt", slot.lead))


def _pairs(olds: list[_Slot], news: list[_Slot]) -> Iterator[tuple[_Slot, _Slot]]:
    """Each literal that has exactly one successor in the same place."""
    kept = {slot[:3] for slot in olds} & {slot[:3] for slot in news}
    olds, news = ([slot for slot in slots[:200] if slot[:3] not in kept] for slots in (olds, news))
    for old in olds:
        successors = [new for new in news if _is_same_place(old[:3], new[:3])]
        successors = [new for new in successors if new.lead == old.lead] or successors
        if len({new.value for new in successors}) == 1 and _plain(old.value) != _plain(successors[0].value):
            yield old, successors[0]


def _is_same_place(old: tuple[str, str, str], new: tuple[str, str, str]) -> bool:
    """The name may have grown along the way, as from `max_idle` to `max_idle_connections`."""
    return old[1] == new[1] and bool(old[0]) and (new[0] == old[0] or new[0].startswith(f"{old[0]}_"))


def _plain(value: str) -> str:
    return re.sub(r"(\.0)+$", "", value.lower())


def _literals(line: str, number: int) -> Iterator[_Slot]:
    if len(line) > 500 or line.startswith(("import ", "from ", "use ", "#include", "require")):
        return
    for match in _LITERAL.finditer(line):
        lead, value = line[: match.start()], match["string"] or match["number"] or match["boolean"]
        if value.startswith("-") or (line.startswith(_COMMENT[:4]) and "default" not in lead.lower()):
            continue
        if re.search(r"\b(get|getenv|pop)\($", lead):  # a key that is looked up
            continue
        typed = re.search(r"(\w+)\s*:\s*[^=:,()]+=\s*$", lead)
        words = [typed[1]] if typed else re.findall(r"(?<!\w)[A-Za-z_][\w-]*", lead)[-1:]
        # A module's name, a key that is looked up and a number that is compared with are no setting's value.
        if words in (["require"], ["import"], ["from"], ["alias"]) or re.search(
            r"(\w\[|[=!<>]==?|[^=-][<>])\s*$", lead
        ):
            continue
        if words and re.fullmatch(r"[\d_.]+|\d+[a-z]{1,2}", value) and value[0].isdigit():
            yield _Slot(words[0], "number", re.sub(r"[_a-z]", "", value), number, lead)
        elif words:
            is_boolean = value.lower() in ("true", "false")
            yield _Slot(
                words[0], "boolean" if is_boolean else "string", value.lower() if is_boolean else value, number, lead
            )


def _requirements(line: str, number: int) -> Iterator[_Slot]:
    """The lowest version of a toolchain or a dependency that a manifest asks for."""
    if "::" in line or len(line) > 500:  # a Python classifier lists one version of many
        return
    for match in _REQUIREMENT.finditer(line):
        name, parts = match["name"], parts_of(match["name"])
        is_setting = len(parts) == 1 or {"requires", "required", "version", "compatibility", "compiler"} & set(parts)
        toolchain = next((_TOOLCHAINS[part] for part in parts if part in _TOOLCHAINS and is_setting), None)
        if toolchain or "version" not in parts:
            yield _Slot(toolchain or name, "version", match["version"], number, line[: match.start()])


def _names(edit: Edit, slot: _Slot) -> tuple[str, ...]:
    """What is assigned to, and the flags or keys that are named, on the line or else in the block around it."""
    names = _named([slot.word, *_declared(slot.lead)])
    if names:
        return names
    if edit.old_lines[slot.line - 1].startswith(_COMMENT):  # an attribute or a doc comment describes what follows
        following = edit.old_lines[slot.line : slot.line + _REACH]
        line = next((line for line in following if line and not line.startswith((*_COMMENT, ")"))), "")
        return _named(re.findall(r"(?!pub\()\b(\w+)\??\s*[:=(;]", line)[:1])
    lines = edit.old_text.split("\n")[max(slot.line - _REACH, 0) : slot.line]
    depth = len(lines[-1]) - len(lines[-1].lstrip())
    found: list[str] = []
    for line in reversed(lines[:-1]):
        indent = len(line) - len(line.lstrip())
        if line.strip() and indent < depth:
            return _named([*found, *_declared(line), *re.findall(r"(?:def|fn|func) (\w+)", line)])
        if indent == depth and re.match(r"""\s*(name\w* ?[:=] ?|\.long\()?["']""", line, re.IGNORECASE):
            found += _declared(line)
    return ()


def _declared(text: str) -> list[str]:
    target = re.match(r"""[\s\w.<>@$&'"-]*?([A-Za-z_][\w-]*)["']?\s*(?::(?!:)|:?=(?!=))""", text)
    strings = re.findall(r"""["'](?:-\w, )?(?:--)?([A-Za-z][\w-]+)(?: [<\[][^"']*)?["']""", text)
    return [*strings, *([target[1]] if target else [])]


def _named(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in words if len(word) > 1 and not _NAMELESS.issuperset(parts_of(word))))
