"""Find the links that lead nowhere today, and say what became of their targets."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docs_check.findings import Cause, Finding
from docs_check.mentions.anchors import github_anchors
from docs_check.mentions.doc import Doc
from docs_check.mentions.imports import imports_of
from docs_check.mentions.markup import Link
from docs_check.mentions.targets import Address, Targets
from docs_check.mentions.voice import is_current_section
from docs_check.paths import folder_of, has_doc_format, is_agent_file, is_in_doc_folder
from docs_check.subject import Subject

_RULE = "broken-link"
_PLAIN_FILE = r"(?i)\.(md|mdx|rst|png|jpe?g|gif|svg|webp)$"


class Lead(NamedTuple):
    """Where a link leads in one snapshot."""

    file: str | None
    page: Doc | None = None  # the doc that lacks the link's fragment

    @property
    def is_broken(self) -> bool:
        return self.file is None or self.page is not None


def broken_links(subject: Subject, docs: Iterable[Doc]) -> Iterator[Finding]:
    suspects = [suspect for doc in docs for suspect in _suspects(subject, doc)]
    # An ignored file is built, or is each developer's own.
    places = {place for _, place in suspects if place and not place.startswith("..")}
    ignored = subject.change.git.ignored({*places, *(f"{place}/" for place in places)})
    return (finding for finding, place in suspects if ignored.isdisjoint((place, f"{place}/")))


def _links_of(doc: Doc) -> list[Link]:
    links = [link for link in doc.markup.links if link.kind != "label"]
    return [*links, *imports_of(doc)] if is_agent_file(doc.path) else links


def _follow(targets: Targets, doc: Doc, link: Link, address: Address) -> Lead:
    file = targets.file_of(doc, link, address)
    if file is None or not address.fragment or re.match(r"L\d+|:~:|[/!?]|readme$", address.fragment):
        return Lead(file)
    page = targets.page_at(file)
    is_missing = page and not page.anchors.has(address.fragment, site=page.is_rst or targets.is_on_site(page))
    return Lead(file, page if is_missing else None)


def dead_links(targets: Targets, doc: Doc, links: list[Link] | None = None) -> Iterator[tuple[Link, Address, Lead]]:
    """Those of the doc's links, or of `links`, that lead nowhere."""
    for link in links or _links_of(doc):
        if (address := targets.address(link)) and (lead := _follow(targets, doc, link, address)).is_broken:
            yield link, address, lead


def _suspects(subject: Subject, doc: Doc) -> Iterator[tuple[Finding, str]]:
    """Each newly broken link, with the path that it misses."""
    old_doc = subject.doc_before(doc)
    old_targets = None
    for link, address, now in dead_links(subject.targets, doc):
        old_targets = old_targets or {old.target for old in (_links_of(old_doc) if old_doc else [])}
        then = _follow(subject.targets_before, old_doc or doc, link, address)
        if then.is_broken and (link.target in old_targets or not _is_surely_broken(subject, doc, link, address, now)):
            continue
        if not is_current_section(doc, link.start):
            continue
        if now.page:
            yield _lost_anchor(subject, doc, link, now.page, then), ""
        else:
            yield _lost_file(subject, doc, link, address, then), next(subject.targets.places(doc, link, address))


def _is_surely_broken(subject: Subject, doc: Doc, link: Link, address: Address, now: Lead) -> bool:
    """With no earlier target as proof, rule out all that a generator or GitHub may supply."""
    targets = subject.targets
    if re.search(r"(?i)template", doc.path):
        return False
    if now.page:
        if re.match(r"[^<>]*>[^\w<]+</a>", doc.text[link.start : link.start + 300]):  # an icon, linked for its tooltip
            return False
        is_built = targets.is_on_site(now.page) or now.page.is_rst
        return not (is_built and now.page.markup.has_generated_parts) and not now.page.path.startswith("_")
    if next(targets.places(doc, link, address)).startswith(".."):  # GitHub's own pages, such as ../../issues
        return False
    if address.is_from_root:
        return True
    if address.path.endswith(".html") and is_in_doc_folder(doc.path):  # a page that Doxygen or the like builds
        return False
    if link.kind == "include" and is_agent_file(doc.path):  # `@name` is also how people and packages are named
        return has_doc_format(address.path)
    if doc.path.startswith(".") and subject.change.after.has(address.path):  # agents read paths from the root
        return False
    if targets.is_on_site(doc) or address.path.startswith("/"):
        is_served = targets.is_on_site(doc) and address.path.startswith("/")
        return not is_served and re.search(_PLAIN_FILE, address.path) is not None
    return re.search(r"[./]|^[A-Z]{5,}$", address.path) is not None and "@" not in address.path


def _lost_file(subject: Subject, doc: Doc, link: Link, address: Address, then: Lead) -> Finding:
    written = link.target[address.path_start : address.path_end]
    if then.file is None:
        return doc.finding(_RULE, link.start, link.target, None, f"`{written}` does not exist", Cause(doc.path))
    is_still_there = subject.change.after.has(then.file)
    new_file = then.file if is_still_there else subject.change.new_path(then.file)
    if new_file is None:
        return doc.finding(_RULE, link.start, link.target, None, f"`{then.file}` was removed", Cause(then.file))
    new_path = _written_like(written, doc, then.file, new_file)
    replacement = new_path and link.target[: address.path_start] + new_path + link.target[address.path_end :]
    if is_still_there:
        message = f"this doc was moved, so `{written}` no longer leads to `{new_file}`"
        return doc.finding(_RULE, link.start, link.target, replacement, message, Cause(doc.path))
    message = f"`{then.file}` was moved to `{new_file}`"
    return doc.finding(_RULE, link.start, link.target, replacement, message, Cause(new_file))


def _written_like(written: str, doc: Doc, old_file: str, new_file: str) -> str | None:
    """The way to `new_file`, in the style of the old link. None if that style is a site's own."""
    from urllib.parse import quote, unquote

    plain = unquote(written).rstrip("/")
    if not posixpath.splitext(plain)[1] and has_doc_format(old_file):
        old_file, new_file = posixpath.splitext(old_file)[0], posixpath.splitext(new_file)[0]
    if posixpath.basename(plain) != posixpath.basename(old_file):
        return None
    if plain.startswith("/"):
        root = f"/{old_file}".removesuffix(plain)
        path = f"/{new_file}".removeprefix(root) if f"/{new_file}".startswith(f"{root}/") else None
    else:
        path = posixpath.relpath(f"/{new_file}", f"/{folder_of(doc.path)}")
        path = f"./{path}" if written.startswith("./") and not path.startswith("..") else path
    if path is None:
        return None
    return (quote(path) if re.search(r"[\s()]", path) or "%" in written else path) + "/" * written.endswith("/")


def _lost_anchor(subject: Subject, doc: Doc, link: Link, page: Doc, then: Lead) -> Finding:
    start, _, fragment = link.target.partition("#")
    old_page = None if then.is_broken or then.file is None else subject.targets_before.page_at(then.file)
    where = "" if page is doc else f" in {page.path}"
    if old_page is None:
        message = f"no heading{where} has the anchor `#{fragment}`"
        return doc.finding(_RULE, link.start, link.target, None, message, Cause(page.path))
    old = old_page.anchors.heading_of(fragment, site=True)
    new = None if old is None else _renamed_heading(old_page, old, page)
    if old is None or new is None or github_anchors(old_page.markup)[old] != fragment.lower():
        line = None if old is None else old_page.line_at(old_page.markup.headings[old].start)
        message = f"the anchor `#{fragment}`{where} was removed"
        return doc.finding(_RULE, link.start, link.target, None, message, Cause(page.path, line))
    heading = page.markup.headings[new]
    anchor = heading.id or github_anchors(page.markup)[new]
    message = f"the anchor `#{fragment}`{where} is now `#{anchor}`"
    cause = Cause(page.path, page.line_at(heading.start))
    return doc.finding(_RULE, link.start, link.target, f"{start}#{anchor}", message, cause)


def _renamed_heading(old_page: Doc, index: int, page: Doc) -> int | None:
    """The one new heading that stands above the text that the old one stood above."""

    def opening(doc: Doc, index: int) -> str:
        own, *later = doc.markup.headings[index:]
        end = next((heading.start for heading in later if doc.text[own.end : heading.start].strip()), None)
        return " ".join(doc.text[own.end : end][:400].split()[:12])

    known = {heading.text for heading in old_page.markup.headings}
    fresh = [n for n, heading in enumerate(page.markup.headings) if heading.text not in known]
    same = [n for n in fresh if opening(page, n) == opening(old_page, index)]
    return same[0] if len(same) == 1 else None
