"""The role of an identifier, from the slot that it fills."""

import re
from typing import NamedTuple

from docs_check.facts.occurrence import Role
from docs_check.facts.syntax.structure import Filled, Structure
from docs_check.facts.syntax.tree import Node

SELF_NAMES = frozenset({"self", "this", "cls"})
ENVIRONMENT = "env"
_LOADS_MODULE = r"(?:await )?(?:require|import)\(\s*[\"'`]([^\"'`]*)[\"'`]\s*\)[\w.]*"


class Meaning(NamedTuple):
    """An occurrence without its word and line."""

    role: Role
    owner: str = ""
    value: str | None = None
    bases: tuple[str, ...] = ()


def meaning_of(tree: Structure, filled: Filled) -> Meaning:
    slot, holder, _ = filled
    match slot.part:
        case "member":
            return _member(tree, filled)
        case "parameter":
            return _parameter(tree, filled)
        case "function" | "class" | "variable":
            return _declaration(tree, filled)
        case "method" | "field":
            return _class_member(tree, filled, slot.part)
        case "key" | "argument":
            return Meaning(slot.part, tree.taker(holder), tree.value(filled))
        case "assignment" | "entry" | "global":
            return Meaning("reference")
        case role:
            return Meaning(role, value=tree.value(filled))


def _declaration(tree: Structure, filled: Filled) -> Meaning:
    slot, holder, _ = filled
    if loaded := _loaded_module(holder.first(slot.value)):
        return loaded
    if tree.function_around(holder):
        return Meaning("local")
    role = _declared_role(tree, filled)
    owner = tree.class_name_around(holder)
    if role == "class":
        bases = (tree.last_name(base) for base in tree.unwrap(holder.select(slot.bases)) if _is_base(base))
        return Meaning("class", owner or "", bases=tuple(bases))
    if role == "function":
        return Meaning("function") if owner is None else Meaning("method", owner)
    return Meaning("constant" if owner is None else "field", owner or "", tree.value(filled))


def _is_base(node: Node) -> bool:
    return not node.kind.endswith(("comment", "argument", "arguments", "access_specifier", "lifetime"))


def _declared_role(tree: Structure, filled: Filled) -> Role:
    """Whether the name is given a class, a function or a plain value."""
    if filled.slot.part in ("class", "function"):
        return "class" if filled.slot.part == "class" else "function"
    value, parent = tree.value_node(filled), filled.name.parent
    if value and value.kind in tree.language.classes:
        return "class"
    if (value and value.kind in tree.language.functions) or (parent and parent.kind in tree.language.signatures):
        return "function"
    return "constant"


def _loaded_module(value: Node | None) -> Meaning | None:
    match = value and value.end - value.start < 200 and re.fullmatch(_LOADS_MODULE, value.text)
    return Meaning("import", match[1]) if match else None


def _class_member(tree: Structure, filled: Filled, role: Role) -> Meaning:
    slot, holder, _ = filled
    owner = tree.last_name(holder.first(slot.owner)) or tree.class_name_around(holder)
    if owner is None and role == "method":
        return Meaning("function")
    return Meaning(role, owner or "", tree.value(filled))


def _member(tree: Structure, filled: Filled) -> Meaning:
    slot, holder, _ = filled
    receiver = holder.first(slot.owner)
    if slot.owner and receiver is None:
        return Meaning("reference")
    owner = tree.last_name(receiver) if slot.owner else ENVIRONMENT
    target = tree.slot_of(holder)
    if target is None or target.slot.part not in ("variable", "assignment", "function", "class"):
        return Meaning("member", owner)
    role = _declared_role(tree, target)
    if target.slot.part == "class":
        return _declaration(tree, target)._replace(owner=owner)
    if target.slot.part == "function" or holder.kind == "qualified_identifier":
        return Meaning("method" if role == "function" else "field", owner, tree.value(target))
    if owner in SELF_NAMES:
        return Meaning("field", _self_name(tree, holder), tree.value(target))
    if owner == "exports":
        return Meaning(role, value=tree.value(target))
    if owner == "prototype" and receiver:
        return Meaning("method", tree.last_name(receiver.first(slot.owner)), tree.value(target))
    return Meaning("member", owner)


def _self_name(tree: Structure, node: Node) -> str:
    """The class that `this` is, or the function that stands in for one."""
    function = tree.function_around(node)
    return tree.class_name_around(node) or (tree.name_of(function) if function else "")


def _parameter(tree: Structure, filled: Filled) -> Meaning:
    language = tree.language
    node: Node | None = filled.holder
    while node and not tree.is_scope(node) and node.kind not in language.signatures:
        if node.kind == "variable_declarator" and (loaded := _loaded_module(node.first("value"))):
            return loaded
        node = node.parent
    owner = tree.name_of(node) if node else ""
    if node and (owner in language.constructors or node.kind in language.constructors):
        owner = tree.class_name_around(node) or owner
    return Meaning("parameter", owner, tree.value(filled))
