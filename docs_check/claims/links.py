"""Find the links that a change broke, and say what became of their targets."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from docs_check.claims.leads import Lead, follow, is_surely_broken, links_of, missed_path
from docs_check.findings import Cause, Finding
from docs_check.mentions.anchors import github_anchors
from docs_check.mentions.doc import Doc
from docs_check.mentions.markup import Link
from docs_check.mentions.voice import is_current_section
from docs_check.paths import folder_of, folders_above, has_doc_format, inside
from docs_check.subject import Subject

_RULE = "broken-link"


def broken_links(subject: Subject, docs: Iterable[Doc]) -> Iterator[Finding]:
    suspects = [suspect for doc in docs for suspect in _suspects(subject, doc)]
    # An ignored file is built, or is each developer's own.
    places = {place for _, place in suspects if place and not place.startswith("..")}
    ignored = subject.change.git.ignored({*places, *(f"{place}/" for place in places)})
    return (finding for finding, place in suspects if ignored.isdisjoint((place, f"{place}/")))


def _suspects(subject: Subject, doc: Doc) -> Iterator[tuple[Finding, str]]:
    """Each newly broken link, with the path that it misses."""
    old_doc = subject.doc_before(doc)
    old_links = None
    for link in links_of(doc):
        now = follow(subject.targets, doc, link)
        if now is None or not now.is_broken or not is_current_section(doc, link.start):
            continue
        old_links = old_links or {old.target for old in (links_of(old_doc) if old_doc else [])}
        # The link's offsets are those of today's text, which an include's options are read from.
        source = Doc(old_doc.path, doc.text) if old_doc and link.kind == "include" else old_doc or doc
        then = follow(subject.targets_before, source, link) or Lead(None, None)
        is_known = link.target in old_links and not (now.part and old_doc and now.part.name not in old_doc.text)
        if not then.is_broken or (not is_known and is_surely_broken(subject.targets, doc, link, now)):
            yield _finding(subject, doc, link, now, then), missed_path(subject.targets, doc, link, now)


def _finding(subject: Subject, doc: Doc, link: Link, now: Lead, then: Lead) -> Finding:
    if now.part and now.file:
        message = f"`{now.file}` has no `{now.part.name}` to include"
        return doc.finding(_RULE, now.part.start, now.part.name, None, message, Cause(now.file))
    old_page = None if then.is_broken or then.file is None else subject.targets_before.page_at(then.file)
    is_bare = not doc.is_rst and re.fullmatch(r"#?[^#/]+", link.target) and subject.targets.labels_around(doc)
    if now.address is None or (is_bare and old_page and link.target.removeprefix("#") in old_page.markup.ids):
        return _lost_label(subject, doc, link, None if then.file is None else subject.docs_before.get(then.file))
    if now.page:
        return _lost_anchor(doc, link, now.page, old_page)
    return _lost_file(subject, doc, link, slice(now.address.path_start, now.address.path_end), then.file)


def _lost_file(subject: Subject, doc: Doc, link: Link, path: slice, old_file: str | None) -> Finding:
    written = link.target[path]
    if old_file is None:
        return doc.finding(_RULE, link.start, link.target, None, f"`{written}` does not exist", Cause(doc.path))
    is_still_there = subject.change.after.has(old_file)
    new_file = old_file if is_still_there else subject.change.new_path(old_file)
    if new_file is None:
        return doc.finding(_RULE, link.start, link.target, None, f"`{old_file}` was removed", Cause(old_file))
    old_source = subject.change.path_before(doc.path) or doc.path
    if is_still_there and old_source == doc.path:
        message = f"`{written}` no longer leads to `{old_file}`"
        return doc.finding(_RULE, link.start, link.target, None, message, Cause(old_file))
    new_path = _written_like(written, (old_source, doc.path), old_file, new_file)
    replacement = new_path and link.target[: path.start] + new_path + link.target[path.stop :]
    if is_still_there:
        message = f"this doc was moved, so `{written}` no longer leads to `{new_file}`"
        return doc.finding(_RULE, link.start, link.target, replacement, message, Cause(doc.path))
    message = f"`{old_file}` was moved to `{new_file}`"
    return doc.finding(_RULE, link.start, link.target, replacement, message, Cause(new_file))


def _written_like(written: str, sources: tuple[str, str], old_file: str, new_file: str) -> str | None:
    """The way to `new_file`, in the style of the old link. None if that style is a site's own.

    `sources` is the path of the doc with the link, before and after the change.
    """
    from urllib.parse import quote, unquote

    plain = unquote(written).rstrip("/")
    suffix = posixpath.splitext(plain)[1]
    if suffix in ("", ".html") and has_doc_format(old_file):
        old_file, new_file = (posixpath.splitext(file)[0] + suffix for file in (old_file, new_file))
    if rooted := re.match(r"(@site|@)?(/.*)", plain):
        root = f"/{old_file}".removesuffix(rooted[2])
        if root == f"/{old_file}" or not f"/{new_file}".startswith(f"{root}/"):
            return None
        path = (rooted[1] or "") + f"/{new_file}".removeprefix(root)
    else:
        bases = (new for old, new in _bases(*sources) if posixpath.normpath(inside(old, plain)) == old_file)
        if (base := next(bases, None)) is None:
            return None
        path = posixpath.relpath(f"/{new_file}", f"/{base}")
        path = f"./{path}" if written.startswith("./") and not path.startswith("..") else path
    return (quote(path) if re.search(r"[\s()]", path) or "%" in written else path) + "/" * written.endswith("/")


def _bases(old: str, new: str) -> Iterator[tuple[str, str]]:
    """What a relative link may have counted from, and what it counts from now."""
    yield folder_of(old), folder_of(new)
    yield posixpath.splitext(old)[0], posixpath.splitext(new)[0]
    yield from ((folder, folder) for folder in folders_above(old))


def _lost_label(subject: Subject, doc: Doc, link: Link, old_page: Doc | None) -> Finding:
    label = link.target.removeprefix("#")
    if old_page is None:
        return doc.finding(_RULE, link.start, link.target, None, f"no page has the label `{label}`", Cause(doc.path))
    page = subject.docs.get(subject.change.new_path(old_page.path) or old_page.path)
    new = page and _renamed_label(old_page, label, page)
    if not (page and new):
        message = f"the label `{label}` in {old_page.path} was removed"
        return doc.finding(_RULE, link.start, link.target, None, message, Cause(old_page.path))
    message = f"the label `{label}` is now `{new}`"
    return doc.finding(_RULE, link.start, link.target, link.target.replace(label, new), message, Cause(page.path))


def _renamed_label(old_page: Doc, label: str, page: Doc) -> str | None:
    """The one new label that stands above the line that the old one stood above."""

    def labelled(doc: Doc, name: str) -> str | None:
        found = re.search(rf"(?i)(?:\.\. _`?{re.escape(name)}`?:|\({re.escape(name)}\)=)\W+(.+)", doc.text)
        return found[1] if found else None

    line = labelled(old_page, label)
    same = [name for name in {*page.markup.ids} - {*old_page.markup.ids} if line and labelled(page, name) == line]
    return same[0] if len(same) == 1 else None


def _lost_anchor(doc: Doc, link: Link, page: Doc, old_page: Doc | None) -> Finding:
    start, _, fragment = link.target.partition("#")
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
