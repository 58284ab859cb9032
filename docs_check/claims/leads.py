"""Judge one link in one snapshot: `follow` says where it leads, `is_surely_broken` whether that is beyond doubt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_check.mentions.doc import Doc
from docs_check.mentions.imports import imports_of
from docs_check.mentions.labels import BUILT_IN
from docs_check.mentions.markup import Link
from docs_check.mentions.parts import Part, parts_of
from docs_check.mentions.targets import Address, Targets
from docs_check.paths import folder_of, has_doc_format, is_agent_file, is_in_doc_folder

_PLAIN_FILE = r"(?i)\.(md|mdx|rst|png|jpe?g|gif|svg|webp)$"
_NO_HEADING = (
    r"L\d+|:~:|[/!?]|readme$|repo-content-|start-of-content$"  # fragments that GitHub, a browser or a router reads
)


class Lead(NamedTuple):
    """Where a link leads in one snapshot."""

    address: Address | None  # None for a label
    file: str | None
    page: Doc | None = None  # the doc that lacks the link's fragment
    part: Part | None = None  # what an include asks for and the file lacks

    @property
    def is_broken(self) -> bool:
        return self.file is None or self.page is not None or self.part is not None


def links_of(doc: Doc) -> list[Link]:
    return [*doc.markup.links, *_urls_in_code(doc), *(imports_of(doc) if is_agent_file(doc.path) else ())]


def _urls_in_code(doc: Doc) -> Iterator[Link]:
    for url in re.finditer(r"""https?://[^\s"'`()\[\]\\,;|]+(?<![.:>])""", doc.text):
        if _is_in_code(doc, url.start()):
            yield Link(url.start(), url[0])


def _is_in_code(doc: Doc, offset: int) -> bool:
    region = doc.region_at(offset)
    return region is not None and region.kind in ("example", "span")


def follow(targets: Targets, doc: Doc, link: Link) -> Lead | None:
    """None where the repository cannot tell, as for a link to somebody else's site or one that is redirected."""
    if link.kind == "label":
        labels = targets.labels_around(doc)
        page = labels.page_with(link.target) if labels else None
        return Lead(None, page.path if page else None) if labels else None
    if (address := targets.address(link)) is None:
        return None
    lead = _follow_address(targets, doc, link, address)
    if not lead.is_broken:
        return lead
    if page := _page_with_myst_label(targets, doc, link):
        return Lead(address, page.path)
    site = address.site or (targets.sites.around(doc.path) if address.is_route and link.kind == "link" else None)
    return None if lead.file is None and site and site.redirects(address.path.lstrip("./")) else lead


def _follow_address(targets: Targets, doc: Doc, link: Link, address: Address) -> Lead:
    file = targets.file_of(doc, link, address)
    if file is not None and link.kind == "include":
        lacking = (part for part in parts_of(doc, link) if (text := targets.docs.text(file)) and not part.is_in(text))
        return Lead(address, file, part=next(lacking, None))
    if file is None or not address.fragment or re.match(_NO_HEADING, address.fragment):
        return Lead(address, file)
    page = targets.page_at(file)
    if page is None or _shows_anchor(targets, page, address.fragment, is_served=address.site is not None):
        return Lead(address, file)
    hosts = map(targets.page_at, targets.hosts_of(doc) if page is doc else ())
    is_in_host = any(host and _shows_anchor(targets, host, address.fragment, is_served=True) for host in hosts)
    return Lead(address, file, None if is_in_host else page)


def _shows_anchor(targets: Targets, page: Doc, fragment: str, *, is_served: bool) -> bool:
    site = is_served or page.is_rst or targets.sites.serves(page)
    if page.anchors.has(fragment, site=site):
        return True
    return any(part.anchors.has(fragment, site=site) for part in targets.included_in(page))


def _page_with_myst_label(targets: Targets, doc: Doc, link: Link) -> Doc | None:
    """MyST reads `[text](#name)` and `[text](name)` as a label of any page."""
    labels = None if doc.is_rst or link.kind != "link" or "/" in link.target else targets.labels_around(doc)
    return labels.page_with(link.target.removeprefix("#")) if labels else None


def missed_path(targets: Targets, doc: Doc, link: Link, lead: Lead) -> str:
    """The path that a link without a file most plainly means. If git ignores it, a build may make it."""
    return next(targets.places(doc.path, link, lead.address), "") if lead.address and lead.file is None else ""


def is_surely_broken(targets: Targets, doc: Doc, link: Link, lead: Lead) -> bool:
    """With no earlier target as proof, rule out all that a generator or GitHub may supply."""
    # A build fills in a template, and the pages that a translation lacks.
    if (
        not lead.is_broken
        or re.search(r"(?i)template|(^|/)(i18n|locales|translations)/", doc.path)
        or "{" in link.target
    ):
        return False
    if lead.address is None:
        labels = targets.labels_around(doc)
        return labels is not None and not labels.may_come_from_elsewhere(link.target)
    if lead.address.site:  # a host may serve more than the docs, and redirect unseen
        return False
    if link.kind != "include" and _is_in_code(doc, link.start):  # unless it is fetched, it may be made up
        return re.search(r"\b(curl|wget|iwr|irm)\b", doc.lines[doc.line_at(link.start) - 1]) is not None
    if lead.page:
        return _surely_lacks_anchor(targets, doc, link, lead.page)
    if missed_path(targets, doc, link, lead).startswith(".."):  # GitHub's own pages, such as ../../issues
        return False
    return lead.part is not None or lead.address.is_from_root or _surely_lacks_file(targets, doc, link, lead)


def _surely_lacks_anchor(targets: Targets, doc: Doc, link: Link, page: Doc) -> bool:
    if re.match(r"[^<>]*>[^\w<]+</a>", doc.text[link.start : link.start + 300]):  # an icon, linked for its tooltip
        return False
    labels = targets.labels_around(doc) if link.target.startswith("#") else None
    if labels and labels.may_come_from_elsewhere(link.target[1:]):
        return False
    is_built = targets.sites.serves(page) or page.is_rst
    return not (is_built and page.markup.has_generated_parts) and not page.path.startswith("_")


def _surely_lacks_file(targets: Targets, doc: Doc, link: Link, lead: Lead) -> bool:
    assert lead.address
    path, snapshot, site = lead.address.path, targets.docs.snapshot, targets.sites.around(doc.path)
    if link.kind == "include" and is_agent_file(doc.path):  # `@name` is also how people and packages are named
        return has_doc_format(path)
    if site and site.is_sphinx and link.kind in ("doc", "include"):
        makes_pages = re.search(r"apidoc|autoapi|autosummary|gallery|def setup\(|subprocess", site.config)
        return (
            not makes_pages and path not in BUILT_IN and snapshot.has(folder_of(missed_path(targets, doc, link, lead)))
        )
    if path.endswith(".html") and is_in_doc_folder(doc.path):  # a page that Doxygen or the like builds
        return False
    if doc.path.startswith(".") and snapshot.has(path):  # agents read paths from the root
        return False
    is_served = targets.sites.serves(doc)
    if is_served or path.startswith("/"):
        return not (is_served and path.startswith("/")) and re.search(_PLAIN_FILE, path) is not None
    return re.search(r"[./]|^[A-Z]{5,}$", path) is not None and "@" not in path
