"""The structure of a doc, whatever its format. Offsets count characters of the doc's text."""

from typing import Literal, NamedTuple

LinkKind = Literal["link", "image", "include", "doc", "label"]  # the last two: Sphinx :doc:, :ref:


class Region(NamedTuple):
    """A stretch that is not plain prose. Its delimiters lie outside `start` and `end`."""

    start: int
    end: int
    kind: Literal[
        "span",  # inline code: backticks, <code>, a role such as :func:, a directive's object name
        "example",  # a code block
        "comment",  # not rendered
        "metadata",  # front matter, an MDX import or export, a link's destination, a tag
    ]
    language: str = ""  # an example's language in lower case, or a span's role or directive


class Link(NamedTuple):
    start: int  # where `target` is written; for a reference-style link, in its definition
    target: str  # as written, without angle brackets or title
    kind: LinkKind = "link"


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    text: str  # as rendered, without markup or an explicit id
    id: str = ""  # the explicit id, which is among the doc's ids too


class Markup(NamedTuple):
    regions: list[Region]  # in order, never overlapping
    links: list[Link]  # in order; only rendered links, each written destination once
    headings: list[Heading]
    ids: list[str]  # explicit anchors: {#id}, id= and name= in HTML, `.. _label:`, `(label)=`
    has_generated_parts: bool  # an include, autodoc or component may add anchors that the text lacks
