"""Whether a mention means a lost flag, subcommand, script or target, and not another program's."""

import re

from docs_check.facts.lost import LostName
from docs_check.facts.ownership import LAUNCHERS, OUTSIDE_PROGRAMS, makes_flags
from docs_check.facts.project import Project
from docs_check.mentions import usage
from docs_check.mentions.doc import Mention
from docs_check.mentions.voice import is_for_contributors
from docs_check.paths import is_in_doc_folder, name_of, stem_of

_BUILT_IN_FLAGS = ("help", "version")  # libraries add these by themselves


def means_flag(lost: LostName, mention: Mention, project: Project) -> bool:
    if lost.name in _BUILT_IN_FLAGS or not _makes_flag(lost):
        return False
    takes_one_dash = lost.edit.path.endswith(".go") or "add" in lost.owner.lower()
    if usage.dashes(mention) == "-" and not takes_one_dash:
        return False
    words = usage.command_words(mention)
    if words and words[0] in OUTSIDE_PROGRAMS and "--" not in words[:-1]:
        is_launched = words[0] in LAUNCHERS and _names_program(words, project)
        if not (is_launched or project.is_own_name(words[0])):
            return words[1:2] == ["run"] and words[0] != "docker"
    # An example that declares the flag is showing how to write a program of one's own.
    return not any(each.in_example and usage.is_quoted(each) for each in mention.doc.mentions(mention.text))


def _makes_flag(lost: LostName) -> bool:
    is_source = lost.kind in ("member", "key") or (lost.kind == "parameter" and lost.edit.path.endswith(".py"))
    return lost.kind == "flag" or (is_source and lost.occurrence.role != "method" and makes_flags(lost.edit.old_text))


def is_command(lost: LostName) -> bool:
    """It is given as a subcommand's name, or a library makes one from its function or enum variant."""
    if lost.occurrence.role == "function":
        line = lost.occurrence.line
        above = "\n".join(lost.edit.old_lines[max(line - 40, 0) : line - 1]).rpartition("\n\n")[2]
        return "@" in above and re.search(r"(?m)^@\w+\.(command|group)(\(\)|$|\((?!name)\w+=)", above) is not None
    is_variant = lost.occurrence.role == "field" and lost.edit.path.endswith(".rs") and lost.name[0].isupper()
    return lost.kind == "command" or (is_variant and "Subcommand" in lost.edit.old_text)


def means_command(lost: LostName, mention: Mention, project: Project) -> bool:
    is_listed = mention.in_example and mention.lead.isspace() and mention.tail.startswith("  ")
    is_named_alone = lost.kind == "command" and "-" in lost.name and (is_listed or usage.fills_span(mention))
    is_called_so = usage.fills_span(mention) and re.match(r"`+ (sub)?command\b", mention.doc.text[mention.end :][:20])
    return is_named_alone or bool(is_called_so) or _follows_program(mention, project)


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
    return (runs_module and project.is_own_module(stem_of(words[-1]))) or (
        is_unknown_program and ("-" in mention.text or project.is_nameless)
    )


def _names_program(words: list[str], project: Project) -> bool:
    names = [re.split(r"(?<=\w)[@:]", name_of(word))[0] for word in words]
    return any(map(project.is_own_name, [*names, "-".join(names[:2])]))  # `git lfs` runs git-lfs


def is_entry_point(lost: LostName) -> bool:
    """A script that is installed as a program of its own."""
    return lost.occurrence.role == "script" and not lost.edit.path.endswith((".json", ".jsonc"))


def runs_program(mention: Mention) -> bool:
    is_first = mention.region is not None and usage.command_words(mention) in ([], ["uv", "run"], ["poetry", "run"])
    return is_first and mention.tail[:1] in ("", " ") and not usage.is_given_value(mention)


def means_task(lost: LostName, mention: Mention) -> bool:
    is_named_alone = ":" in lost.name and mention.in_span and not mention.lead and not mention.tail
    if not is_named_alone and usage.task_runner(mention) != lost.occurrence.role:
        return False
    if is_for_contributors(mention):
        return True
    # A library's guide that says `npm run build` means the reader's project, as does one that defines the task.
    is_library = re.search(r'"(exports|main|bin|workspaces|packageManager)":', lost.edit.old_text) is not None
    is_guide = (
        is_library and is_in_doc_folder(mention.doc.path) and lost.name in ("build", "dev", "start", "test", "lint")
    )
    return not is_guide and not any(map(_defines_task, mention.doc.mentions(lost.name)))


def _defines_task(mention: Mention) -> bool:
    return mention.in_example and mention.lead.strip() in ("", '"') and re.match(r'"?:(\s|$)', mention.tail) is not None
