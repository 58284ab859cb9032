"""A benchmark suite read as a doc: each ground truth is a claim about the code, under its question as a heading."""

import re

from docs_check.mentions.markup import Heading, Markup, Region

_STRING = r'"((?:[^"\\]|\\.)*+)"'


def parse_suite(text: str) -> Markup:
    regions: list[Region] = []
    headings = []
    read = 0
    for field in re.finditer(rf'"(question|ground_truth|expect)"\s*:\s*(?:{_STRING}|\[((?:\s*{_STRING},?)*+))', text):
        if field[1] == "question" and field[2] is not None:
            headings.append(Heading(*field.span(2), 1, field[2]))
        start, end = field.span(2 if field[2] is not None else 3)
        regions.append(Region(read, start, "metadata"))
        code = _STRING if field[2] is None else "`([^`]+)`"
        regions += [Region(*span.span(1), "span") for span in re.compile(code).finditer(text, start, end)]
        read = end
    return Markup([*regions, Region(read, len(text), "metadata")], [], headings, [], False)
