"""Scans JSON (with comments) and TOML."""

import re
from collections.abc import Iterator

from docs_check.facts.syntax.spans import Span

Keys = tuple[str, ...]
MAX_KEY_DEPTH = 32

_DOUBLE_QUOTED = r'"(?:[^"\\\n]++|\\.)*+"?'
_QUOTED = rf"{_DOUBLE_QUOTED}|'[^'\n]*+'?"
_JSON_TOKEN = rf"""(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<key>{_QUOTED}|[\w$-]++)(?=\s*+:)
    |(?P<scalar>{_QUOTED}|[\w$+.-]++)
    |(?P<open>[{{\[])|(?P<close>[}}\]])"""
_TOML_KEY = rf"(?:{_QUOTED}|[\w-]++)"
_TOML_KEYS = rf"{_TOML_KEY}(?:[ ]*\.[ ]*{_TOML_KEY})*+"
_TOML_TOKEN = rf"""(?P<comment>\#.*)
    |(?P<key>{_TOML_KEYS})(?=[ \t]*+=)
    |(?P<scalar>"{{3}}(?:[^\\]|\\(?s:.))*?(?:"{{3,5}}|\Z)|'{{3}}(?s:.*?)(?:'{{3,5}}|\Z)|{_QUOTED}|[\w+:.-]++)
    |(?P<open>[{{\[])|(?P<close>[}}\]])"""


def scan_json(text: str) -> list[Span]:
    return _scan(text, re.compile(_JSON_TOKEN, re.VERBOSE), None)


def scan_toml(text: str) -> list[Span]:
    return _scan(text, re.compile(_TOML_TOKEN, re.VERBOSE), re.compile(rf"\[\[? *({_TOML_KEYS}) *\]\]?"))


def _scan(text: str, tokens: re.Pattern[str], headers: re.Pattern[str] | None) -> list[Span]:
    spans: list[Span] = []
    nesting: list[Keys] = [()]  # the current table, then each open bracket
    awaiting: int | None = None  # the index of the key whose value comes next
    keys: Keys = ()
    position = 0
    while token := tokens.search(text, position):
        kind, position = token.lastgroup, token.end()
        parents = nesting[-1] if awaiting is None else keys
        if kind == "comment":
            spans.append(Span(*token.span(), "comment"))
            continue
        if kind == "key":
            spans.extend(_keys(text, token.span(), nesting[-1]))
            awaiting, keys = len(spans) - 1, _path(text, spans[-1])
            continue
        if kind == "scalar":
            value = _scalar(token[0])
            if awaiting is not None:
                spans[awaiting] = spans[awaiting]._replace(value=value)
            spans.append(Span(*token.span(), "string", parents, value))
        elif kind == "close":
            del nesting[max(1, len(nesting) - 1) :]
        elif headers and awaiting is None and len(nesting) == 1 and (header := headers.match(text, token.start())):
            spans.extend(_keys(text, header.span(1), ()))
            nesting, position = [_path(text, spans[-1])], header.end()
        else:
            nesting.append(parents)
        awaiting = None
    return spans


def _keys(text: str, extent: tuple[int, int], parents: Keys) -> Iterator[Span]:
    """Each part of a dotted key."""
    for part in re.compile(rf"{_QUOTED}|[\w$-]+").finditer(text, *extent):
        quote = part[0][0] in "\"'"
        span = Span(part.start() + quote, part.end() - quote, "key", parents)
        yield span
        parents = _path(text, span)


def _path(text: str, key: Span) -> Keys:
    return (*key.parents[-MAX_KEY_DEPTH:], text[key.start : key.end])


def _scalar(token: str) -> str:
    quotes = 3 if token.startswith(('"""', "'''")) else token[0] in "\"'"
    return token[quotes : len(token) - quotes]
