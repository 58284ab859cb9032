"""The files that an agent file pulls in by writing `@path`."""

import re
from collections.abc import Iterator

from docs_check.mentions.doc import Doc
from docs_check.mentions.markup import Link

_IMPORT = re.compile(r"@(?<!\S@)([\w.][\w./-]*\w)")


def imports_of(doc: Doc, *, only_notes: bool = False) -> Iterator[Link]:
    """With `only_notes`, just the plain text files, which are docs only because they are imported."""
    for match in _IMPORT.finditer(doc.text):
        if only_notes and "." in match[1].rpartition("/")[2] and not match[1].lower().endswith(".txt"):
            continue
        if doc.region_at(match.start()) is None:
            yield Link(match.start(1), match[1], "include")
