"""Reads the places of a parsed file."""

import re
from functools import cached_property

from docs_check.facts.occurrence import Occurrence
from docs_check.facts.syntax.language import Language
from docs_check.facts.syntax.literals import role_in_string, struct_tag_at
from docs_check.facts.syntax.manifests import is_dependency_table
from docs_check.facts.syntax.names import Meaning, meaning_of
from docs_check.facts.syntax.places import Place
from docs_check.facts.syntax.structure import Structure
from docs_check.facts.syntax.tree import Node, parse

# Whether a word is a function's own, for each function that says.
Bindings = dict[tuple[str, Node], bool]


class CodeReader:
    def __init__(self, language: Language, text: str) -> None:
        self._language = language
        self._text = text
        self._tree = Structure(language)
        landmarks = language.strings.union(
            language.comments, language.interpolations, language.functions, language.classes, language.imports
        )
        self._root = parse(text, language.grammar, landmarks | {"ERROR"})

    @cached_property
    def is_broken(self) -> bool:
        return self._root.has_error()

    def occurrences(self, places: list[Place]) -> list[Occurrence]:
        bindings: Bindings = {}
        found = []
        node = self._root
        for place in places:
            node = node.innermost(place.start)
            meaning = self._meaning(place, node, bindings)
            if not place.is_part or self._is_operand(place, node, meaning):
                found.append((place, node, meaning))
        # A name can be used above the line that binds it.
        return [self._resolve(place, node, meaning, bindings) for place, node, meaning in found]

    def _is_operand(self, place: Place, node: Node, meaning: Meaning) -> bool:
        """Whether the hyphen next to the word is a minus sign."""
        if meaning.role in ("comment", "text"):
            return False
        return _is_token(node, place) or node.kind in self._language.token_lists

    def _resolve(self, place: Place, node: Node, meaning: Meaning, bindings: Bindings) -> Occurrence:
        role, owner, value, bases = meaning
        if role in ("reference", "local"):
            for scope in self._tree.scopes(node):
                if (is_own := bindings.get((place.word, scope))) is not None:
                    role = "local" if is_own else "reference"
                    break
        return Occurrence(place.word, role, place.line, owner, value, bases)

    def _meaning(self, place: Place, node: Node, bindings: Bindings) -> Meaning:
        language = self._language
        quoting = module = None
        outer: Node | None = node
        while outer:
            kind = outer.kind
            if kind == "ERROR":
                return Meaning("word")
            if kind in language.comments:
                return Meaning("comment")
            if kind in language.imports:
                module = outer
            elif quoting is None and (kind in language.strings or kind in language.interpolations):
                quoting = outer
            outer = outer.outer
        if module:
            source = module.first(language.imports[module.kind])
            return Meaning("import", self._tree.string(source) if source else "")
        if quoting and quoting.kind in language.strings:
            return self._in_string(place, quoting)
        return self._in_code(place, node, bindings)

    def _in_code(self, place: Place, node: Node, bindings: Bindings) -> Meaning:
        tree = self._tree
        if node.parent and node.parent.kind in self._language.token_lists:
            return self._in_token_list(place, node)
        filled = tree.slot_of(node) if _is_token(node, place) else None
        if filled is None:
            return self._in_string(place, node) if node.kind in self._language.bare_strings else Meaning("reference")
        meaning = meaning_of(tree, filled)
        if filled.slot.part == "global" or meaning.role in ("local", "parameter"):
            function = tree.function_around(node if meaning.role == "parameter" else filled.holder)
            if function:
                bindings.setdefault((place.word, function), filled.slot.part != "global")
        return meaning

    def _in_token_list(self, place: Place, node: Node) -> Meaning:
        if receiver := re.search(r"(\w*)(?:(?<!\.)\.|::)\Z", self._before(place.start)):
            return Meaning("member", receiver[1])
        if given := re.match(
            r' ?= ?(?![=>])(?:"([^"]*)"|(\d[\w.]*|true|false)\b)?', self._text[place.end : place.end + 200]
        ):
            return Meaning("argument", self._tree.taker(node), given[1] or given[2])
        return Meaning("reference")

    def _before(self, offset: int) -> str:
        return self._text[max(0, offset - 60) : offset]

    def _in_string(self, place: Place, node: Node) -> Meaning:
        language, tree = self._language, self._tree
        parent_kind = node.parent.kind if node.parent else None
        if parent_kind == language.docstring_parent:
            return Meaning("comment")
        string = tree.string(node)
        if parent_kind == language.struct_tag_parent and (tag := struct_tag_at(node.text, place.start - node.start)):
            return Meaning("string" if place.word in tag[1].split(",") else "text", *tag)
        if place.word == string and (named := self._named_by_string(node)):
            return named
        keyword = parent_kind in language.token_lists and re.search(r"(\w+) ?= ?\Z", self._before(node.start))
        owner = keyword[1] if keyword else tree.taker(node)
        if place.word == string and (role := language.declaring.get(owner)):
            return Meaning(role, tree.class_name_around(node) or "")
        return Meaning(role_in_string(place.word, string), owner, string)

    def _named_by_string(self, node: Node) -> Meaning | None:
        filled = self._tree.slot_of(node)
        if filled is None or filled.slot.part in ("member", "variable", "assignment"):
            return None
        if filled.slot.part not in ("key", "entry", "argument"):
            return meaning_of(self._tree, filled)
        owner = self._tree.taker(filled.holder)
        if owner == "extras_require":
            return Meaning("extra", owner)
        return Meaning("import" if is_dependency_table(owner) else "key", owner, self._tree.value(filled))


def _is_token(node: Node, place: Place) -> bool:
    """Whether the node is the word, apart from sigils (`@@name`) and Ruby's endings (`name?`)."""
    if node.start == place.start and node.end == place.end:
        return True
    return node.end - node.start <= len(place.word) + 2 and node.text.strip("@$#?!=`") == place.word
