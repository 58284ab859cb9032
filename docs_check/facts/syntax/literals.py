"""What the text of a literal says."""

import re

from docs_check.facts.occurrence import Role

MAX_NAME_LENGTH = 200
MAX_EXPRESSION_LENGTH = 60
KEYWORD_VALUES = frozenset({"true", "false", "null", "none", "nil", "nullptr", "undefined"})

_QUOTED = r'''(?s)[A-Za-z0-9@$]{0,3}(#*)("""|\'\'\'|["'`])(.*)\2\1'''
_PLACEHOLDER = r"(?:<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}|[A-Z][A-Z0-9_:]*+)(?:\.\.\.)?"
_FLAG = r"--?(?:\[no-\])?\w[\w.-]*+"
_FLAGS = rf"(?:[ ,/|]*+{_FLAG}(?:=\S*+| ?{_PLACEHOLDER})*+)++"
_NUMBER = r"\.?\d[\w.']*+"
_NAMED_CONSTANT = r"(?:\w+(?:\.|::))*[A-Z]\w*+"


def unquote(literal: str) -> str:
    """A string without its prefix and quotes, or a symbol without its colon."""
    if literal[:1] == ":" and literal[1:2] != ":":
        literal = literal[1:]
    match = re.fullmatch(_QUOTED, literal)
    return match[3] if match else literal


def role_in_string(word: str, string: str) -> Role:
    """`string` where the literal is the name as a whole, alone or as a flag's or command's usage."""
    if word == string:
        return "string"
    if len(string) > MAX_NAME_LENGTH:
        return "text"
    if re.fullmatch(_FLAGS, string):
        flags = re.findall(r"(?:^|[ ,/|])--?(?:\[no-\])?(\w[\w.-]*)", string)
        return "string" if word in flags else "text"
    usage = re.fullmatch(rf"([\w:.-]+)(?: (?=[<\[]){_PLACEHOLDER})+", string)
    return "string" if usage and usage[1] == word else "text"


def is_constant(expression: str) -> bool:
    """Whether it is a keyword value, a number, or short arithmetic such as `30 * time.Second`."""
    if len(expression) > MAX_EXPRESSION_LENGTH:
        return False
    if expression.lower() in KEYWORD_VALUES:
        return True
    operand = rf"[-+~( ]*+(?:{_NUMBER}|{_NAMED_CONSTANT})[ )]*+"
    arithmetic = re.fullmatch(rf"{operand}(?:(?:\*\*|<<|>>|//|[-+*/%|]){operand})*", expression)
    return bool(arithmetic and re.search(r"\b\d", expression))


def struct_tag_at(tag: str, offset: int) -> tuple[str, str] | None:
    """The key and value of the `key:"value"` pair whose value holds `offset`."""
    for pair in re.finditer(r'([\w-]+):"((?:[^"\\]|\\.)*)"', tag):
        if pair.start(2) <= offset < pair.end(2):
            return pair[1], pair[2]
    return None
