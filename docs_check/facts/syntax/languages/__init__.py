"""Which table describes a file. Each module here holds the tables of related languages."""

import re
from importlib import import_module

from docs_check.facts.syntax.language import Language, each

# Suffixes, and whole names of files that have none.
_BY_SUFFIX = {
    **each("py pyi pyw", "python.PYTHON"),
    **each("js jsx mjs cjs", "javascript.JAVASCRIPT"),
    **each("ts mts cts", "javascript.TYPESCRIPT"),
    **each("rb rake gemspec ru rakefile gemfile", "ruby.RUBY"),
    **each("sh bash zsh", "shell.SHELL"),
    **each("yml yaml", "yaml.YAML"),
    **each("kt kts", "kotlin.KOTLIN"),
    # The C++ grammar reads a C header, but not the other way round.
    **each("h cc cpp cxx hh hpp hxx", "c.CPP"),
    "c": "c.C",
    "cs": "csharp.CSHARP",
    "go": "go.GO",
    "java": "java.JAVA",
    "php": "php.PHP",
    "rs": "rust.RUST",
    "swift": "swift.SWIFT",
    "tsx": "javascript.TSX",
}
_SUFFIX_BY_PROGRAM = {
    "python": "py",
    "node": "js",
    "ruby": "rb",
    "php": "php",
    **each("sh bash zsh dash ksh", "sh"),
}


def language_of(file_name: str, text: str) -> Language | None:
    suffix = file_name.lower().removesuffix(".example").removesuffix(".sample").rpartition(".")[2]
    if "." not in file_name and suffix not in ("rakefile", "gemfile"):
        shebang = re.match(rf"#!.*?\b({'|'.join(_SUFFIX_BY_PROGRAM)})[\d.]*\b", text)
        suffix = _SUFFIX_BY_PROGRAM[shebang[1]] if shebang else ""
    if suffix not in _BY_SUFFIX:
        return None
    module, _, table = _BY_SUFFIX[suffix].partition(".")
    language: Language = getattr(import_module(f"{__name__}.{module}"), table)
    return language
