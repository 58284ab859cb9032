"""The labels of a Sphinx project, which any of its pages may refer to."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.mentions.sites import Site
from docs_check.paths import folder_of

BUILT_IN = ("genindex", "modindex", "py-modindex", "search")


class Labels:
    def __init__(self, docs: Docs, site: Site) -> None:
        self._docs = docs
        self._site = site

    def page_with(self, label: str) -> Doc | None:
        name = _normal(label)
        word = max(re.findall(r"\w+", name.rpartition(":")[2]), key=len, default="")
        holders = (page for page, lower in self._pages if word in lower)  # spares the others their parsing
        return next((page for page in holders if name in self._labels_of(page)), None)

    def may_come_from_elsewhere(self, label: str) -> bool:
        """Another project, an extension or a docstring may define it."""
        config = self._site.config
        if label in BUILT_IN or re.search(r"intersphinx_mapping|def setup\(|gallery|click|argparse|autoapi", config):
            return True
        snapshot, needle = self._docs.snapshot, re.sub(r"\W", ".", label)
        found = (self._docs.text(path) for path in snapshot.search([rf"_{needle}:"], []) if path in snapshot.entries)
        return any(f"_{label}:" in text for text in found)

    @cached_property
    def _pages(self) -> list[tuple[Doc, str]]:
        """Also the docs in the folders above, which are commonly included."""
        above = (
            path for path in self._docs.paths if f"{self._site.folder}/".startswith(f"{folder_of(path)}/".lstrip("/"))
        )
        paths = dict.fromkeys([*self._site.pages, *sorted(above)])
        return [(page, page.text.lower()) for path in paths if (page := self._docs.get(path))]

    def _labels_of(self, page: Doc) -> Iterator[str]:
        yield from map(_normal, page.markup.ids)
        if "autosectionlabel" in self._site.config:
            has_prefix = re.search(r"(?m)^autosectionlabel_prefix_document\s*=\s*True", self._site.config)
            name = posixpath.splitext(page.path.removeprefix(f"{self._site.folder}/"))[0]
            yield from (_normal(f"{name}:{each.text}" if has_prefix else each.text) for each in page.markup.headings)


def _normal(label: str) -> str:
    return " ".join(label.lower().split())
