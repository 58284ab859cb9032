"""One doc: its text, its structure, and the places where it says a name."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from docs_check.findings import Cause, Finding
from docs_check.mentions.markup import Heading, Markup, Region
from docs_check.paths import MARKDOWN_SUFFIXES, RST_SUFFIXES, is_agent_file

if TYPE_CHECKING:
    from docs_check.mentions.anchors import Anchors

_CONTEXT = 300  # characters on each side of a mention that are read, however long its line is


class Doc:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._mentions: dict[tuple[str, tuple[str, ...]], list[Mention]] = {}

    @property
    def is_suite(self) -> bool:
        return self.path.endswith(".json")

    @cached_property
    def is_rst(self) -> bool:
        lower = self.path.lower()
        is_markdown = lower.endswith((*MARKDOWN_SUFFIXES, "readme.txt")) or is_agent_file(lower)
        return lower.endswith((*RST_SUFFIXES, ".txt")) and not is_markdown

    @cached_property
    def markup(self) -> Markup:
        if self.is_suite:
            from docs_check.mentions.suite import parse_suite

            return parse_suite(self.text)
        if self.is_rst:
            from docs_check.mentions.rst import parse_rst

            return parse_rst(self.text)
        from docs_check.mentions.markdown import parse_markdown

        return parse_markdown(self.text, mdx=self.path.lower().endswith(".mdx"))

    @cached_property
    def anchors(self) -> "Anchors":
        from docs_check.mentions.anchors import Anchors

        return Anchors(self.markup)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def region_at(self, offset: int) -> Region | None:
        regions = self.markup.regions
        index = bisect_right(regions, offset, key=lambda region: region.start) - 1
        return regions[index] if index >= 0 and offset < regions[index].end else None

    def headings_above(self, offset: int) -> list[Heading]:
        """The headings of the section at `offset` and of those that hold it, innermost first."""
        index = bisect_right(self.markup.headings, offset, key=lambda heading: heading.start)
        return self._heading_trails[index]

    @cached_property
    def _heading_trails(self) -> list[list[Heading]]:
        trails: list[list[Heading]] = [[]]
        for heading in self.markup.headings:
            trails.append([heading, *(outer for outer in trails[-1] if outer.level < heading.level)])
        return trails

    def section_start(self, offset: int) -> int:
        return next((heading.start for heading in self.headings_above(offset)), 0)

    def section_at(self, offset: int) -> tuple[int, int]:
        """Where the section at `offset` starts and ends, with its subsections."""
        own = next(iter(self.headings_above(offset)), None)
        headings = self.markup.headings
        first = bisect_right(headings, offset, key=lambda heading: heading.start)
        later = (headings[n] for n in range(first, len(headings)) if own is None or headings[n].level <= own.level)
        return self.section_start(offset), next((heading.start for heading in later), len(self.text))

    def mentions(self, name: str, after: tuple[str, ...] = ("",)) -> list["Mention"]:
        """Each rendered place where `name` stands, exactly so spelled, and is no part of a longer word.

        With `after`, only those that follow one of these strings.
        """
        if (name, after) not in self._mentions:
            self._mentions[name, after] = list(self._find(name, after))
        return self._mentions[name, after]

    def _find(self, name: str, after: tuple[str, ...]) -> Iterator["Mention"]:
        text, start = self.text, self.text.find(name)
        while start >= 0:
            end = start + len(name)
            is_whole = not _joins(text, end) and not _joins(text[max(start - 2, 0) : start][::-1])
            if is_whole and text.endswith(after, 0, start):
                region = self.region_at(start)
                if region is None or region.kind in ("span", "example"):
                    yield Mention(self, start, end, region)
            start = text.find(name, end)

    def finding(
        self, rule: str, start: int, reference: str, replacement: str | None, message: str, cause: Cause
    ) -> Finding:
        line = self.line_at(start)
        column = start - self.line_start(line) + 1
        return Finding(rule, self.path, line, column, reference, replacement, message, cause, self.lines[line - 1])


_joins = re.compile(r"-?[A-Za-z0-9_]").match


class Mention(NamedTuple):
    doc: Doc
    start: int
    end: int
    region: Region | None  # None in prose

    @property
    def text(self) -> str:
        return self.doc.text[self.start : self.end]

    @property
    def in_span(self) -> bool:
        return self.region is not None and self.region.kind == "span"

    @property
    def in_example(self) -> bool:
        return self.region is not None and self.region.kind == "example"

    @property
    def lead(self) -> str:
        """What stands before it on its line, within its code span if it is in one."""
        first = max(self.region.start if self.region else 0, self.start - _CONTEXT)
        return self.doc.text[first : self.start].rpartition("\n")[2]

    @property
    def tail(self) -> str:
        """What stands after it on its line, within its code span if it is in one."""
        last = min(self.region.end if self.region else len(self.doc.text), self.end + _CONTEXT)
        return self.doc.text[self.end : last].partition("\n")[0]

    def finding(self, rule: str, replacement: str | None, message: str, cause: Cause) -> Finding:
        return self.doc.finding(rule, self.start, self.text, replacement, message, cause)
