"""One file's text, read with whatever its name calls for."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from docs_check.facts.occurrence import Occurrence
from docs_check.facts.syntax.places import Place, find_places

# A tree takes about 190 times the memory of its text.
MAX_PARSED_LENGTH = 400_000


class Reader(Protocol):
    @property
    def is_broken(self) -> bool: ...

    def occurrences(self, places: list[Place]) -> list[Occurrence]: ...


class SourceFile:
    """`text` has "\\n" line ends and no byte-order mark. It is parsed once, when first needed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def is_broken(self) -> bool:
        """Whether a syntax error may hide definitions."""
        return self._reader.is_broken

    def occurrences(self, words: Collection[str], lines: Iterable[int] | None = None) -> list[Occurrence]:
        """Every whole-word occurrence of `words`, in file order.

        With `lines`, only those on these lines; a use of a local variable may then read as a `reference`.
        """
        places = find_places(self.text, words) if lines is None else self._places_on(lines, words)
        return self._reader.occurrences(places) if places else []

    def _places_on(self, lines: Iterable[int], words: Collection[str]) -> list[Place]:
        """Search these lines alone, then put the places back where they stand in the file."""
        starts = self._line_starts
        numbers = sorted(number for number in lines if number < len(starts))
        texts = [self.text[starts[number - 1] : starts[number]] for number in numbers]
        joined = list(accumulate(map(len, texts), initial=0))
        return [
            Place(starts[numbers[line - 1] - 1] + start - joined[line - 1], word, numbers[line - 1], is_part)
            for start, word, line, is_part in find_places("".join(texts), words)
        ]

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.text.split("\n")), initial=0))

    @cached_property
    def _reader(self) -> Reader:
        from docs_check.facts.syntax.languages import language_of
        from docs_check.facts.syntax.tree import is_safe_to_parse

        name = self.path.rpartition("/")[2]
        is_small = len(self.text) <= MAX_PARSED_LENGTH
        language = language_of(name, self.text)
        if language and is_small and is_safe_to_parse(self.text):
            from docs_check.facts.syntax.code import CodeReader

            return CodeReader(language, self.text)

        from docs_check.facts.syntax.scanners import scan_comments, scanner_of
        from docs_check.facts.syntax.spans import SpanReader

        scan = scanner_of(name) if is_small else scan_comments
        return SpanReader(name, scan(self.text))
