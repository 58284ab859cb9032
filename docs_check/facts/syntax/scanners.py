"""Scans the formats that go line by line, and picks the scanner for a file."""

import re
from collections.abc import Callable, Iterable, Iterator

from docs_check.facts.occurrence import Role
from docs_check.facts.syntax.data import scan_json, scan_toml
from docs_check.facts.syntax.literals import unquote
from docs_check.facts.syntax.spans import Span

Scanner = Callable[[str], Iterable[Span]]

_SETTING = r"[ \t]*(?:export +)?(?P<key>[\w.\-/]+)[ \t]*[=:][ \t]*(?P<value>.*)"
_MAKE_LINE = r"""(?P<comment>[ \t]*\#.*)
    |[ ]*(?:(?:export|override)[ ]+)*(?P<constant>[\w.-]+)[ \t]*(?:[?+!]|:{1,3})?=[ \t]*(?P<value>[^\#]*)
    |define[ ]+(?P<macro>[\w.-]+)
    |(?:\.[A-Z_]+[ ]*|(?P<target>[^\s:=\#][^:=\#]*))::?(?P<reference>[^\#]*)"""
_JUST_LINE = r"""(?P<comment>[ \t]*\#.*)
    |(?:export[ ]+)?(?P<constant>[\w-]+)[ ]*:=[ ]*(?P<value>[^\#]*)
    |(?:alias[ ]+|@)?(?!set[ ].*:=)(?P<target>[\w-]+)(?:[ ](?:[^:'"]|'[^']*'|"[^"]*")*+)?
        :=?(?P<reference>[^\#]*)"""


def scanner_of(file_name: str) -> Scanner:
    name = re.sub(r"(?<=.)\.(?:example|sample|template|dist|in)\Z", "", file_name.lower())
    suffix = name.rpartition(".")[2]
    if suffix in ("json", "jsonc", "json5"):
        return scan_json
    if suffix == "toml" or name == "pipfile":
        return scan_toml
    if suffix in ("ini", "cfg", "properties", "env") or name.startswith(".env."):
        return scan_settings
    if suffix in ("makefile", "gnumakefile", "mk") or name.startswith("makefile."):
        return lambda text: _scan_recipes(text, _MAKE_LINE)
    if suffix in ("justfile", "just"):
        return lambda text: _scan_recipes(text, _JUST_LINE)
    return scan_comments


def scan_comments(text: str) -> Iterator[Span]:
    return (Span(*line.span(), "comment") for line in re.finditer(r"(?m)^[ \t]*(?:#|//).*", text))


def scan_settings(text: str) -> Iterator[Span]:
    """INI, Java properties and `.env` files."""
    section: tuple[str, ...] = ()
    parents = section
    key_indent = None
    for line in re.finditer(r"(?m)^([ \t]*)(\S.*)", text):
        indent, content = len(line[1]), line[2].rstrip()
        if content[0] in "#;!":
            yield Span(*line.span(), "comment")
        elif key_indent is not None and indent > key_indent:
            yield Span(*line.span(), "string", parents, content)
        elif header := re.compile(r"\[(.+)\]").match(text, *line.span(2)):
            yield from _dotted_key(header, 1, (), None)
            section, key_indent = (header[1],), None
        elif setting := re.compile(_SETTING).match(text, *line.span()):
            parents, key_indent = (*section, setting["key"]), indent
            written = re.match(r"""(?:"[^"]*"|'[^']*'|(?![ \t]#).)*+""", setting["value"])
            end = setting.start("value") + (written.end() if written else 0)
            value = unquote(text[setting.start("value") : end].strip())
            yield from _dotted_key(setting, "key", section, value)
            yield Span(setting.start("value"), end, "string", parents, value)
            yield Span(end, line.end(), "comment")


def _dotted_key(match: re.Match[str], group: int | str, parents: tuple[str, ...], value: str | None) -> Iterator[Span]:
    for part in re.compile(r"[^.]+").finditer(match.string, *match.span(group)):
        yield Span(*part.span(), "key", parents, value if part.end() == match.end(group) else None)
        parents = (*parents, part[0])


def _scan_recipes(text: str, line_pattern: str) -> Iterator[Span]:
    pattern = re.compile(line_pattern, re.VERBOSE)
    roles: dict[str, Role] = {"comment": "comment", "macro": "constant", "reference": "reference"}
    # A backslash continues a line.
    for line in re.finditer(r"(?:.*\\\n)*+.+", text):
        match = pattern.match(text, *line.span())
        if match is None:
            continue
        if match["constant"]:
            value = None if "$" in match["value"] else unquote(match["value"].strip())
            yield Span(*match.span("constant"), "constant", value=value)
        if match["target"]:
            names = re.compile(r"[^\s\\]+").finditer(text, *match.span("target"))
            yield from (Span(*name.span(), "target") for name in names)
        for group, found in match.groupdict().items():
            if found and group in roles:
                yield Span(*match.span(group), roles[group])
