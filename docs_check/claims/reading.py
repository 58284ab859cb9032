"""Whether a mention means a lost name, and what it then claims of it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docs_check.facts.lost import LostName
from docs_check.facts.ownership import OUTSIDE_PROGRAMS, makes_flags
from docs_check.facts.project import Project
from docs_check.mentions import usage
from docs_check.mentions.doc import Doc, Mention
from docs_check.mentions.voice import defines_itself, sentence_at
from docs_check.paths import name_of, stem_of
from docs_check.words import fold, is_code_shaped, kebab, parts_of, spellings

Form = Literal[
    "name",  # something of this name exists
    "export",  # the project's package offers it
    "member",  # its former owner has it
    "flag",
    "command",
    "task",
    "extra",
]
_CODE_MARKS = ("`", "-", ".", ">", ":", ":: ", "#", "@", "~", "$")
_SETTING_KINDS = ("member", "parameter", "key")


class Claim(NamedTuple):
    lost: LostName
    mention: Mention
    form: Form


def claims_in(doc: Doc, lost: LostName, project: Project) -> Iterator[Claim]:
    for spelling in _spellings_in_docs(lost):
        # An everyday word is everywhere, so spare the doc its parsing unless something marks the word as code.
        is_marked = (
            lost.kind in ("symbol", "member", "parameter") and spelling.isalpha() and not is_code_shaped(spelling)
        )
        for mention in doc.mentions(spelling, after=_CODE_MARKS if is_marked and not _is_command(lost) else ("",)):
            if form := _form(lost, mention, project):
                yield Claim(lost, mention, form)


def _spellings_in_docs(lost: LostName) -> list[str]:
    if lost.kind in _SETTING_KINDS:
        return sorted({lost.name, *(each for each in spellings(lost.name) if not each[0].isupper())})
    return sorted({lost.name, kebab(lost.name) or lost.name}) if _is_command(lost) else [lost.name]


def _is_command(lost: LostName) -> bool:
    """It is given as a subcommand's name, or a library makes one from its function or enum variant."""
    if lost.occurrence.role == "function":
        line = lost.occurrence.line
        above = "\n".join(lost.edit.old_lines[max(line - 40, 0) : line - 1]).rpartition("\n\n")[2]
        return re.search(r"(?m)^@\w+\.(command|group)(\(\)|$|\((?!name)\w+=)", above) is not None
    is_variant = lost.occurrence.role == "field" and lost.edit.path.endswith(".rs") and lost.name[0].isupper()
    return lost.kind == "command" or (is_variant and "Subcommand" in lost.edit.old_text)


def _form(lost: LostName, mention: Mention, project: Project) -> Form | None:
    if usage.dashes(mention):
        return "flag" if _means_flag(lost, mention, project) else None
    if lost.kind == "flag" or usage.is_part_of_path(mention):
        return None
    if lost.kind == "task":
        return _task_form(lost, mention)
    if lost.kind == "extra":
        return "extra" if usage.names_extra(mention) else None
    if _is_command(lost) and _follows_program(mention, project):
        return "command"
    if lost.kind == "command":
        is_listed = mention.in_example and mention.lead.isspace() and mention.tail.startswith("  ")
        return "command" if "-" in lost.name and (usage.fills_span(mention) or is_listed) else None
    if mention.text != lost.name:
        is_key = usage.fills_span(mention) or usage.is_config_key(mention)
        return "name" if is_key and len(parts_of(lost.name)) > 1 and lost.kind != "parameter" else None
    if lost.kind == "variable":
        return "name" if mention.region or "_" in lost.name else None
    form = _code_form(lost, mention, project)
    return None if form and _speaks_of_other_library(mention, project) else form


def _means_flag(lost: LostName, mention: Mention, project: Project) -> bool:
    if lost.kind != "flag" and not (lost.kind in _SETTING_KINDS and makes_flags(lost.edit.old_text)):
        return False
    if usage.dashes(mention) == "-" and not (
        lost.edit.path.endswith(".go") or f"-{lost.name}" == lost.occurrence.value
    ):
        return False
    words = usage.command_words(mention)
    if words and words[0] in OUTSIDE_PROGRAMS and "--" not in words[:-1] and not _names_program(words, project):
        return words[1:2] == ["run"] and words[0] != "docker"
    return not any(each.in_example and usage.is_quoted(each) for each in mention.doc.mentions(mention.text))


def _names_program(words: list[str], project: Project) -> bool:
    names = [re.split(r"(?<=\w)[@:]", name_of(word))[0] for word in words]
    return any(map(project.is_own_name, [*names, "-".join(names[:2])]))  # `git cliff` runs git-cliff


def _follows_program(mention: Mention, project: Project) -> bool:
    """`tool name` or `tool group name`."""
    words = usage.command_words(mention) if mention.region or "-" not in mention.text else mention.lead.split()
    if not words or not mention.lead.endswith(" ") or re.match(r"[.:=/]\S", mention.tail):
        return False
    last = words[-2:] if re.fullmatch(r"[a-z][a-z-]*", words[-1]) else words[-1:]
    if _names_program(last, project):
        return True
    # `python -m app name` and `./manage.py name` run a module; few other tools share a name of two words.
    is_unknown_program = bool(mention.region) and len(words) == 1 and words[0] not in OUTSIDE_PROGRAMS
    runs_module = "." in words[-1] or words[-2:-1] == ["-m"] or is_unknown_program
    return (runs_module and project.is_own_module(stem_of(words[-1]))) or (is_unknown_program and "-" in mention.text)


def _task_form(lost: LostName, mention: Mention) -> Form | None:
    if lost.occurrence.role == "script" and not lost.edit.path.endswith((".json", ".jsonc")):
        # An entry point is a program of its own.
        is_run = mention.region and usage.command_words(mention) in ([], ["uv", "run"], ["poetry", "run"])
        return "name" if is_run and mention.tail[:1] in ("", " ") and not usage.is_given_value(mention) else None
    is_named_alone = ":" in lost.name and mention.in_span and not mention.lead and not mention.tail
    return "task" if is_named_alone or usage.task_runner(mention) == lost.occurrence.role else None


def _code_form(lost: LostName, mention: Mention, project: Project) -> Form | None:
    qualifier = usage.qualifier(mention)
    if qualifier and lost.kind == "member" and _resembles(qualifier, lost.owner):
        return "member"
    if lost.kind == "symbol":
        if qualifier:
            is_own = project.is_own_name(qualifier) or qualifier in map(stem_of, lost.edit.path.split("/"))
            return "export" if is_own else None
        if mention.region and mention.region.language.startswith("auto") and not mention.lead:
            return "export"
        if qualifier is not None:
            return None
    if not _is_written_as_code(lost, mention):
        return None
    is_own = qualifier is None and not usage.is_config_key(mention) and defines_itself(mention.doc, lost.name)
    return None if is_own and lost.occurrence.role != "method" else "name"


def _is_written_as_code(lost: LostName, mention: Mention) -> bool:
    is_member = usage.qualifier(mention) is not None
    if not is_code_shaped(lost.name):
        if lost.kind == "key" and "-" in lost.name and usage.is_config_key(mention):
            return True
        is_on_own_object = lost.kind == "member" and is_member and usage.source_of(mention) is not None
        return len(lost.name) > 2 and (usage.fills_span(mention) or is_on_own_object)
    if mention.in_example:
        return lost.kind in ("symbol", "key") or is_member or usage.is_given_value(mention) or usage.is_called(mention)
    return mention.in_span or _is_code_in_prose(mention)


def _speaks_of_other_library(mention: Mention, project: Project) -> bool:
    if mention.in_example:
        library = usage.source_of(mention)
    else:
        before = sentence_at(mention.doc, mention.start, mention.end).partition(mention.text)[0]
        named = re.search(r"`([\w-]+)`+ (library|package|crate|gem)\b", before)
        library = named[1] if named else None
    return library is not None and not project.is_own_module(library)


def _resembles(qualifier: str, owner: str) -> bool:
    """`Response.text` and `response.text` both speak of the class."""
    return bool(owner) and fold(qualifier) == fold(owner)


def _is_code_in_prose(mention: Mention) -> bool:
    """`GitHub` and `macOS` are spelled like code, so a name of their shape needs a second sign."""
    name = mention.text
    if "_" in name or usage.is_called(mention) or re.fullmatch(r"[a-z]{2,}([A-Z][a-z]+\w*)", name):
        return True
    if len(parts_of(name)) > 2 or name.endswith(("Error", "Exception")) or usage.stands_alone(mention):
        return True
    return any(each.region for each in mention.doc.mentions(name))
