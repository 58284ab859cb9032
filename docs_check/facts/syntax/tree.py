"""A syntax tree whose nodes are made on demand and remember what they were asked."""

import re
from bisect import bisect_right
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# Some grammars abort the process past about 250 levels of indentation.
MAX_INDENTS = 200
MAX_BRACKET_DEPTH = 200
# Each position costs the length of its line, which is quadratic in minified code.
MAX_LINE_LENGTH = 20_000

_start = attrgetter("start")


def is_safe_to_parse(text: str) -> bool:
    lines = text.split("\n")
    longest = max(map(len, lines))
    if longest > MAX_LINE_LENGTH:
        return False
    margins = {line[: len(line) - len(line.lstrip(" \t-?:"))] for line in lines}
    # A YAML line opens a further level with each "- ", "? " or ": ".
    if sum(max(1, len(margin.split())) for margin in margins) > MAX_INDENTS:
        return False
    return not _has_deep_brackets(text)


def _has_deep_brackets(text: str) -> bool:
    others = bytes(set(range(256)) - set(b"()[]{}"))
    brackets = text.encode("ascii", "ignore").translate(bytes.maketrans(b"[{]}", b"(())"), others)
    # Dropping the innermost pairs first leaves few brackets to count.
    depth = 0
    for bracket in brackets.replace(b"()", b"").replace(b"()", b"").decode():
        depth = depth + 1 if bracket == "(" else max(0, depth - 1)
        if depth > MAX_BRACKET_DEPTH:
            return True
    return False


class Node:
    """A named node. `outer` is the nearest ancestor whose kind is one of the `landmarks`."""

    __slots__ = ("_children", "_landmarks", "_raw", "_selected", "end", "kind", "outer", "parent", "start")

    def __init__(self, raw: "SgNode", parent: "Node | None", landmarks: frozenset[str]) -> None:
        extent = raw.range()
        self.start = extent.start.index
        self.end = extent.end.index
        self.kind = raw.kind()
        self.parent = parent
        self.outer: Node | None = parent if parent is None or parent.kind in landmarks else parent.outer
        self._raw = raw
        self._landmarks = landmarks
        self._children: list[Node] | None = None
        self._selected: dict[str, list[Node]] = {}

    @property
    def text(self) -> str:
        return self._raw.text()

    @property
    def children(self) -> "list[Node]":
        if self._children is None:
            self._children = [Node(raw, self, self._landmarks) for raw in self._raw.named_children()]
        return self._children

    def innermost(self, offset: int) -> "Node":
        """The smallest node around `offset`. The search starts here, so a nearby offset is found quickly."""
        node = self
        while node.parent and not node.start <= offset < node.end:
            node = node.parent
        while child := _around(node.children, offset):
            node = child
        return node

    def select(self, selector: str) -> "list[Node]":
        """The nodes that a selector names; see `Language`."""
        found = self._selected.get(selector)
        if found is None:
            found = self._selected[selector] = self._evaluate(selector) if selector else []
        return found

    def first(self, selector: str) -> "Node | None":
        found = self.select(selector)
        return found[0] if found else None

    def holds(self, selector: str, child: "Node") -> bool:
        return _around(self.select(selector), child.start) is child

    def has_error(self) -> bool:
        # A token that the parser made up is empty, but so may be a whole file or the inside of a string.
        suspects = self._raw.find_all({"rule": {"any": [{"kind": "ERROR"}, {"regex": r"\A\z"}]}})
        return self.start < self.end and any(not raw.kind().endswith(("_content", "heredoc_body")) for raw in suspects)

    def _evaluate(self, selector: str) -> "list[Node]":
        if "|" in selector:
            return next(filter(None, map(self.select, selector.split("|"))), [])
        if "+" in selector:
            return sorted((node for part in selector.split("+") for node in self.select(part)), key=_start)
        if "." in selector:
            step, _, rest = selector.partition(".")
            return [found for node in self.select(step) for found in node.select(rest)]
        return self._step(selector)

    def _step(self, step: str) -> "list[Node]":
        if step == "*":
            return self.children
        if step == "^":
            return [self.parent] if self.parent else []
        if step[0] == "#":
            return [child for child in self.children if child.kind == step[1:]]
        if step[0] == "=":
            return [self] if self.kind == step[1:] else []
        if step[0] == "!":
            return [] if self.select(step[1:]) else [self]
        if step == "rest":
            return self.children[1:]
        if step.isdigit():
            return self.children[int(step) : int(step) + 1]
        if step == "last":
            return self.children[-1:]
        if step[0] == ">":
            return self._adopt([raw.next() for raw in self._raw.children() if raw.kind() == step[1:]])
        if step[0] == "<":
            return self._adopt([raw.prev() for raw in self._raw.children() if raw.kind() == step[1:]])
        if step == "default":
            after = self._raw.next()
            value = after.next() if after and after.kind() == "=" else None
            return self.parent._adopt([value]) if self.parent else []
        return self._adopt(list(self._raw.field_children(step)))

    def _adopt(self, raws: "list[SgNode | None]") -> "list[Node]":
        found = (_around(self.children, raw.range().start.index) for raw in raws if raw)
        return [node for node in found if node]


def _around(nodes: list[Node], offset: int) -> Node | None:
    index = bisect_right(nodes, offset, key=_start) - 1
    return nodes[index] if index >= 0 and offset < nodes[index].end else None


def parse(text: str, grammar: str, landmarks: frozenset[str]) -> Node:
    from ast_grep_py import SgRoot

    # The parser takes neither a null nor a lone surrogate. One character for one keeps the offsets.
    return Node(SgRoot(re.sub("[\0\ud800-\udfff]", "?", text), grammar).root(), None, landmarks)
