"""How a doc uses a name: as a flag, after a dot, in a command line, as a key."""

import re

from docs_check.mentions.doc import Mention

_RUNS_TASK = (
    r"\b(?:(?:npm|pnpm|yarn|bun|composer)\s+(?:(?:-\S+|--filter \S+)\s+)*(?P<run>run(?:-script)?\s+)?|deno task\s+"
    r"|(?P<make>g?make|just)\s+(?:[\w=-]+\s+)*)$"
)
_CONFIG_LANGUAGES = ("yaml", "yml", "toml", "json", "jsonc", "json5", "ini", "cfg", "properties")
_MANAGER_COMMANDS = frozenset("install add remove update publish pack link init create exec audit version".split())


def in_config(mention: Mention) -> bool:
    return mention.region is not None and mention.region.language in _CONFIG_LANGUAGES


def is_config_key(mention: Mention) -> bool:
    return in_config(mention) and is_given_value(mention) and re.fullmatch(r"""[\s"'{#-]*""", mention.lead) is not None


def dashes(mention: Mention) -> str:
    """The dashes that make the mention a flag, if it is one."""
    match = re.search(r"(?<![\w-])--?$", mention.lead)
    return match[0] if match else ""


def qualifier(mention: Mention) -> str | None:
    """`client` in `client.send`; empty in `.send` and `make().send`; None without a dot."""
    match = re.search(r"(\w*)(?:\??\.|::|->|(?<=\w)[#\\])$", mention.lead[-80:])
    return match[1] if match else None


def is_part_of_path(mention: Mention) -> bool:
    return mention.lead.endswith("/") or bool(re.match(r"/\w|\.(md|py|[jt]s|go|rs|json|ya?ml)\b", mention.tail))


def is_called(mention: Mention) -> bool:
    return mention.tail.startswith("(")


def is_given_value(mention: Mention) -> bool:
    """`name=1`, `name: 1` or `"name": 1`."""
    return re.match(r"""["']?\s?(=(?!=)|:(?![:/]))""", mention.tail) is not None


def fills_span(mention: Mention) -> bool:
    """The code span is about this name: `name`, `name(...)`, `Owner.name`, `name=1`."""
    if not mention.in_span or not re.fullmatch(r"[@~$]?([\w.:#]*[.:#])?", mention.lead):
        return False
    return not mention.tail or is_called(mention) or is_given_value(mention)


def stands_alone(mention: Mention) -> bool:
    """It is all that a heading, a list item or a table cell says."""
    opens = re.search(r"(^\s*(#+|[-*+]|\d+\.)\s+|\|\s*)[*_\[]*$", mention.lead)
    return mention.region is None and bool(opens and re.match(r"(\(.*\))?[*_]*\s*($|\||\]\()", mention.tail))


def callee(mention: Mention) -> tuple[str, str] | None:
    """The receiver and name of the call or struct literal that the mention stands in: `a`, `b` in `a.b(x, name)`."""
    if mention.region is None:
        return None
    text = mention.doc.text[max(mention.region.start, mention.start - 600) : mention.start]
    depth = 0
    for bracket in reversed(list(re.finditer(r"[(){}\[\]]", text))):
        depth += 1 if bracket[0] in ")}]" else -1
        if depth < 0:
            call = re.search(r"(?:(\w+)\.)?(\w+)$", text[max(bracket.start() - 80, 0) : bracket.start()])
            if call or bracket[0] != "{":
                return (call[1] or "", call[2]) if call else None
            depth = 0  # an object of options, so look further out
    return None


def maker_of(mention: Mention) -> tuple[str, str] | None:
    """What made the object on which the mention is used: `lib`, `make`, given `x = lib.make()` and `x.name`."""
    call = callee(mention) if is_given_value(mention) else None
    receiver = call[0] if call else qualifier(mention)
    if not receiver or not mention.in_example:
        return None
    earlier = mention.doc.text[max(mention.start - 10_000, 0) : mention.start]
    makers = re.findall(rf"\b{receiver} :?= (?:await |new |&)?(?:([a-z]\w*)\.)?([A-Za-z]\w*)[({{]", earlier)
    if not makers:
        return (receiver, "") if re.search(rf"(?m)^(>>> )?import {receiver}$", mention.doc.text) else None
    source, name = makers[-1]
    return ("" if source and re.search(rf"\b{source} :?= |\bas {source}\b", earlier) else source), name


def source_of(mention: Mention) -> str | None:
    """The module that the object comes from on which the mention is used."""
    maker = maker_of(mention)
    return maker[0] or None if maker else None


def command_words(mention: Mention) -> list[str]:
    """The words of the shell command before the mention, without prompt, variables and `sudo`."""
    if mention.region is None:
        return []
    text = mention.doc.text[max(mention.region.start, mention.start - 1000) : mention.start]
    command = re.split(r"\n|\s\|\s|&&|;|\$\(", re.sub(r"\\\n|\$\([^()]*\)", " ", text))[-1]
    return re.sub(r"^\s*([$>%]\s|[Uu]sage:\s|(- )?run:\s)?\s*(sudo\s+|\w+=\S*\s+)*", "", command).split()


def task_runner(mention: Mention) -> str | None:
    """ "script" after `npm run` and its like, "target" after `make` or `just`."""
    match = re.search(_RUNS_TASK, mention.lead)
    if match is None or re.match(r"[:./]\w|=", mention.tail):
        return None
    if match["make"]:
        return "target" if mention.region and command_words(mention)[:1] == [match["make"]] else None
    is_built_in = mention.text in _MANAGER_COMMANDS or (
        match[0].startswith("bun") and mention.text in ("test", "build")
    )
    return "script" if match["run"] or (mention.region and not is_built_in) else None


def names_extra(mention: Mention) -> bool:
    """`package[extra]`, `--extra extra` or `--features extra`."""
    if re.search(r"[\w.]\[([\w-]+, ?)*$", mention.lead) and re.match(r"(, ?[\w-]+)*\](?![(\[:])", mention.tail):
        return True
    return (
        re.search(r"""(--extras?|--features|-E|-F)[ =]["']?([\w-]+[, ])*$|features = \[[^]]*"$""", mention.lead)
        is not None
    )


def is_quoted(mention: Mention) -> bool:
    """It stands in a string that a line of code hands to a call."""
    return re.search(r"""\(\s*(&?\w+,\s*)?(["'][^"']*["'],\s*)*["'][^"']*$""", mention.lead) is not None
