"""Reads pyromark's events: code, links and headings."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from docs_check.mentions.builder import Builder
from docs_check.mentions.markup import Heading, LinkKind, Region

# Heading attributes stay off: they would swallow the end of `GET /users/{id}`.
_OPTIONS = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
_EXPLICIT_ID = r"(?:\{(?:/\*)?:? *(?:\.[\w-]+ +)*|\[)#([^\s{}\[\]*]++)[^{}\[\]]*[}\]]\Z"
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_BLOCK = 256


class Fence(NamedTuple):
    opening: int  # where the first backtick or tilde is
    start: int
    end: int
    info: str


def _character_offsets(data: bytes) -> Callable[[int], int]:
    """Turns an offset into UTF-8 bytes into one that counts characters."""
    if data.isascii():
        return int

    def count(start: int, end: int) -> int:
        return len(data[start:end].translate(None, _CONTINUATION_BYTES))

    before = [0, *accumulate(count(start, start + _BLOCK) for start in range(0, len(data), _BLOCK))]
    return lambda offset: before[offset // _BLOCK] + count(offset - offset % _BLOCK, offset)


def _label_key(label: str) -> str:
    return " ".join(label.split()).casefold()


class EventReader:
    """`view` is the doc's text, rewritten for a CommonMark parser with every offset kept."""

    def __init__(self, doc: Builder, view: str) -> None:
        data = view.encode(errors="replace")
        self.doc = doc
        self.fences: list[Fence] = []
        self.link_texts: list[tuple[int, int]] = []
        self._view = data.decode()
        self._offset = _character_offsets(data)
        self._open_links: list[dict[str, str]] = []
        self._references: dict[str, LinkKind] = {}
        self._words: list[str] | None = None  # of the heading being read
        self._image_depth = 0
        self._fence_info: str | None = None
        self._last: dict[str, int] = {}  # the range of the event before this one

    def read(self) -> None:
        events: Any = pyromark.events_with_range(self._view, options=_OPTIONS)
        for event, place in events:
            if type(event) is str:
                event = {"Text": "\n"}
            [(name, value)] = event.items()
            if name == "Text" or name == "Code":
                if self._words is not None and not self._image_depth:
                    self._words.append(value)
                if name == "Code":
                    self._code(*self._range(place))
            elif name == "End":
                self._end(value, place)
            elif name == "Start" and type(value) is dict:
                self._start(value)
                place = {"start": place["start"], "end": place["start"]}
            self._last = place
        if self._references:
            self._definitions()

    def _range(self, place: Any) -> tuple[int, int]:
        return self._offset(place["start"]), self._offset(place["end"])

    def _start(self, tag: dict[str, Any]) -> None:
        [(name, value)] = tag.items()
        if name == "Heading":
            self._words = []
        elif name in ("Link", "Image"):
            self._open_links.append(value)
            self._image_depth += name == "Image"
        elif name == "CodeBlock":
            self._fence_info = None if value == "Indented" else value["Fenced"]
        elif name == "FootnoteDefinition":
            self.doc.ids += [prefix + value for prefix in ("fn-", "fn:", "fnref-", "fnref:")]

    def _end(self, tag: Any, place: dict[str, int]) -> None:
        if tag == "Link":
            self._link("link", *self._range(place))
        elif tag == "Image":
            self._image_depth -= 1
            self._link("image", *self._range(place))
        elif tag == "CodeBlock":
            self._code_block(*self._range(place))
        elif type(tag) is dict and "Heading" in tag:
            self._heading(int(tag["Heading"][1]), *self._range(place))

    def _code(self, start: int, end: int) -> None:
        written = self._view[start:end]
        ticks = len(written) - len(written.lstrip("`"))
        has_role = self._view.endswith("}", 0, start)
        role = has_role and re.search(r"(?<!\$)\{([a-z][\w:+-]*)\}\Z", self._view[max(0, start - 40) : start])
        if role:
            self.doc.metadata(start - len(role[0]), start)
            self.doc.role(role[1], start + ticks, end - ticks)
            return
        start, end = start + ticks, end - ticks
        if "{:" in written and (language := re.search(r"\{:[\w.-]+\}\Z", self._view[start:end])):
            self.doc.metadata(end - len(language[0]), end)  # `code{:ts}` asks for highlighting
            end -= len(language[0])
        self.doc.span(start, end)

    def _code_block(self, start: int, end: int) -> None:
        if self._fence_info is None:
            self.doc.regions.append(Region(start, end, "example"))
            return
        text = self.doc.text
        end = start + len(self._view[start:end].rstrip(" \t"))
        first = text.find("\n", start, end) + 1 or end
        last_line = max(first, text.rfind("\n", start, end) + 1)
        closed = self._offset(self._last["end"]) < end and text[last_line:end].rstrip().endswith(("```", "~~~"))
        self.fences.append(Fence(start, first, last_line if closed else end, self._fence_info))

    def _heading(self, level: int, start: int, end: int) -> None:
        text = "".join(self._words or ())
        self._words = None
        explicit = re.search(_EXPLICIT_ID, text) if text.endswith(("}", "]")) else None
        if explicit:
            text = text[: explicit.start()].rstrip()
            self.doc.ids.append(explicit[1])
        end = self.doc.trimmed(start, end)[1]
        self.doc.headings.append(Heading(start, end, level, text, explicit[1] if explicit else ""))

    def _link(self, kind: LinkKind, start: int, end: int) -> None:
        link = self._open_links.pop()
        text_end = self._offset(self._last["end"])
        self.link_texts.append((start, end))
        if link["link_type"] == "Autolink":
            self.doc.link(start + 1, end - 1)
        elif link["link_type"] == "Inline":
            opening = self._view.find("](", text_end, end)
            if opening >= 0:
                self._destination(opening + 2, end - 1, kind)
        elif link["link_type"] != "Email":
            self._references.setdefault(_label_key(link["id"]), kind)
            if link["link_type"] == "Reference":
                self.doc.metadata(max(start, self._view.rfind("[", start, end)) + 1, end - 1)

    def _destination(self, start: int, end: int, kind: LinkKind) -> None:
        self.doc.metadata(start, end)
        found = re.compile(r"(?:[ \t]*\n[ \t>]*|[ \t]*)(?:<([^>]*)>|([^ \t\n]*))").match(self._view, start, end)
        if found and not self._view.startswith(("{{", "{%"), found.start(found.lastindex or 0)):
            self.doc.link(*found.span(found.lastindex or 0), kind)

    def _definitions(self) -> None:
        for label, definition in pyromark.reference_definitions(self._view, options=_OPTIONS).items():
            start, end = self._range(definition["span"])
            if kind := self._references.get(_label_key(label)):
                self.doc.metadata(start, end)
                self._destination(self._view.find("]:", start, end) + 2, end, kind)
