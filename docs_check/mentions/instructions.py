"""The comments with which a doc silences a line, a section or itself, or says what a section covers."""

import re
from collections.abc import Iterator

from docs_check.mentions.doc import Doc
from docs_check.mentions.markup import Region


def instructions(doc: Doc) -> Iterator[tuple[Region, str, list[str]]]:
    """Each `docs-check: WORD ARGUMENT...` comment."""
    if "docs-check" not in doc.text:
        return
    for region in doc.markup.regions:
        if region.kind == "comment":
            match = re.match(r"\s*docs-check\s*:\s*([\w-]*\w)(.*)", doc.text[region.start : region.end], re.DOTALL)
            if match:
                yield region, match[1].lower(), match[2].split()


def silenced_lines(doc: Doc) -> list[range]:
    return [lines for region, word, _ in instructions(doc) if (lines := _lines_of(doc, region, word))]


def section_meant(doc: Doc, comment: Region) -> tuple[int, int]:
    """The section that holds the comment; right above a heading, the section that starts there."""
    line = _line_meant(doc, comment)
    return doc.section_at(doc.line_start(line) + len(doc.lines[line - 1]))


def _line_meant(doc: Doc, comment: Region) -> int:
    own = doc.line_at(comment.end)
    before = doc.text[doc.line_start(doc.line_at(comment.start)) : comment.start]
    if re.search(r"\w", before + doc.text[comment.end : doc.line_start(own + 1)]):
        return own  # the comment shares a line with text
    return next((n for n in range(own + 1, len(doc.lines) + 1) if doc.lines[n - 1].strip()), own)


def _lines_of(doc: Doc, comment: Region, word: str) -> range | None:
    if word == "ignore-file":
        return range(len(doc.lines) + 1)
    if word == "ignore":
        return range(doc.line_at(comment.end), _end_of_block(doc, _line_meant(doc, comment)) + 1)
    if word == "ignore-section":
        start, end = section_meant(doc, comment)
        return range(doc.line_at(start), doc.line_at(max(end - 1, 0)) + 1)
    return None


def _end_of_block(doc: Doc, line: int) -> int:
    """No comment can stand inside an example, so one above it covers all of it."""
    if re.match(r"\s*(```|~~~|\.\. [\w:-]+::|::$)", doc.lines[line - 1]):
        later = (region for region in doc.markup.regions if region.start > doc.line_start(line))
        if (region := next((each for each in later if each.kind != "metadata"), None)) and region.kind == "example":
            return doc.line_at(max(region.end - 1, region.start))
    return line
