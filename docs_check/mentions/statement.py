"""The words around a place in a doc that say what it is about."""

import re
from typing import NamedTuple

from docs_check.mentions.doc import Doc
from docs_check.mentions.voice import sentence_at

_REACH = 1200
# What opens an entry of a reference list: a heading, a list item, a term, a directive or a flag.
_ENTRY = r"(?m)<dt\b|^[ \t]*(?:#+ |[-*+] |\d+\. |\.\. [\w:]+:: |--?\w|(?:\*\*|``?)[^\n]{1,80}(?:\*\*|``?)\W*$)"
_ATTRIBUTE = r"(?i)^\W*(default|type|env|required|since|values?|options?|example)\b"


class Statement(NamedTuple):
    sentence: str  # in a table, the cell
    label: str  # the start of its entry, table row or paragraph
    heading: str
    column: str  # in a table, the column's header


def statement_at(doc: Doc, start: int, end: int) -> Statement:
    headings = doc.headings_above(start)
    heading = headings[0].text if headings else ""
    number = doc.line_at(start)
    line, offset = doc.lines[number - 1], start - doc.line_start(number)
    header = _table_header(doc, number)
    if header is None:
        return Statement(sentence_at(doc, start, end), _label(doc, start), heading, "")
    cells, index = _cells(line), len(_cells(line[:offset] + "x")) - 1
    column = "".join(_cells(header)[index : index + 1])
    return Statement("".join(cells[index : index + 1]), " ".join(cells[:2]), heading, column)


def _cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip().removeprefix("|"))


def _table_header(doc: Doc, number: int) -> str | None:
    for index in range(number - 1, 0, -1):
        if "|" not in doc.lines[index]:
            return None
        if re.fullmatch(r"[\s|:]*-[\s|:-]*", doc.lines[index]):
            return doc.lines[index - 1]
    return None


def _label(doc: Doc, offset: int) -> str:
    first = max(offset - _REACH, doc.section_start(offset))
    text = doc.text[first:offset]
    entries = [each for each in re.finditer(_ENTRY, text) if not re.match(_ATTRIBUTE, text[each.start() :][:30])]
    paragraph = text.rpartition("\n\n")[2]
    if entries and (entries[-1].start() >= len(text) - len(paragraph) or not entries[-1][0].lstrip().startswith("#")):
        return text[entries[-1].start() :][:200].partition("\n\n")[0]
    return paragraph[:200]
