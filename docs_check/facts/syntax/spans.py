"""Reads the places of a file that a scanner has cut into spans."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from docs_check.facts.occurrence import Occurrence, Role
from docs_check.facts.syntax.literals import role_in_string
from docs_check.facts.syntax.manifests import role_of_key
from docs_check.facts.syntax.places import Place


class Span(NamedTuple):
    start: int
    end: int
    role: Role
    parents: tuple[str, ...] = ()
    value: str | None = None


class SpanReader:
    # A scanner reads on past whatever it does not understand.
    is_broken = False

    def __init__(self, file_name: str, spans: Iterable[Span]) -> None:
        self._file_name = file_name
        self._spans = list(spans)
        self._starts = [span.start for span in self._spans]

    def occurrences(self, places: list[Place]) -> list[Occurrence]:
        return [self._occurrence(place) for place in places if not place.is_part]

    def _occurrence(self, place: Place) -> Occurrence:
        index = bisect_right(self._starts, place.start) - 1
        if index < 0 or place.start >= self._spans[index].end:
            return Occurrence(place.word, "word", place.line)
        start, end, role, parents, value = self._spans[index]
        if role == "string":
            role = role_in_string(place.word, value or "")
        elif role in ("key", "target", "constant") and (start, end) != (place.start, place.end):
            role, value = "text", None
        elif role == "key":
            role = role_of_key(self._file_name, parents)
        return Occurrence(place.word, role, place.line, parents[-1] if parents else "", value)
