"""The names that the product's own code brings into being, and where."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from docs_check.change.snapshot import Snapshot
from docs_check.facts.code import Code
from docs_check.facts.lost import Kind, kind_of
from docs_check.facts.occurrence import Occurrence
from docs_check.facts.syntax.languages import language_of
from docs_check.paths import is_code, is_in_doc_folder, name_of
from docs_check.words import words_in

_TASK_FILES = frozenset("package.json composer.json deno.json pyproject.toml makefile justfile".split())
_DATA_SUFFIXES = (".json", ".jsonc", ".yml", ".yaml")
_MACHINE_MADE = re.compile(r"(?i)do not edit|@generated|auto-?generated")


class Name(NamedTuple):
    kind: Kind | None
    occurrence: Occurrence
    path: str
    lines: list[str]  # of its file

    @property
    def word(self) -> str:
        return self.occurrence.word

    @property
    def line(self) -> str:
        return self.lines[self.occurrence.line - 1]


class Survey:
    def __init__(self, snapshot: Snapshot) -> None:
        self.names_by_path: dict[str, list[Name]] = {}
        self.reach: Counter[str] = Counter()  # how many files say a word
        code = Code(snapshot)
        for path in sorted(filter(_is_product, snapshot.entries)):
            text = code.text(path)
            is_readable = name_of(path).lower() in _TASK_FILES or language_of(name_of(path), text)
            if is_readable and not _MACHINE_MADE.search(text[:400]):
                words = words_in(text).union(re.findall(r'"([\w-]+(?::[\w-]+)+)" ?:', text))
                self.reach.update(words)
                self.names_by_path[path] = list(_names(code, path, words))
        self._definitions: defaultdict[tuple[str, str], int] = defaultdict(int)
        for name in self.names("symbol", "member", "parameter"):
            self._definitions[name.occurrence.owner, name.word] += 1

    def names(self, *kinds: Kind) -> Iterator[Name]:
        return (name for names in self.names_by_path.values() for name in names if name.kind in kinds)

    def is_defined_once(self, word: str, owner: str = "") -> bool:
        return self._definitions[owner, word] == 1


def _is_product(path: str) -> bool:
    is_data = path.endswith(_DATA_SUFFIXES) and name_of(path) not in _TASK_FILES
    return is_code(path) and not (is_data or is_in_doc_folder(path) or "/." in f"/{path}")


def _names(code: Code, path: str, words: set[str]) -> Iterator[Name]:
    lines = code.text(path).split("\n")
    for each in code.source(path).occurrences(words):
        if each.role not in ("comment", "text", "reference", "local", "import"):
            yield Name(kind_of(each, path, lines[each.line - 1].strip()), each, path, lines)
