"""Collects the parts of a doc in any order and turns them into a `Markup`.

Patterns in the parsers are plain strings: `re` compiles each on first use, so a doc pays only for its syntax.
"""

import re
from bisect import bisect_right

from docs_check.mentions.markup import Heading, Link, LinkKind, Markup, Region

MASK = "\0"
_URL = r"https?://[^\s<>\0\"`|]+"
_LINK_ROLES: dict[str, LinkKind] = {"doc": "doc", "ref": "label", "numref": "label", "download": "link"}


class Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.regions: list[Region] = []
        self.links: list[Link] = []
        self.headings: list[Heading] = []
        self.ids: list[str] = []
        self.has_generated_parts = False

    def metadata(self, start: int, end: int) -> None:
        self.regions.append(Region(start, end, "metadata"))

    def link(self, start: int, end: int, kind: LinkKind = "link") -> None:
        start, end = self.trimmed(start, end)
        if start < end:
            self.links.append(Link(start, self.text[start:end], kind))
            self.metadata(start, end)
            self.has_generated_parts |= kind == "include"

    def span(self, start: int, end: int, language: str = "") -> None:
        self.regions.append(Region(*self.trimmed(start, end), "span", language))

    def role(self, name: str, start: int, end: int) -> None:
        """A Sphinx role, whose content lies between `start` and `end`."""
        start, end = self.target_of(start, end)
        last_part = name.rpartition(":")[2]
        if name.startswith("external"):
            self.metadata(start, end)
        elif last_part in _LINK_ROLES:
            self.link(start, end, _LINK_ROLES[last_part])
        else:
            written = self.text[start:end]
            name_alone = written.lstrip("~!") if last_part in ("file", "samp") else written.lstrip("~!.")
            self.span(end - len(name_alone), end, last_part)

    def target_of(self, start: int, end: int) -> tuple[int, int]:
        """The target in `title <target>`, or else all of it."""
        opening = self.text.rfind("<", start, end)
        if opening >= 0 and self.text[end - 1] == ">":
            return opening + 1, end - 1
        return start, end

    def trimmed(self, start: int, end: int) -> tuple[int, int]:
        rest = self.text[start:end].lstrip()
        return end - len(rest), end - len(rest) + len(rest.rstrip())

    def bare_urls(self, prose: str) -> None:
        for match in re.finditer(_URL, prose):
            url = match[0].rstrip(".,:;!?*_~']}")
            if url.count(")") > url.count("("):
                url = url[: url.rindex(")")].rstrip(".,:;!?*_~']})")
            self.link(match.start(), match.start() + len(url))

    def embed(self, inner: Markup, offset: int) -> None:
        """Take over the markup of a stretch that was parsed on its own."""
        self.regions += [r._replace(start=r.start + offset, end=r.end + offset) for r in inner.regions]
        self.links += [link._replace(start=link.start + offset) for link in inner.links]
        self.headings += [h._replace(start=h.start + offset, end=h.end + offset) for h in inner.headings]
        self.ids += inner.ids
        self.has_generated_parts |= inner.has_generated_parts

    def masked(self, *also: tuple[int, int]) -> str:
        """The text with each region so far, and each stretch in `also`, replaced by MASK."""
        pieces = []
        position = 0
        for start, end in sorted([*(region[:2] for region in self.regions), *also]):
            if end > position:
                start = max(start, position)
                pieces += [self.text[position:start], MASK * (end - start)]
                position = end
        return "".join([*pieces, self.text[position:]])

    def build(self) -> Markup:
        """Of overlapping regions the outer one stays, and what lies in a comment is dropped."""
        regions: list[Region] = []
        for region in sorted(self.regions, key=lambda region: (region.start, -region.end)):
            if region.start < region.end and (not regions or regions[-1].end <= region.start):
                regions.append(region)
        edges = [edge for region in regions if region.kind == "comment" for edge in region[:2]]

        def rendered(offset: int) -> bool:
            return bisect_right(edges, offset) % 2 == 0

        links = {link.start: link for link in reversed(self.links) if rendered(link.start)}
        headings = sorted(heading for heading in self.headings if rendered(heading.start))
        return Markup(regions, sorted(links.values()), headings, self.ids, self.has_generated_parts)
