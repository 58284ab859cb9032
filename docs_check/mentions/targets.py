"""Where a link leads: on GitHub, or on a site that is built from the docs."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from docs_check.facts.project import Project
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.mentions.markup import Link
from docs_check.paths import folder_of, folders_above, has_doc_format, inside, is_in_doc_folder, name_of

_SITE_CONFIGS = tuple(
    "mkdocs.y zensical.toml docusaurus.config. book.toml conf.py _config.yml _quarto.yml hugo. astro.config."
    " next.config. nuxt.config. docs.json mint.json _sidebar.md".split()
)
_PAGE_SUFFIXES = (".md", ".mdx", ".rst", ".txt")
_INDEXES = ("index.md", "index.mdx", "index.rst", "_index.md", "README.md", "readme.md", "Readme.md", "README.rst")
_SITE_ROOTS = ("public", "static", "content", "docs", "src", "source", "pages", "content/docs", "src/content/docs")
_RAW_FILE = (
    r"https?://(?:raw\.githubusercontent\.com/([^/]+/[^/]+)/(?:refs/heads/)?|cdn\.jsdelivr\.net/gh/([^/]+/[^/@]+)@)"
    r"(?:main|master|HEAD)(?=/)"
)
_OWN_FILE = r"(?:/(?:-/)?(?:blob|tree|raw)(?:/refs/heads)?/(?:main|master|HEAD|trunk|develop)(/[^#?]*)?|/?(?=#))"


class Address(NamedTuple):
    """A link's target, taken apart. Offsets count from the start of the target."""

    path: str  # decoded; empty for the same page
    path_start: int
    path_end: int
    fragment: str | None
    is_from_root: bool  # a URL of this repository, so that `path` is exact


class Targets:
    def __init__(self, docs: Docs, project: Project) -> None:
        self._docs = docs
        self._snapshot = docs.snapshot
        self._project = project

    def address(self, link: Link) -> Address | None:
        """None for a link that leaves the repository, or that a template fills in."""
        target, start = link.target, 0
        is_url = re.match(r"[A-Za-z][\w+.-]*:|//|www\.", target) is not None
        if is_url:
            if (start := self._own_prefix(target)) == 0:
                return None
        elif re.search(r"[{}<>$*|]|%s|\.\.\.", target):
            return None
        rest, has_fragment, fragment = target.partition("#")
        written = rest[start:].partition("?")[0]
        path = written
        if "%" in written:
            from urllib.parse import unquote

            path = unquote(written)
        return Address(path, start, start + len(written), fragment if has_fragment else None, is_url)

    def _own_prefix(self, url: str) -> int:
        """How much of the URL names this repository's default branch; 0 if it does not."""
        if raw := re.match(_RAW_FILE, url):
            return raw.end() if f"github.com/{(raw[1] or raw[2]).lower()}" in self._project.homes else 0
        match = re.match(rf"https?://(?:www\.)?([^/]+/[^/]+/[^/#]+){_OWN_FILE}(?=$|[#?])", url)
        if match is None or match[1].lower() not in self._project.homes:
            return 0
        return match.start(2) if match[2] else match.end()

    def file_of(self, doc: Doc, link: Link, address: Address) -> str | None:
        """The file or folder that the link leads to, if there is one."""
        if not address.path and not address.is_from_root:
            return doc.path
        for place in self.places(doc, link, address):
            for path in [place] if address.is_from_root else _pages_at(place):
                if self._snapshot.has(path) or self._is_beyond_sight(path):
                    return path
        return None

    def places(self, doc: Doc, link: Link, address: Address) -> Iterator[str]:
        """The paths that the link may mean, the plainest first."""
        path = address.path
        if address.is_from_root:
            bases = [""]
        elif path.startswith(("/", "@/")):
            above = list(folders_above(doc.path))
            bases = ["", *above, *(inside(folder, root) for folder in above for root in _SITE_ROOTS)]
        else:
            bases = [folder_of(doc.path)]
            if self.is_on_site(doc):
                # A page is served as a folder; a translation falls back on the original.
                bases += [
                    posixpath.splitext(doc.path)[0],
                    re.sub(r"/[a-z]{2}(-\w+)?(?=/|$)", "/en", bases[0], count=1),
                ]
            if link.kind == "include" or (self.is_on_site(doc) and not path.startswith(".")):
                bases += folders_above(doc.path)
        for base in bases:
            place = posixpath.normpath(inside(base, path.removeprefix("@/").lstrip("/")))
            yield "" if place == "." else place

    def _is_beyond_sight(self, path: str) -> bool:
        """It lies in a submodule, or behind a symbolic link."""
        entries = self._snapshot.entries
        return any(folder in entries and not entries[folder].is_regular for folder in folders_above(path))

    def page_at(self, path: str) -> Doc | None:
        """The doc that a reader sees at the path, whose headings a fragment may name."""
        pages = [path] if path in self._snapshot.entries else [inside(path, index) for index in _INDEXES]
        return next((doc for page in pages if has_doc_format(page) and (doc := self._docs.get(page))), None)

    def is_on_site(self, doc: Doc) -> bool:
        if doc.path.endswith(".mdx") or (doc.text.startswith("---\n") and is_in_doc_folder(doc.path)):
            return True
        sites = [folder for folder in folders_above(doc.path) if folder in self._site_folders]
        return any(sites) or (bool(sites) and (is_in_doc_folder(doc.path) or doc.path.startswith(("content/", "src/"))))

    @cached_property
    def _site_folders(self) -> set[str]:
        found = {folder_of(path) for path in self._snapshot.entries if name_of(path).startswith(_SITE_CONFIGS)}
        hidden = (folder for folder in self._snapshot.folders if folder.endswith((".vitepress", ".vuepress")))
        return found | set(map(folder_of, hidden))


def _pages_at(place: str) -> list[str]:
    """A site leaves out a page's suffix, or makes it `.html`."""
    stem = place.removesuffix(".html")
    return [place, *(stem + suffix for suffix in _PAGE_SUFFIXES)]
