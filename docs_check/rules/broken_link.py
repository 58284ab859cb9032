"""A link, image, include or heading anchor leads nowhere since the change, or was added broken.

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
from docs_check.paths import folder_of, has_doc_format, name_of
from docs_check.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    clues = {clue: _never_encoded(clue) for clue in (*_removed_names(subject), *_removed_anchors(subject))}
    holders = subject.docs.holding(set(clues.values()))
    docs = {doc.path: doc for doc in subject.changed_docs if is_current(doc.path)}
    for clue, word in clues.items():
        for path in holders.get(word, ()):
            if path not in docs and (doc := subject.docs.get(path)) and _may_link_to(doc, clue):
                docs[path] = doc
    if docs:
        from docs_check.claims.links import broken_links

        yield from broken_links(subject, docs.values())


def _removed_names(subject: Subject) -> Iterator[str]:
    """What a link to a removed file or folder must hold."""
    for path in subject.change.removed_with_folders:
        if not has_doc_format(path):
            yield name_of(path)
            continue
        stem = posixpath.splitext(name_of(path))[0]
        yield stem
        if stem.lower() in ("index", "_index", "readme") and folder_of(path):
            yield name_of(folder_of(path))


def _removed_anchors(subject: Subject) -> Iterator[str]:
    for path in subject.change.earlier:
        old = subject.docs_before.get(path) if subject.docs_before.is_doc(path) else None
        if old is None:
            continue
        from docs_check.mentions.anchors import github_anchors

        new = subject.docs.get(path)
        kept = {*github_anchors(new.markup), *new.markup.ids} if new else set()
        for anchor in {*github_anchors(old.markup), *old.markup.ids} - kept:
            yield anchor
            if not anchor.isascii():  # a site may spell it in ASCII, so look for the doc's name too
                yield posixpath.splitext(name_of(path))[0]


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
    return re.search(rf"(?im)(^|[/#(<`\"'@=]|: |%..)[\W_]*{first[0]}", doc.text) is not None
