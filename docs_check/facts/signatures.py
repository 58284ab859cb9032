"""The functions whose parameters a change rewrote, read from the text of their headers."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docs_check.facts.code import Edit

# Where a call with too few arguments fails. Plain JavaScript accepts any call.
_KEYWORDS = {"py": "def", "rb": "def", "ts": "function", "php": "function", "go": "func", "rs": "fn", "kt": "fun"}
_AFTER_KEYWORD = r"(?: \([^()]*\))? (\w+)(?:<[^()]*>|\[[^()]*\])?\("
_RECEIVER = r"(&('\w+ )?)?(mut )?(self|cls|this)\b"
_LONGEST = 4000


class Parameter(NamedTuple):
    name: str
    is_required: bool
    is_positional: bool


class Signature(NamedTuple):
    parameters: list[Parameter]
    takes_any_number: bool
    line: int

    def fault(self, positional: int, keywords: set[str]) -> str | None:
        """What is wrong with such a call, in words."""
        slots = [each for each in self.parameters if each.is_positional]
        if positional > len(slots) and not self.takes_any_number:
            return f"now takes at most {len(slots)} positional argument{'s' * (len(slots) != 1)}"
        given = keywords | {each.name for each in slots[:positional]}
        missing = [each.name for each in self.parameters if each.is_required and each.name not in given]
        return f"now requires `{missing[0]}`" if missing else None


def changed_signatures(edit: Edit) -> Iterator[tuple[str, Signature, Signature]]:
    """Each function's name, or for a constructor its class's, with its signature before and after."""
    keyword = _KEYWORDS.get(edit.path.rpartition(".")[2])
    if keyword is None:
        return
    olds, news = _headers(edit.old_text, keyword), _headers(edit.new_text, keyword)
    for name in olds.keys() & news.keys():
        if _items(edit.old_text, olds[name]) != _items(edit.new_text, news[name]):
            old, new = _signature(edit.old_text, olds[name]), _signature(edit.new_text, news[name])
            if old and new and old[:2] != new[:2]:
                yield name, old, new


def _headers(text: str, keyword: str) -> dict[str, int]:
    """Where each function's parameters start. A name that is defined twice could mean either, so it is left out."""
    found = []
    for header in re.finditer(keyword + _AFTER_KEYWORD, text):
        name = header[1]
        if name in ("__init__", "__construct", "initialize"):
            start = text.rfind("\nclass ", 0, header.start()) + 1
            name = "".join(re.findall(r"^class (\w+)", text[start : start + 200])) or name
        found.append((name, header.end()))
    counts = Counter(name for name, _ in found)
    return {name: start for name, start in found if counts[name] == 1}


def _items(text: str, start: int) -> str:
    """A quick look at a header: up to where its body starts."""
    end = re.compile(r"[:{]\n|\)\n").search(text, start, start + _LONGEST)
    return text[start : end.end() if end else start + _LONGEST]


def arguments_at(text: str, start: int) -> list[str] | None:
    """The comma-separated items from `start` to the closing parenthesis; None if there is none."""
    items, depth = [""], 0
    tokens = r"""(?s)"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<=\s)(?:#|//) [^\n]*|[=-]>|\w<(?!=)|."""
    for token in re.finditer(tokens, text[start : start + _LONGEST]):
        piece = token[0]
        depth += (piece in "([{" or piece[1:] == "<") - (piece in ")]}" or (piece == ">" and "<" in items[-1]))
        if depth < 0:
            return [item.strip() for item in items if item.strip()]
        if piece == "," and depth == 0:
            items.append("")
        elif not piece.startswith(("# ", "// ")):
            items[-1] += piece
    return None


def _signature(text: str, start: int) -> Signature | None:
    items = arguments_at(text, start)
    if items is None:
        return None
    parameters, is_positional, takes_any_number = [], True, False
    for item in items:
        if re.match(r"\*|\.\.\.|vararg |\w+ \.\.\.", item):
            takes_any_number |= item != "*" and not item.startswith("**")
            is_positional = False
        elif not re.match(rf"{_RECEIVER}|/|&\w+$", item):
            name = re.search(r"\$(\w+)|^(?:(?:mut|val|var) )?(\w+)|$", item)
            is_optional = re.search(r"=(?!>)|^\w+\?", item) or re.match(r"\w+: (nil|true|false|[\d:\"'\[{])", item)
            parameters.append(Parameter((name and (name[1] or name[2])) or "options", not is_optional, is_positional))
    return Signature(parameters, takes_any_number, text.count("\n", 0, start) + 1)
