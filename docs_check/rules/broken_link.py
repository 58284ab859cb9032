"""A link, image, include, heading anchor or Sphinx label leads nowhere since the change, or was added broken.

Anchors follow GitHub, plus explicit ids; in a docs site, the generator's own anchors count too. A link
that was already broken is left alone. Nothing is fetched from the network.

To mend it, point the link at the new place, or remove it.
"""

import posixpath
import re
from collections.abc import Iterator

from docs_check.findings import Finding
from docs_check.mentions.doc import Doc
from docs_check.mentions.voice import is_current
from docs_check.paths import folder_of, has_doc_format, is_fixture, is_generated, is_vendored, name_of, stem_of
from docs_check.subject import Subject

_COMMENTS = ("#", "//", "/*", "<!--", "--", ";", ".. ")
_MARKS = ("start", "begin", "end", "anchor:", "region")


def check(subject: Subject) -> Iterator[Finding]:
    removed = (*_removed_names(subject), *_removed_routes(subject), *_removed_anchors(subject))
    clues = {clue: _never_encoded(clue) for clue in removed}
    holders = subject.docs.holding(set(clues.values()))
    docs = {doc.path: doc for doc in subject.changed_docs if is_current(doc.path)}
    for clue, word in clues.items():
        for path in holders.get(word, ()):
            if path not in docs and (doc := subject.docs.get(path)) and _may_link_to(doc, clue):
                docs[path] = doc
    for paths in subject.docs.holding({*_removed_parts(subject), *_removed_titles(subject)}).values():
        docs |= {path: doc for path in paths if (doc := subject.docs.get(path))}
    if docs:
        from docs_check.claims.links import broken_links

        yield from broken_links(subject, docs.values())


def _removed_names(subject: Subject) -> Iterator[str]:
    """What a link to a removed file or folder must hold."""
    for path in subject.change.removed_with_folders:
        if not has_doc_format(path):
            is_module = path.endswith((".tsx", ".jsx"))  # MDX imports a component without its suffix
            yield stem_of(path) if is_module else name_of(path)
            continue
        stem = posixpath.splitext(name_of(path))[0]
        yield re.sub(r"^\d+[-_.]+(?=\D)", "", stem)  # a site leaves the number out
        if stem.lower() in ("index", "_index", "readme") and folder_of(path):
            yield name_of(folder_of(path))


def _rewritten_docs(subject: Subject) -> Iterator[tuple[Doc, Doc | None]]:
    for path in filter(subject.docs_before.is_doc, subject.change.earlier):
        old, new = subject.docs_before.get(path), subject.docs.get(path)
        # A changelog is long, and mostly only grows.
        if old and (new is None or is_current(path) or not set(new.lines).issuperset(old.lines)):
            yield old, new


def _removed_routes(subject: Subject) -> Iterator[str]:
    """What a link must hold to a page whose front matter gave it another address."""
    for old, new in _rewritten_docs(subject):
        if old.text.startswith("---") or (new and new.text.startswith("---")):
            from docs_check.mentions.sites import slug_of, without_numbers

            if (slug := slug_of(old.text)) != slug_of(new.text if new else ""):
                yield name_of(slug.rstrip("/")) or without_numbers(stem_of(old.path))


def _removed_titles(subject: Subject) -> Iterator[str]:
    """The words that a doc holds if it takes a removed heading for a Sphinx label."""
    for old, new in _rewritten_docs(subject):
        kept = {heading.text for heading in new.markup.headings} if new else set()
        titles = [heading.text for heading in old.markup.headings if heading.text not in kept]
        if titles and subject.targets.labels_around(old):
            yield from (f"ref {title}" for title in titles)


def _removed_parts(subject: Subject) -> Iterator[str]:
    """The words that a doc holds if it includes a part of a file whose mark or definition was removed."""
    for path in subject.change.modified:
        if is_generated(path) or is_vendored(path) or is_fixture(path) or subject.is_excluded(path):
            continue
        lines = subject.edit_of(path).removed_lines.values()
        if any(line.startswith(_COMMENTS) and any(mark in line.lower() for mark in _MARKS) for line in lines):
            yield name_of(path)
        elif path.endswith(".py") and any(line.startswith(("def ", "async def ", "class ")) for line in lines):
            yield f"pyobject {name_of(path)}"


def _removed_anchors(subject: Subject) -> Iterator[str]:
    for old, new in _rewritten_docs(subject):
        from docs_check.mentions.anchors import github_anchors

        kept = {*github_anchors(new.markup), *new.markup.ids} if new else set()
        for anchor in {*github_anchors(old.markup), *old.markup.ids} - kept:
            yield anchor
            if not anchor.isascii():  # a site may spell it in ASCII, so look for the doc's name too
                yield posixpath.splitext(name_of(old.path))[0]


def _never_encoded(clue: str) -> str:
    """Its start, up to the first character that a link may write as `%20` or the like."""
    return re.split(r"[^A-Za-z0-9_.-]", clue, maxsplit=1)[0]


def _may_link_to(doc: Doc, clue: str) -> bool:
    """A quick look that spares most docs their parsing."""
    first = re.search(r"[^\W_]+", clue)
    if first is None:
        return True
    if not first[0].isascii():
        from urllib.parse import quote

        return any(form.lower() in doc.text.lower() for form in (first[0], quote(first[0])))
    letters = "-?".join(first[0])  # a site may write a hyphen where GitHub drops a dot
    return re.search(rf"(?im)(^|[/#(<`\"'@=]|: |%..)[\W_\d]*{letters}", doc.text) is not None
