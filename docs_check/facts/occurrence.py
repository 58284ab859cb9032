"""What a word does at one place in a code file."""

from typing import Literal, NamedTuple

Role = Literal[
    # The file defines the word.
    "function",  # also a macro or a shell function
    "class",  # any named type: struct, interface, trait, enum, alias, module
    "method",
    "field",  # an attribute, property or enum member, also `self.word = ...`
    "constant",  # a variable outside any function or class
    "parameter",  # also a key destructured from one
    "key",  # of a dict or object literal, or of a config file
    "script",  # of a package manifest: npm and Composer scripts, Python entry points
    "target",  # of Make or just
    "extra",  # a Python extra or a Cargo feature
    # The file uses the word.
    "import",  # also a re-export
    "member",  # `receiver.word`
    "argument",  # `call(word=...)`
    "local",  # a function's own variable, or a use of it or of a parameter
    "reference",  # any other identifier
    "string",  # a whole string, symbol or struct tag value, apart from a flag's dashes and placeholder
    "text",  # part of a longer string
    "comment",  # also a docstring
    "word",  # the file is not parsed, so nothing more is known
]


class Occurrence(NamedTuple):
    word: str
    role: Role
    line: int
    # A method's or field's type, a parameter's function (the type, for a constructor), a key's parent,
    # a member's receiver, the call or decorator that takes an argument or string, an import's module.
    owner: str = ""
    # The literal that a constant, field, key or argument is given, or a parameter's default, without
    # quotes. For a string or text, the whole string.
    value: str | None = None
    bases: tuple[str, ...] = ()  # the types that a class extends or embeds
