"""Questions on command-line flags: which one does a job, its default, and its environment variable."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docs_bench.generate.lead import Lead, askable_value
from docs_bench.generate.survey import Name, Survey
from docs_check.words import kebab, parts_of

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_MAX_LINES = 30  # of one declaration
_DECLARING = frozenset("option argument opt on flag".split())
_GO_FLAG = re.compile(r'(?i)flag\w*(?:\(\))?\.\w+\((?:&[\w.]+, )?"([\w-]+)", (?:"\w?", (?=.*, "))?(.*?), ["`]')
_DEFAULT = re.compile(rf"\bdefault(?:_value(?:_t)?)?\s*[=:]\s*({_STRING}|[\d._]+)\s*[,)\n]")
_VARIABLE = re.compile(r"""\benv(?:var)?\s*[=:]\s*["'](\w+)["']""")
_HELP = re.compile(rf"\b(?:help|description)\s*[=:]\s*\(?((?:\s*(?:{_STRING}))+)")
_LONG_NAME = re.compile(r"""["']--[\w-]+["']""")
_UNLISTED = re.compile(r"\bSUPPRESS\b|(?i:\bhid(e|den)\s*[=:]\s*true|deprecated)")
_NEEDS_CONTEXT = re.compile(r"[{}%\\]|--|(?i:\b(same|alias|this|these)\b)")


class _Flag(NamedTuple):
    name: Name
    spelling: str
    declaration: str
    help: str
    default: str | None


def flags(survey: Survey) -> Iterator[Lead]:
    found = [flag for names in survey.names_by_path.values() for name in names if (flag := _flag(name))]
    counts = Counter(flag.spelling for flag in found)
    for flag in found:
        if not _UNLISTED.search(flag.declaration):
            yield from _leads(flag, is_unique=counts[flag.spelling] == 1)


def _leads(flag: _Flag, is_unique: bool) -> Iterator[Lead]:
    spelling, path = flag.spelling, flag.name.path
    job = _first_sentence(flag.help)
    has_one_name = len(_LONG_NAME.findall(flag.declaration)) <= 1
    if has_one_name and 4 <= len(job.split()) <= 25 and not _NEEDS_CONTEXT.search(job):
        # The less of its name the description gives away, the more a question tests.
        appeal = len(set(parts_of(spelling)) - set(parts_of(job))) / len(parts_of(spelling))
        question = f'Which long command-line flag is for this: "{job}"?'
        yield Lead("flag", spelling, question, spelling, f"`{spelling}`, declared", path, appeal)
    if not is_unique:
        return
    if value := askable_value(flag.name, flag.default and flag.default.strip("\"'"), flag.declaration):
        question = f"What is the default of the `{spelling}` flag?"
        yield Lead("flag-default", spelling, question, value, f"`{spelling}` defaults to `{value}`, set", path, 1)
    if variable := _VARIABLE.search(flag.declaration):
        question = f"Which environment variable stands in for the `{spelling}` flag?"
        yield Lead("variable", variable[1], question, variable[1], f"`{variable[1]}`, declared", path, 1)


def _flag(name: Name) -> _Flag | None:
    if name.occurrence.role == "field" and name.path.endswith(".rs"):
        return _attribute_flag(name)
    if name.occurrence.role != "string" or len(name.word) < 2:
        return None
    if (go := _GO_FLAG.search(name.line)) and go[1] == name.word:
        call = _call_around(name)
        return _Flag(name, f"--{name.word}", call, _help_in(call), go[2])
    if name.kind != "flag" or _DECLARING.isdisjoint(parts_of(name.occurrence.owner)):
        return None
    spelling = re.search(r"--[\w-]+", name.occurrence.value or "")
    if not spelling or spelling[0] != f"--{name.word}":
        return None
    call = _call_around(name)
    default = _DEFAULT.search(call)
    return _Flag(name, spelling[0], call, _help_in(call), default[1] if default else None)


def _attribute_flag(name: Name) -> _Flag | None:
    """A field that the attribute above it turns into a flag, as with clap."""
    end = name.occurrence.line - 1
    above = "\n".join(name.lines[max(0, end - _MAX_LINES) : end])
    own = re.split(r"(?m)^\s*(?:pub\S* )?\w+: .*,$|^.*\bstruct \w+.*\{$", above)[-1]
    attribute = re.search(r"(?s)#\[(?:arg|clap|structopt)\(.*", own)
    long = attribute and re.search(r'[(,]\s*long(?:\s*=\s*"([\w-]+)")?\s*[,)]', attribute[0])
    if not long:
        return None
    comment = " ".join(re.findall(r"(?m)^\s*/// ?(.*)", own)).partition("  ")[0]
    default = _DEFAULT.search(own)
    help_text = _help_in(own) if _HELP.search(own) else comment
    return _Flag(name, f"--{long[1] or kebab(name.word)}", own, help_text, default[1] if default else None)


def _call_around(name: Name) -> str:
    """The arguments of the call that takes the name, from the name on."""
    text = "\n".join(name.lines[name.occurrence.line - 1 :][:_MAX_LINES])
    start = max(text.find(name.occurrence.value or name.word) - 1, 0)
    depth = 0
    for token in re.finditer(rf"{_STRING}|[()]", text[start:]):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth < 0:
            return text[start : start + token.end()]
    return ""


def _help_in(declaration: str) -> str:
    if named := _HELP.search(declaration):
        return "".join(string[1:-1] for string in re.findall(_STRING, named[1]))
    return next((string[1:-1] for string in re.findall(_STRING, declaration)[1:] if " " in string), "")


def _first_sentence(text: str) -> str:
    return re.split(r"(?<!e\.g)(?<!i\.e)\.(?:\s|$)| [(\[]|;|\\n", " ".join(text.split()))[0].strip(" ,:")
