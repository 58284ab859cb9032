"""Which file a link names: on GitHub, or on a site that is built from the docs."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from docs_check.facts.project import Project
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.mentions.homes import Homes
from docs_check.mentions.labels import Labels
from docs_check.mentions.markup import Link
from docs_check.mentions.sites import USUAL_ROOTS, Site, Sites, slug_of
from docs_check.paths import folder_of, folders_above, has_doc_format, inside, name_of

_PAGE_SUFFIXES = (".md", ".mdx", ".rst", ".txt", ".ipynb")
_INDEXES = ("index.md", "index.mdx", "index.rst", "_index.md", "README.md", "readme.md", "Readme.md", "README.rst")
_ROOT = r"^(?:@site|@)?/+"


class Address(NamedTuple):
    """A link's target, taken apart. Offsets count from the start of the target."""

    path: str  # decoded; empty for the same page
    path_start: int
    path_end: int
    fragment: str | None
    is_from_root: bool  # a URL of this repository, so that `path` is exact
    site: Site | None  # for a URL of the project's own site

    @property
    def is_route(self) -> bool:
        """It names a page as a site serves it, and not by its file."""
        return not self.is_from_root and posixpath.splitext(self.path.rstrip("/"))[1] in ("", ".html")


class Targets:
    def __init__(self, docs: Docs, project: Project) -> None:
        self.docs = docs
        self.sites = Sites(docs, project)
        self._snapshot = docs.snapshot
        self._homes = Homes(docs, project)
        self._labels: dict[Site, Labels] = {}
        self._hosts: dict[str, list[str]] = {}

    def address(self, link: Link) -> Address | None:
        """None for a link that leaves the repository, or that a template fills in."""
        target, start, site = link.target, 0, None
        if re.search(r"[{}<>$*|]|%s|\.\.\.", target):
            return None
        if re.match(r"[A-Za-z][\w+.-]*:|//|www\.", target):
            start = self._homes.prefix_of(target)
            site, start = (None, start) if start else self.sites.at(target) or (None, 0)
            if not start:
                return None
        rest, has_fragment, fragment = target.partition("#")
        written = rest[start:].partition("?")[0]
        path = written
        if "%" in written:
            from urllib.parse import unquote

            path = unquote(written)
        is_from_root = start > 0 and site is None
        return Address(path, start, start + len(written), fragment if has_fragment else None, is_from_root, site)

    def file_of(self, doc: Doc, link: Link, address: Address) -> str | None:
        """The file or folder that the link leads to, if there is one."""
        if not address.path and not address.path_start:
            return doc.path
        if address.is_from_root:  # a forge looks behind no symbolic link
            return next(filter(self._snapshot.has, self.places(doc.path, link, address)), None)
        found = self._file_from(doc.path, link, address)
        if found is not None or address.site:
            return found
        elsewhere = (self._file_from(host, link, address) for host in self.hosts_of(doc))
        return next((file for file in elsewhere if file is not None), None)

    def _file_from(self, source: str, link: Link, address: Address) -> str | None:
        site = address.site or self.sites.around(source)
        by_route = site if address.is_route and link.kind == "link" else None
        places = []
        for place in self.places(source, link, address):
            places.append(place.removesuffix(".html"))
            for path in filter(self._exists, _files_at(place, link)):
                if not (by_route and path != place and self._has_other_route(by_route, path, places[-1])):
                    return path
        return (
            next((by_route.routes[place] for place in places if place in by_route.routes), None) if by_route else None
        )

    def _has_other_route(self, site: Site, page: str, place: str) -> bool:
        return "@docusaurus" in site.config and bool(slug_of(self.docs.text(page))) and site.routes.get(place) != page

    def places(self, source: str, link: Link, address: Address) -> Iterator[str]:
        """The paths that the link may mean where it is read at `source`, the plainest first."""
        path, site = address.path, self.sites.around(source)
        if address.is_from_root:
            bases = [""]
        elif address.site:
            bases = address.site.roots
        elif re.match(_ROOT, path):
            above = list(folders_above(source))
            bases = ["", *above, *(inside(folder, root) for folder in above for root in USUAL_ROOTS)]
            if site:
                bases += site.roots
                path = path.removeprefix(f"{site.base}/")
        else:
            bases = self._relative_bases(source, link, site)
        if site or self.sites.serves(
            self.docs.get(source) or Doc(source, "")
        ):  # a translation falls back on the original
            bases = [*bases, *(re.sub(r"/[a-z]{2}(-\w+)?(?=/|$)", "/en", base, count=1) for base in bases)]
        for base in dict.fromkeys(bases):
            place = posixpath.normpath(inside(base, re.sub(_ROOT, "", path)))
            yield "" if place == "." else place

    def _relative_bases(self, source: str, link: Link, site: Site | None) -> list[str]:
        bases = [folder_of(source)]
        doc = self.docs.get(source)
        is_served = self.sites.serves(doc or Doc(source, ""))
        if link.kind == "doc":  # Sphinx reads a page's name from one folder alone
            return bases
        if is_served:
            bases.append(posixpath.splitext(source)[0])  # a page is served as a folder
        if link.kind == "include" or (is_served and not link.target.startswith(".")):
            bases += folders_above(source)
        return bases + site.named_roots if site and link.kind == "include" else bases

    def _exists(self, path: str) -> bool:
        """What lies in a submodule, or behind a symbolic link, is taken to exist."""
        return self._snapshot.has(path) or path.startswith(self._beyond_sight)

    @cached_property
    def _beyond_sight(self) -> tuple[str, ...]:
        return tuple(f"{path}/" for path, entry in self._snapshot.entries.items() if not entry.is_regular)

    def page_at(self, path: str) -> Doc | None:
        """The doc that a reader sees at the path, whose headings a fragment may name."""
        pages = [path] if path in self._snapshot.entries else [inside(path, index) for index in _INDEXES]
        return next((doc for page in pages if has_doc_format(page) and (doc := self._behind_link(page))), None)

    def _behind_link(self, path: str) -> Doc | None:
        return self.docs.get(path) or (self.docs.get(self._symlinks[path]) if path in self._symlinks else None)

    def included_in(self, doc: Doc) -> list[Doc]:
        """The docs that this one includes."""
        includes = ((link, self.address(link)) for link in doc.markup.links if link.kind == "include")
        files = (self._file_from(doc.path, link, address) for link, address in includes if address)
        return [page for file in files if file and (page := self.page_at(file))]

    def hosts_of(self, doc: Doc) -> list[str]:
        """The other paths at which the doc is read: symbolic links to it, and pages that include it."""
        if doc.path not in self._hosts:
            name = name_of(doc.path)
            holders = map(self.docs.get, self.docs.holding([name]).get(name, ()))
            include = rf"(?:include|8<|\{{!|import ).*{re.escape(name)}"
            pages = (page for page in holders if page and re.search(include, page.text))
            hosts = [page.path for page in pages if doc in self.included_in(page)]
            self._hosts[doc.path] = hosts + [path for path, real in self._symlinks.items() if real == doc.path]
        return self._hosts[doc.path]

    @cached_property
    def _symlinks(self) -> dict[str, str]:
        """Where each symbolic link with a doc's name leads."""
        entries = self._snapshot.entries.items()
        links = (path for path, entry in entries if entry.mode == "120000" and has_doc_format(path))
        return {path: posixpath.normpath(inside(folder_of(path), self._snapshot.link_target(path))) for path in links}

    def labels_around(self, doc: Doc) -> Labels | None:
        """Those of the Sphinx project that the doc is a part of."""
        site = self.sites.around(doc.path)
        return self._labels.setdefault(site, Labels(self.docs, site)) if site and site.is_sphinx else None


def _files_at(place: str, link: Link) -> list[str]:
    """A site leaves out a page's suffix, or makes it `.html`, and serves a README as the index."""
    if link.kind == "include":  # an MDX import leaves out a component's
        return [place, *(place + suffix for suffix in (*_PAGE_SUFFIXES, ".tsx", ".jsx"))]
    stem = place.removesuffix(".html")
    readme = [inside(folder_of(place), "README.md")] if name_of(place) == "index.html" else []
    return [place, *(stem + suffix for suffix in _PAGE_SUFFIXES), *readme]
