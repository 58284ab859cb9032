"""Questions about a tree that a language's table answers: what a node is named, holds and stands in."""

from collections.abc import Iterator
from typing import NamedTuple

from docs_check.facts.syntax.language import Language, Slot
from docs_check.facts.syntax.literals import MAX_NAME_LENGTH, is_constant, unquote
from docs_check.facts.syntax.tree import Node

# How far a literal may stand below the call or name that takes it.
MAX_OWNER_DISTANCE = 8


class Filled(NamedTuple):
    """A slot of `holder`, and the name in it."""

    slot: Slot
    holder: Node
    name: Node


class Structure:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._names: dict[Node, str] = {}
        self._values: dict[tuple[Node, Slot], dict[Node, Node]] = {}
        self._strings: dict[Node, str] = {}

    def slot_of(self, name: Node) -> Filled | None:
        """The slot that holds `name`, directly or through wrappers."""
        node = name
        while holder := node.parent:
            for slot in self._slots(holder):
                if holder.holds(slot.name, node):
                    return Filled(slot, holder, name)
            way = self.language.wrappers.get(holder.kind)
            if not way or not holder.holds(way, node):
                break
            node = holder
        return None

    def value_node(self, filled: Filled) -> Node | None:
        """What the name is given; in `a, b = 1, 2`, its own share."""
        slot, holder, name = filled
        if not slot.value:
            return None
        if (holder, slot) not in self._values:
            names, values = self.unwrap(holder.select(slot.name)), self.unwrap(holder.select(slot.value))
            if slot.part == "parameter":
                values = values * len(names)  # a Swift parameter has a label and a name
            pairs = zip(names, values, strict=True) if len(names) == len(values) else ()
            self._values[holder, slot] = dict(pairs)
        return self._values[holder, slot].get(name)

    def value(self, filled: Filled) -> str | None:
        node = self.value_node(filled)
        if node is None:
            return None
        if node.kind in self.language.strings or node.kind in self.language.bare_strings:
            is_template = any(child.kind in self.language.interpolations for child in node.children)
            return None if is_template else self.string(node)
        text = node.text.strip() if node.end - node.start <= MAX_NAME_LENGTH else ""
        if is_constant(text):
            return text
        # The body of a C macro is not parsed.
        return unquote(text) if text[:1] == '"' and not node.children else None

    def string(self, node: Node) -> str:
        if node not in self._strings:
            self._strings[node] = unquote(node.text)
        return self._strings[node]

    def unwrap(self, nodes: list[Node]) -> list[Node]:
        found, pending = [], nodes[::-1]
        while pending:
            node = pending.pop()
            if inner := node.select(self.language.wrappers.get(node.kind, "")):
                pending.extend(reversed(inner))
            else:
                found.append(node)
        return found

    def last_name(self, node: Node | None) -> str:
        """`c` for `a.b.c`, `a.c(x)`, `c[x]` and `*c<T>`."""
        while node:
            if node.kind in self.language.strings:
                return self.string(node)
            if not node.children:
                return node.text.lstrip("$@#")
            node = node.first(self._way_to_name(node)) or node.children[0]
        return ""

    def _way_to_name(self, node: Node) -> str:
        if way := self.language.calls.get(node.kind):
            return way
        members = (slot.name for slot in self._slots(node) if slot.part == "member")
        return next(members, self.language.wrappers.get(node.kind, ""))

    def name_of(self, node: Node) -> str:
        """The name that a function or class declares, or else the one it is assigned to."""
        if node not in self._names:
            ways = [slot.name for slot in self._slots(node) if slot.part in ("function", "method", "key")]
            way = self.language.classes.get(node.kind) or "|".join(ways)
            named = node if node.kind in self.language.signatures else node.first(way)
            self._names[node] = self.last_name(named) or self._assigned_name(node) or ""
        return self._names[node]

    def taker(self, node: Node) -> str:
        """The nearest call, subscripted receiver, key or variable that takes `node`."""
        for _ in range(MAX_OWNER_DISTANCE):
            parent = node.parent
            if parent is None:
                break
            if name := self._assigned_name(node):
                return name
            callee = parent.first(self.language.calls.get(parent.kind, ""))
            if callee and callee.end <= node.start:
                return self.last_name(callee)
            if self.is_scope(parent):
                break
            node = parent
        return ""

    def _assigned_name(self, node: Node) -> str | None:
        if holder := node.parent:
            for slot in self._slots(holder):
                if holder.holds(slot.value, node):
                    return self.last_name(holder.first(slot.name))
        return None

    def is_scope(self, node: Node) -> bool:
        return node.kind in self.language.functions or node.kind in self.language.classes

    def scopes(self, node: Node) -> Iterator[Node]:
        """The functions and classes around `node`, innermost first."""
        outer = node.outer
        while outer:
            if self.is_scope(outer):
                yield outer
            outer = outer.outer

    def function_around(self, node: Node) -> Node | None:
        """The function that `node` is local to."""
        scope = next(self.scopes(node), None)
        return scope if scope and scope.kind in self.language.functions else None

    def class_name_around(self, node: Node) -> str | None:
        classes = (scope for scope in self.scopes(node) if scope.kind in self.language.classes)
        return next(map(self.name_of, classes), None)

    def _slots(self, node: Node) -> list[Slot]:
        slots = self.language.slots.get(node.kind)
        if not slots:
            return []
        parent_kind = node.parent.kind if node.parent else ""
        return [slot for slot in slots if not slot.within or slot.within == parent_kind]
