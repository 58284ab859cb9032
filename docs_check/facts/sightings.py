"""Where lost names still occur in today's code. Files are searched once, and parsed only as far as needed."""

from collections.abc import Collection, Container, Iterator
from functools import cached_property
from typing import NamedTuple

from docs_check.facts.code import Code
from docs_check.facts.occurrence import Occurrence
from docs_check.facts.syntax.places import search_word

_FILES_PARSED = 60  # a word in more files than this is in everyday use, whatever they do with it


class Sighting(NamedTuple):
    path: str
    occurrence: Occurrence


class Sightings:
    """`words` are all that will be asked for. `likely` files are looked at before the code is searched.

    `docs` are passed over: an imported note may look like code by its path.
    """

    def __init__(self, code: Code, words: Collection[str], likely: Collection[str], docs: Container[str]) -> None:
        self._code = code
        self._words = words
        self._likely = [path for path in likely if path not in docs]
        self._docs = docs
        self._found: dict[tuple[str, str], list[Occurrence]] = {}

    def of(self, words: Collection[str]) -> Iterator[Sighting]:
        """Every occurrence outside a comment."""
        parsed = 0
        for path in self._paths():
            text = self._code.text(path)
            held = [word for word in words if any(search_word(text, word))]
            if path in self._code.unreadable or (held and parsed >= _FILES_PARSED):
                yield from (Sighting(path, Occurrence(word, "word", 1)) for word in held or words)
                continue
            parsed += bool(held)
            for word in held:
                if (path, word) not in self._found:
                    self._found[path, word] = self._code.source(path).occurrences([word])
                yield from (Sighting(path, each) for each in self._found[path, word] if each.role != "comment")

    def _paths(self) -> Iterator[str]:
        yield from self._likely
        yield from self._searched

    @cached_property
    def _searched(self) -> list[str]:
        return [path for path in self._code.holding(self._words) if path not in self._likely and path not in self._docs]
