"""Whether a mention means a lost name, and what it then claims of it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docs_check.claims.command_line import (
    is_command,
    is_entry_point,
    means_command,
    means_flag,
    means_task,
    runs_program,
)
from docs_check.claims.others import is_examples_own, is_imported, is_other_librarys
from docs_check.facts.lost import LostName
from docs_check.facts.project import Project
from docs_check.mentions import usage
from docs_check.mentions.doc import Doc, Mention
from docs_check.paths import DATA_SUFFIXES, stem_of
from docs_check.words import fold, is_code_shaped, kebab, parts_of, spellings

Form = Literal[
    "name",  # something of this name exists
    "export",  # the project's package offers it
    "member",  # its former owner has it
    "keyword",  # its former function or class takes it
    "flag",
    "command",
    "task",
    "extra",
]
_CODE_MARKS = ("`", "-", ".", ">", ":", ":: ", "#", "@", "~", "$", "\\", "(", ", ", "  ", "\t", "{", "{ ")


class Claim(NamedTuple):
    lost: LostName
    mention: Mention
    form: Form


def claims_in(doc: Doc, lost: LostName, project: Project) -> Iterator[Claim]:
    if lost.kind == "parameter" and not _is_public_parameter(lost, doc):
        return
    for spelling in _spellings_in_docs(lost):
        # An everyday word is everywhere, so spare the doc its parsing unless something marks the word as code.
        needs_mark = (
            lost.kind in ("symbol", "member", "parameter") and spelling.isalpha() and not is_code_shaped(spelling)
        )
        needs_mark &= not is_command(lost) and not (lost.kind == "symbol" and f"{spelling}(" in doc.text)
        for mention in doc.mentions(spelling, after=_CODE_MARKS if needs_mark else ("",)):
            if form := _form(lost, mention, project):
                yield Claim(lost, mention, form)


def _is_public_parameter(lost: LostName, doc: Doc) -> bool:
    """A doc that never names the function is not speaking of its parameter, unless that is an option or a flag."""
    is_option = re.search(r"\.[cm]?[jt]sx?$", lost.edit.path) or f"--{kebab(lost.name)}" in doc.text
    return bool(is_option) or lost.owner in doc.text


def _spellings_in_docs(lost: LostName) -> list[str]:
    if lost.kind in ("member", "parameter", "key"):
        return sorted({lost.name, *(each for each in spellings(lost.name) if not each[0].isupper())})
    return sorted({lost.name, kebab(lost.name) or lost.name}) if is_command(lost) else [lost.name]


def _form(lost: LostName, mention: Mention, project: Project) -> Form | None:
    if usage.dashes(mention):
        return "flag" if means_flag(lost, mention, project) else None
    follows_placeholder = mention.text.startswith("_") and mention.lead.endswith((">", "}", "*"))
    if lost.kind == "flag" or usage.is_part_of_path(mention) or follows_placeholder:
        return None
    if is_entry_point(lost):
        return "name" if runs_program(mention) else None
    if lost.kind == "task":
        return "task" if means_task(lost, mention) else None
    if lost.kind == "extra":
        return "extra" if usage.names_extra(mention) else None
    if is_command(lost) and means_command(lost, mention, project):
        return "command"
    if lost.kind == "command":
        return None
    if mention.text != lost.name:
        is_key = usage.fills_span(mention) or usage.is_config_key(mention)
        return "name" if is_key and len(parts_of(lost.name)) > 1 and lost.kind != "parameter" else None
    if lost.kind == "variable":
        if re.search(
            rf"""(?i:environ(\.get)?|getenv)[(\[]["']{lost.name}\b|process\.env\.{lost.name}\b""", mention.doc.text
        ):
            return None  # an example reads it for itself
        return "name" if mention.region or "_" in lost.name else None
    form = _code_form(lost, mention, project)
    return None if form and is_other_librarys(mention, project) else form


def _code_form(lost: LostName, mention: Mention, project: Project) -> Form | None:
    qualifier = usage.qualifier(mention)
    if lost.kind == "member" and _names_owner(lost, mention, qualifier):
        return "member"
    is_keyword = lost.kind in ("member", "parameter") and usage.is_given_value(mention)
    if is_keyword and (call := usage.callee(mention)) and call[1] == lost.owner:
        return "keyword"
    if qualifier and qualifier[0].isupper() and lost.kind in ("key", "parameter") and qualifier != lost.owner:
        return None  # `React.createContext` is a member of that type, whatever keys we had
    # Kotlin's extension functions are called as if they were methods.
    if lost.kind == "symbol" and not (lost.edit.path.endswith(".kt") and is_code_shaped(lost.name)):
        if qualifier:
            is_own = project.is_own_name(qualifier) or qualifier in map(stem_of, lost.edit.path.split("/"))
            return "export" if is_own or mention.lead.endswith("\\") else None
        if mention.region and mention.region.language.startswith("auto") and not mention.lead:
            return "export"
        if qualifier is not None:
            return None
    return "name" if _is_written_as_code(lost, mention) and not is_examples_own(lost, mention) else None


def _is_written_as_code(lost: LostName, mention: Mention) -> bool:
    is_member = usage.qualifier(mention) is not None
    if not is_code_shaped(lost.name):
        if lost.kind == "key" and usage.is_config_key(mention):
            # Any object in the code may have a key of one word; a setting is looked up, or stands in a config file.
            return "-" in lost.name or lost.occurrence.role != "key" or lost.edit.path.endswith(DATA_SUFFIXES)
        if lost.kind == "symbol" and mention.in_example:
            is_made = lost.occurrence.role == "class" and usage.is_called(mention)
            return is_made or (is_imported(mention) and (usage.is_called(mention) or "import " in mention.lead))
        is_on_own_object = lost.kind == "member" and is_member and usage.source_of(mention) is not None
        return len(lost.name) > 2 and (usage.fills_span(mention) or is_on_own_object)
    if mention.in_example:
        is_key = lost.kind == "key" and mention.lead.endswith(("'", '"', "{", "{ ", "  "))
        return lost.kind == "symbol" or is_key or is_member or usage.is_given_value(mention) or usage.is_called(mention)
    return mention.in_span or _is_code_in_prose(mention)


def _names_owner(lost: LostName, mention: Mention, qualifier: str | None) -> bool:
    """`Response.text`, `response.text`, `r.text` after `r = Response()`, or `.text` under the heading "Response"."""
    if qualifier:
        maker = usage.maker_of(mention)
        names = [qualifier, maker[1] if maker else ""]
    else:
        is_entry = qualifier == "" and usage.fills_span(mention)
        names = [heading.text for heading in mention.doc.headings_above(mention.start)[:1] if is_entry]
    return bool(lost.owner) and fold(lost.owner) in map(fold, names)


def _is_code_in_prose(mention: Mention) -> bool:
    """`GitHub` and `macOS` are spelled like code, so a name of their shape needs a second sign."""
    name = mention.text
    if "_" in name or usage.is_called(mention) or re.fullmatch(r"[a-z]{2,}([A-Z][a-z]+\w*)", name):
        return True
    if len(parts_of(name)) > 2 or name.endswith(("Error", "Exception")) or usage.stands_alone(mention):
        return True
    return any(each.region for each in mention.doc.mentions(name))
