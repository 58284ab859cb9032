"""Edits JSON by splicing its text, so that everything else, comments too, stays as it was typed."""

import json
import re
from typing import Any

from ast_grep_py import SgNode, SgRoot

# The keys and list positions that lead from the top of a document to a value.
Place = tuple[str | int, ...]


def parse(text: str, *, allow_comments: bool = True) -> Any:
    """A JSONDecodeError has the position in `text`."""
    for comment in _tree(text).find_all(kind="comment"):
        start, end = _span(comment)
        if not allow_comments:
            raise json.JSONDecodeError("a comment makes the agent program ignore this file", text, start)
        text = text[:start] + re.sub(r".", " ", text[start:end]) + text[end:]
    return json.loads(text)


def replace(text: str, place: Place, value: object) -> str:
    node = _find(text, place)
    start, end = _span(node)
    indent = _indent_at(text, start) if "\n" in node.text() else None
    return text[:start] + _dump(value, text, indent) + text[end:]


def append(text: str, place: Place, value: object, key: str | None = None) -> str:
    """Add a last item to the list at `place`, or with `key` to the object there. No text is taken away."""
    container = _find(text, place)
    start, end = _span(container)
    label = "" if key is None else f"{json.dumps(key)}: "
    # After any comment that trails the last member.
    tail = len(text[: end - 1].rstrip())
    members = _members(container)
    if not members:
        outer = _indent_at(text, start)
        indent = outer + _indent_unit(text)
        closing = "" if "\n" in text[tail:end] else f"\n{outer}"
        return f"{text[:tail]}\n{indent}{label}{_dump(value, text, indent)}{closing}{text[tail:]}"
    last_start, last_end = _span(members[-1])
    if "\n" in text[start:last_start] + text[last_end:end]:
        indent = _indent_at(text, last_start)
        added = f"\n{indent}{label}{_dump(value, text, indent)}"
    else:
        added = f" {label}{_dump(value, text, None)}"
    return f"{text[:last_end]},{text[last_end:tail]}{added}{text[tail:]}"


def remove(text: str, place: Place) -> str:
    """Take out the item or the key at `place`, with one comma. Comments around it stay."""
    node = _find(text, place)
    member = node if isinstance(place[-1], int) else node.ancestors()[0]
    start, end = _span(member)
    commas = [_span(child)[0] for child in member.ancestors()[0].children() if child.kind() == ","]
    later = [comma for comma in commas if comma >= end]
    blank = len(text[:start].rstrip())
    if "//" in text[text.rfind("\n", 0, blank) + 1 : blank] and text[end:].partition("\n")[0].strip(" \t\r,"):
        blank = start  # this line end may close a comment, and more follows on our line
    cuts = [(blank, end), *((comma, comma + 1) for comma in later[:1] or commas[-1:])]
    for cut_start, cut_end in sorted(cuts, reverse=True):
        text = text[:cut_start] + text[cut_end:]
    return text


def _tree(text: str) -> SgNode:
    # The grammar knows no plus sign in an exponent. Only positions are taken from the tree.
    return SgRoot(text.replace("+", "-"), "json").root()


def _span(node: SgNode) -> tuple[int, int]:
    return node.range().start.index, node.range().end.index


def _members(node: SgNode) -> list[SgNode]:
    return [child for child in node.children() if child.is_named() and child.kind() != "comment"]


def _find(text: str, place: Place) -> SgNode:
    node = _members(_tree(text))[0]
    for part in place:
        if isinstance(part, int):
            node = _members(node)[part]
        else:
            # Of two equal keys the last counts, as in every JSON reader.
            node = {json.loads(text[slice(*_span(key))]): value for key, value in map(_members, _members(node))}[part]
    return node


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent_unit(text: str) -> str:
    first_member = re.search(r'^([ \t]+)["{]', text, re.MULTILINE)
    return first_member[1] if first_member else "  "


def _dump(value: object, text: str, indent: str | None) -> str:
    """In the style of `text`, for a line that starts with `indent`; with None, on one line."""
    if indent is None:
        return json.dumps(value, ensure_ascii=False)
    return json.dumps(value, ensure_ascii=False, indent=_indent_unit(text)).replace("\n", f"\n{indent}")
