"""The names that a file defined before the change, and no longer does."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from docs_check.facts.code import Edit
from docs_check.facts.occurrence import Occurrence
from docs_check.facts.ownership import is_outside_variable, is_tool_config
from docs_check.paths import DATA_SUFFIXES, name_of
from docs_check.words import is_code_shaped, is_variable_shaped, parts_of

Kind = Literal["symbol", "member", "parameter", "key", "flag", "command", "variable", "task", "extra"]

_KIND_OF_ROLE: dict[str, Kind] = {
    "function": "symbol",
    "class": "symbol",
    "constant": "symbol",
    "method": "member",
    "field": "member",
    "parameter": "parameter",
    "key": "key",
    "script": "task",
    "target": "task",
    "extra": "extra",
}
# What is read from these is the product's own setting.
_SETTINGS = frozenset("options opts option config conf cfg settings flag flags args argv params kwargs".split())
_TAGS = frozenset("json yaml toml mapstructure cfg flag rename alias long".split())
_DECLARERS = frozenset("add define register declare emit option argument".split())
_COMMAND_MAKERS = frozenset("command subcommand parser group use".split())
_ENVIRONMENT = frozenset("env environ getenv envvar var environment".split())
# A flag that is handed to one of these belongs to the program that is being run.
_RUNNERS = frozenset(
    "run call output popen spawn exec execa execute system arg append extend push cmd command git sh".split()
)
_WITH_KEYWORDS = (".py", ".pyi", ".rb", ".kt", ".swift", ".php", ".cs")
_DECLARES_FLAG = r"(?i)(opt|option|flag|arg|argument)s?\w*[ (:]+\W*(-\w\W+)?--|^[-\w|]+\)"
_DEFINING_WORD = r"\b(def\w*|fn|func|fun|function|sub|proc|class|type|data|struct|object|trait|message|rpc)\s+[\w.:]*"


class LostName(NamedTuple):
    kind: Kind
    occurrence: Occurrence
    edit: Edit

    @property
    def name(self) -> str:
        return self.occurrence.word

    @property
    def owner(self) -> str:
        return self.occurrence.owner


def lost_names(edit: Edit, words: Collection[str]) -> Iterator[LostName]:
    """Look only at `words`. Whether a name lives on in another file is a later question."""
    named = [
        LostName(kind, each, edit)
        for each in edit.old.occurrences(words, edit.removed_lines)
        if (kind := kind_of(each, edit.path, edit.removed_lines[each.line]))
        and not _is_fallback(each, edit)
        and not _is_positional(each, edit)
    ]
    if not named:
        return
    remaining = edit.new.occurrences({lost.name for lost in named})
    seen = {(each.word, each.role, each.owner) for each in remaining}
    # A syntax error can hide a definition, or make it look like something else.
    unclear = {each.word for each in remaining if each.role != "comment"} if edit.new.is_broken else set()
    # What is inside a renamed function or class is not lost with it.
    adopted = {(each.word, each.role) for each in remaining if each.owner and each.owner not in edit.old_text}
    for lost in named:
        place = (lost.name, lost.occurrence.role, lost.owner)
        if place not in seen and place[:2] not in adopted and lost.name not in unclear:
            seen.add(place)
            yield lost


def _is_fallback(occurrence: Occurrence, edit: Edit) -> bool:
    """`yaml = None`, where the import of a dependency failed."""
    is_empty = occurrence.role == "constant" and occurrence.value in ("None", "null")
    return is_empty and any(each.role == "import" for each in edit.old.occurrences([occurrence.word]))


def _is_positional(occurrence: Occurrence, edit: Edit) -> bool:
    """Where arguments have no keywords, a parameter's name is no part of the interface, unless it is destructured."""
    if occurrence.role != "parameter" or edit.path.endswith(_WITH_KEYWORDS):
        return False
    above = edit.old_lines[max(occurrence.line - 60, 0) : occurrence.line - 1]
    lead = edit.old_lines[occurrence.line - 1].partition(occurrence.word)[0]
    opener = re.findall(r"[({]", re.sub(r"\([^()]*\)|\{[^{}]*\}", "", " ".join([*above, lead])))[-1:]
    return opener != ["{"]


def kind_of(occurrence: Occurrence, path: str, line: str) -> Kind | None:
    """What sort of the product's own name the occurrence brings into being, if any."""
    word, role = occurrence.word, occurrence.role
    if role in ("script", "target", "extra"):
        return _KIND_OF_ROLE[role]
    if is_tool_config(path) or len(word) < 2 or (word.startswith("__") and word.endswith("__")):
        return None
    if _is_variable(occurrence):
        return None if is_outside_variable(word.upper()) or word.endswith("_") else "variable"
    if role == "string":
        return _kind_of_string(occurrence, path, line)
    if role == "member":
        is_read = not re.search(rf"\b{word}\s*(\(|=[^=])", line)
        return "key" if is_read and occurrence.owner.lower().lstrip("_") in _SETTINGS else None
    if role == "word":
        return _kind_of_word(word, line)
    return _KIND_OF_ROLE.get(role)


def _is_variable(occurrence: Occurrence) -> bool:
    word, role = occurrence.word, occurrence.role
    is_from_environment = not _ENVIRONMENT.isdisjoint(parts_of(occurrence.owner))
    if not is_variable_shaped(word):
        return role == "string" and is_from_environment and "_" in word
    if role == "member":
        return is_from_environment
    return role in ("string", "key", "word") and (is_from_environment or "_" in word)


def _kind_of_string(occurrence: Occurrence, path: str, line: str) -> Kind | None:
    if path.endswith(DATA_SUFFIXES):
        return None  # a value in a data file uses a name that is defined elsewhere
    owner = set(parts_of(occurrence.owner))
    if (occurrence.value or "").lstrip().startswith("-"):
        # In a script, a flag is an argument unless it is a pattern of `case` or is compared with.
        is_argument = bool(owner) and ("." not in name_of(path) or path.endswith("sh")) and "(" not in line
        return None if (owner & _RUNNERS or is_argument) and not owner & _DECLARERS else "flag"
    if owner & _COMMAND_MAKERS and not re.search(r"exec\.Command|Command::new", line):
        return "command"
    looked_up_in = re.search(rf"""([\w.()]+)[(\[]\s*["':]{occurrence.word}\b""", line)
    if owner & _TAGS or (looked_up_in and not _SETTINGS.isdisjoint(parts_of(looked_up_in[1]))):
        return "key"
    # A string that is handed to some call is more often a dependency's word than our own.
    is_handed_over = bool(occurrence.owner) and re.search(rf"{re.escape(occurrence.owner)}[(\[]", line) is not None
    is_own = bool(owner & _DECLARERS) or not (is_handed_over or owner & _RUNNERS)
    return "key" if is_own and len(parts_of(occurrence.word)) > 1 else None


def _kind_of_word(word: str, line: str) -> Kind | None:
    """In a file that is not parsed, only the line can tell."""
    if re.search(rf"""["'(|\s]--{word}\b""", f" {line}") and re.search(_DECLARES_FLAG, line):
        return "flag"
    # With no keyword, a declaration is a type or a modifier, then the name, then its value, type or body.
    declaration = rf"""^(?!(return|await|new|if|import|use|RUN)\b)([\w<>\[\]?*]++[ :]"?)+{word}"?\s*[=:({{;]"""
    is_defined = re.search(rf"{_DEFINING_WORD}\b{word}\b|^{word}\s*(::|<-|=[^=])", line)
    if is_code_shaped(word):
        return "symbol" if is_defined or re.search(declaration, line[:200]) else None
    return "symbol" if is_defined and word[0].isupper() else None
