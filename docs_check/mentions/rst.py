"""The structure of a reStructuredText doc, read line by line."""

import re
from itertools import accumulate

from docs_check.mentions.builder import MASK, Builder
from docs_check.mentions.markup import Heading, LinkKind, Markup, Region

_ADORNMENTS = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
_DIRECTIVE = r"\.\. +(?:\|[^|]+\| +)?(\w[\w:+.-]*?) ?::(?: +|$)"
_TARGET = r"(?:\.\. +_(`[^`]+`|[^:]+):|__)(?: +|$)"
_OPTION = r":([\w-]+):(?: +|$)"
# Inline markup may wrap, but not past a blank line.
_INLINE = (
    r"``(?=\S)(?P<literal>(?:[^`\n]|`(?!`)|\n(?![ \t]*\n))+`*?)``(?!`)"
    r"|(?<![\w`\\])(?:(?P<target>_)|:(?P<role>[\w+.:-]{1,40}):)?"
    r"`(?=\S)(?P<content>(?:[^`\n]|\n(?![ \t]*\n))+)`(?P<reference>__?)?"
)
_FILE_DIRECTIVES: dict[str, LinkKind] = {
    "image": "image",
    "figure": "image",
    "include": "include",
    "literalinclude": "include",
    "mdinclude": "include",
}
_OBJECT_DIRECTIVES = (
    "attribute class classmethod cmdoption confval currentmodule data decorator describe enum envvar "
    "exception func function macro member method module option property setting staticmethod struct type var"
)
_EXAMPLE_ENDINGS = ("example", "run", "code", "console", "code-block", "doctest", "ipython", "-literal")
_TEST_DIRECTIVES = ("testsetup", "testcleanup", "testoutput")
_UNREAD_DIRECTIVES = ("raw", "math", "graphviz", "mermaid", "meta", "index", "highlight", "role")


def parse_rst(text: str) -> Markup:
    scanner = _Scanner(text)
    line = 0
    while line < len(scanner.lines):
        line = scanner.read(line)
    _read_inline(scanner.doc, scanner.doc.masked(*scanner.adornments))
    return scanner.doc.build()


def parse_toctree(entries: str) -> Markup:
    """The body of a toctree directive."""
    doc = Builder(entries)
    # Options are `:name: value`, or in MyST YAML between two `---`.
    for entry in re.finditer(r"(?m)^[ \t]*+(?!---|[\w-]++:(?: (?!.*>$)|$))([^\s:].*)", entries):
        start, end = doc.target_of(*doc.trimmed(*entry.span(1)))
        target = entries[start:end]
        if "://" in target:
            doc.link(start, end)
        elif target != "self" and not target.startswith(".. ") and set(target).isdisjoint("*?["):
            doc.link(start, end, "doc")
    return doc.build()


def _read_inline(doc: Builder, prose: str) -> None:
    for found in re.finditer(_INLINE, prose):
        start, end = found.span("content")
        if MASK in found[0]:
            continue
        if found["literal"]:
            doc.span(*found.span("literal"))
        elif found["role"]:
            doc.metadata(*found.span("role"))
            doc.role(found["role"], start, end)
        elif found["target"]:
            doc.ids.append(found["content"])
        elif not found["reference"]:
            doc.span(start, end)
        elif found["content"].endswith(">") and "<" in found["content"]:
            _read_destination(doc, *doc.target_of(start, end))
    if "://" in prose:
        doc.bare_urls(doc.masked())


def _read_destination(doc: Builder, start: int, end: int) -> None:
    written = doc.text[start:end].strip()
    if written.endswith("_") or "\n" in written:  # another target's name, or a wrapped address
        doc.metadata(start, end)
    else:
        doc.link(start, end)


def _rendered(title: str) -> str:
    def shown(found: re.Match[str]) -> str:
        content = found["literal"] or found["content"].partition(" <")[0]
        return content[1:].rpartition(".")[2] if found["role"] and content.startswith("~") else content

    return re.sub(r"\*\*?([^*\s][^*]*)\*\*?", r"\1", re.sub(_INLINE, shown, title))


def _is_adornment(line: str) -> bool:
    return line[:1] in _ADORNMENTS and not line.strip(line[0]) and line not in ("..", "::")


class _Scanner:
    """Each reading method takes a line's index and returns that of the next line to read."""

    def __init__(self, text: str) -> None:
        written = text.split("\n")
        self.doc = Builder(text)
        self.lines = [line.strip() for line in written]
        self.adornments: list[tuple[int, int]] = []
        self._starts = [0, *accumulate(len(line) + 1 for line in written)]
        self._margins = [line[: len(line) - len(line.lstrip())] for line in written]
        self._levels: dict[tuple[str, bool], int] = {}

    def read(self, index: int) -> int:
        line = self.lines[index]
        if not line:
            return index + 1
        # A block may start on a list item's first line.
        column = len(line) - len(line.lstrip("*+- ")) if line.startswith(("* ", "- ", "+ ")) else 0
        if line.startswith((".. ", "__ "), column) or line == "..":
            return self._explicit(index, column)
        if after_heading := self._heading(index):
            return after_heading
        if line.startswith(">>> "):
            end = next((i for i in range(index, len(self.lines)) if not self.lines[i]), len(self.lines))
            return self._example(index, end, "pycon")
        if line.endswith("::") and not self._line(index + 1):
            bullet = re.match(r"(?:[*+-]|(?:\d+|#)[.)]) +", line)
            return self._example(index + 1, self._block_end(index, bullet.end() if bullet else 0), "")
        return index + 1

    def _line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def _start(self, index: int) -> int:
        return self._starts[index] + len(self._margins[index])

    def _end(self, index: int) -> int:
        return self._start(index) + len(self.lines[index])

    def _block_end(self, index: int, column: int) -> int:
        """The line after the last one that is indented past `column` of this line."""
        indent = len(self._margins[index].expandtabs()) + column
        end = index + 1
        for following in range(index + 1, len(self.lines)):
            if self.lines[following]:
                if len(self._margins[following].expandtabs()) <= indent:
                    break
                end = following + 1
        return end

    def _heading(self, index: int) -> int | None:
        overlined = _is_adornment(self.lines[index])
        title, underline = self._line(index + overlined), self._line(index + overlined + 1)
        last = index + overlined + 1
        if not title or not _is_adornment(underline) or self._margins[index] or self._margins[last]:
            return None
        if len(underline) < min(len(title), 4) or (overlined and underline != self.lines[index]):
            return None
        level = self._levels.setdefault((underline[0], overlined), len(self._levels) + 1)
        self.doc.headings.append(Heading(self._start(index), self._end(last), level, _rendered(title)))
        self.adornments += [(self._start(i), self._end(i)) for i in ([index, last] if overlined else [last])]
        return last + 1

    def _example(self, first: int, end: int, language: str) -> int:
        first = next((index for index in range(first, end) if self.lines[index]), end)
        if first < end:
            self.doc.regions.append(Region(self._starts[first], self._end(end - 1), "example", language))
        return end

    def _explicit(self, index: int, column: int) -> int:
        line, start = self.lines[index][column:], self._start(index) + column
        if directive := re.match(_DIRECTIVE, line):
            self.doc.metadata(start, start + directive.end())
            return self._directive(index, column, directive[1].lower(), start + directive.end())
        if line.startswith(".. [") or (line == ".." and not self._line(index + 1)):
            return index + 1  # a footnote is prose, and an empty comment takes no block
        if target := re.match(_TARGET, line):
            end = self._block_end(index, column) if self._line(index + 1) else index + 1
            self.doc.metadata(start, self._end(end - 1))
            if start + target.end() < self._end(end - 1):
                _read_destination(self.doc, start + target.end(), self._end(end - 1))
            elif target[1]:
                self.doc.ids.append(target[1].strip("`"))
            return end
        end = self._block_end(index, column)
        self.doc.regions.append(Region(start + 2, self._end(end - 1), "comment"))
        return end

    def _directive(self, index: int, column: int, full_name: str, argument: int) -> int:
        name = full_name.rpartition(":")[2]
        line_end = self._end(index)
        body = self._options(index + 1)
        if name in _FILE_DIRECTIVES:
            if not self.doc.text.startswith("<", argument):  # <name> comes with docutils
                self.doc.link(argument, line_end, _FILE_DIRECTIVES[name])
        elif name in _OBJECT_DIRECTIVES.split() or name.startswith("auto"):
            self.doc.span(argument, line_end, name)
            self.doc.has_generated_parts = True
        elif name.endswith(_EXAMPLE_ENDINGS) or name in _TEST_DIRECTIVES:
            self.doc.metadata(argument, line_end)
            language = self.doc.text[argument:line_end].lower() if "code" in name else ""
            return self._example(body, max(body, self._block_end(index, column)), language)
        elif name in ("toctree", *_UNREAD_DIRECTIVES):
            end = self._block_end(index, column)
            block = self.doc.text[line_end : self._end(end - 1)]
            self.doc.metadata(argument, line_end + len(block))
            if name == "toctree":
                self.doc.embed(parse_toctree(block), line_end)
            return end
        return body

    def _options(self, index: int) -> int:
        while self._line(index) and self._margins[index] and (option := re.match(_OPTION, self.lines[index])):
            value, end = self._start(index) + option.end(), self._end(index)
            self.doc.metadata(self._start(index), value)
            if option[1] == "target":
                _read_destination(self.doc, value, end)
            elif option[1] == "name":
                self.doc.ids.append(self.doc.text[value:end])
            index += 1
        return index
