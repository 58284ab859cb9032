"""The table that describes a language to the classifier."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from docs_check.facts.occurrence import Role

T = TypeVar("T")
Part = (
    Role
    | Literal[
        "variable",  # a constant, field or local, by where it stands
        "assignment",  # defines nothing, unless its target is a member such as `this.name`
        "entry",  # a key only if it is quoted
        "global",  # says that the name is not the function's own
    ]
)


class Slot(NamedTuple):
    """A place for a name in a node of some kind. All but `part` and `within` are selectors."""

    part: Part
    name: str = "name"
    value: str = ""
    owner: str = ""
    bases: str = ""
    within: str = ""  # the kind that the node's parent must have


def kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


def each(names: str, value: T) -> dict[str, T]:
    return dict.fromkeys(names.split(), value)


class Language(NamedTuple):
    """Node kinds of one tree-sitter grammar.

    A selector leads from one node to others:

    - to children: `field`, `#kind`, `*`, and by position `0`, `1`, `rest`, `last`
    - to the child after or before a token, here the colon: `>:`, `<:`
    - to the parent: `^`; to the sibling after a following `=`: `default`
    - to the node itself if it has a kind (`=kind`) or lacks a field (`!field`)
    - `a.b` takes two steps, `a+b` takes both, and `a|b` takes `b` where `a` finds nothing
    """

    grammar: str
    slots: Mapping[str, list[Slot]]
    strings: frozenset[str]
    comments: frozenset[str] = kinds("comment")
    interpolations: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()  # nodes that have locals
    classes: Mapping[str, str] = {}  # nodes that have members, and their name
    wrappers: Mapping[str, str] = {}  # nodes between a slot and its names, and the way through
    calls: Mapping[str, str] = {}  # nodes that take arguments or a subscript, and what is called
    imports: Mapping[str, str] = {}  # nodes in which every name is imported, and their module
    signatures: frozenset[str] = frozenset()  # wrappers that make a declared name a function
    bare_strings: frozenset[str] = frozenset()  # strings without quotes, unless a slot holds them
    token_lists: frozenset[str] = frozenset()  # macro arguments, which the grammar leaves unparsed
    constructors: frozenset[str] = frozenset()  # by name, or by kind where they have none
    declaring: Mapping[str, Role] = {}  # names of calls or variables whose strings declare a name
    docstring_parent: str = ""
    struct_tag_parent: str = ""
