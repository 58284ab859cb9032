"""HTML and JSX inside Markdown: comments, tags and what their attributes name."""

import re

from docs_check.mentions.builder import MASK, Builder
from docs_check.mentions.markup import Heading, Region

_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*\})*\}"
_VALUE = rf"""(?:"[^"]*+"|'[^']*+'|{_BRACES}|[^\s"'<>{{]++)"""
_IN_TAG = rf"[\w:@.#-]++(?:\s*+=\s*+{_VALUE})?|\{{\.\.\.\w+\}}"
_TAG = rf"<(?<!\\<)(/?)([A-Za-z][\w.-]*+)(?:\s++(?:{_IN_TAG})){{0,64}}\s*+/?>"
_ATTRIBUTE = r"""\s([\w:@.#-]++)\s*+=\s*+(?:\{?"([^"]*)"|\{?'([^']*)'|([^\s"'<>{]+))"""
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def read_comments(doc: Builder, prose: str, opening: str, closing: str) -> None:
    start = prose.find(opening)
    while start >= 0:
        end = prose.find(closing, start + len(opening))
        if end < 0:
            return
        start += len(opening)
        if prose.startswith("@include:", start):  # VitePress
            path_start = doc.trimmed(start + len("@include:"), end)[0]
            path = re.split(r"[#{]", doc.text[path_start:end], maxsplit=1)[0]
            doc.link(path_start, path_start + len(path), "include")
            doc.metadata(start, end)
        else:
            doc.regions.append(Region(start, end, "comment"))
        start = prose.find(opening, end)


def read_tags(doc: Builder, prose: str) -> None:
    """`prose` is the doc's text with code and comments masked."""
    opened: dict[str, re.Match[str]] = {}
    for tag in re.finditer(_TAG, prose):
        doc.metadata(*tag.span())
        name = tag[2].lower()
        if not tag[1]:
            doc.has_generated_parts |= tag[2][0].isupper() and not tag[2].isupper()
            _read_attributes(doc, tag)
            if name == "code" and "pre" in opened:
                opened["pre code"] = tag
                del opened["pre"]
            else:
                opened[name] = tag
        elif name == "code" and "pre code" in opened:
            _read_element(doc, "pre", opened.pop("pre code"), tag)
        elif name in opened:
            _read_element(doc, name, opened.pop(name), tag)


def _read_attributes(doc: Builder, tag: re.Match[str]) -> None:
    if "=" not in tag[0]:
        return
    for attribute in re.compile(_ATTRIBUTE).finditer(tag.string, *tag.span()):
        name = attribute[1].lower()
        start, end = attribute.span(attribute.lastindex or 0)
        value = tag.string[start:end]
        if "{" in value or MASK in value:  # filled in by a template
            continue
        if name in ("id", "name"):
            doc.ids.append(value)
        elif name == "href":
            doc.link(start, end)
        elif name in ("src", "poster"):
            doc.link(start, end, "image")
        elif name == "srcset":
            for candidate in re.finditer(r"([^\s,]\S*)(?:(?<=,)|[^,]*)", value):
                first = start + candidate.start()
                doc.link(first, first + len(candidate[1].rstrip(",")), "image")


def _read_element(doc: Builder, name: str, opening: re.Match[str], closing: re.Match[str]) -> None:
    start, end = opening.end(), closing.start()
    if name in ("code", "kbd", "tt"):
        doc.span(start, end)
    elif name == "pre":
        language = re.search(r"""\blang(?:uage-|=["']?)([\w+#-]+)""", opening[0])
        doc.regions.append(Region(start, end, "example", language[1].lower() if language else ""))
    elif name in ("script", "style"):
        doc.metadata(start, end)
    elif name in _HEADINGS:
        text = re.sub(_TAG, "", doc.text[start:end])
        if "&" in text:
            from html import unescape

            text = unescape(text)
        explicit = re.search(r"""\sid=["']?([^\s"'>]+)""", opening[0])
        level = int(name[1])
        doc.headings.append(
            Heading(opening.start(), closing.end(), level, text.strip(), explicit[1] if explicit else "")
        )
