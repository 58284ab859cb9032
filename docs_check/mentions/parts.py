"""The named part of a file that an include asks for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_check.mentions.doc import Doc
from docs_check.mentions.markup import Link

_OPTIONS = r"[ \t]*(?:\n[ \t]*:[\w-]+:.*)+"
_OPTION = r"(?m):(pyobject|start-after|start-at|end-before|end-at): +(\S.*?)[ \t]*$"


class Part(NamedTuple):
    start: int  # in the doc
    name: str
    signs: tuple[str, ...]  # patterns that the included file must match

    def is_in(self, text: str) -> bool:
        return all(re.search(sign, text) for sign in self.signs)


def parts_of(doc: Doc, link: Link) -> Iterator[Part]:
    end = link.start + len(link.target)
    if named := re.compile(r"[:#]([A-Za-z_][\w-]*)").match(doc.text, end):
        name = named[1]
        is_heading = named[0][0] == "#" and link.target.endswith(".md")  # VitePress takes a heading for a region
        if not is_heading:
            # A snippet's section in MkDocs, an anchor in mdBook, a region in VitePress.
            yield Part(named.start(1), name, (rf"(?i)(?:\[\s*start\s*:|ANCHOR:|region)\s*{name}(?![\w-])",))
    elif options := re.compile(_OPTIONS).match(doc.text, end):
        for option in re.compile(_OPTION).finditer(doc.text, *options.span()):
            if option[1] == "pyobject":
                signs = tuple(rf"\b(?:def|class)\s+{re.escape(name)}\b" for name in option[2].split("."))
            else:
                signs = (re.escape(option[2].strip("\"'")),)
            yield Part(option.start(2), option[2], signs)
