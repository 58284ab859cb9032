"""The change leaves a package without docs.

A folder gained its first package manifest, or lost its last doc, and now has neither a README nor a
`docs/` folder with content. Tests, fixtures, examples and vendored code are left alone. The `manifests`
setting lists the file names that make a package.

To mend it, write a short README: what the package is for, its interface and its key files.
"""

from collections.abc import Iterator

from docs_check.findings import Cause, Finding
from docs_check.mentions.docs import Docs
from docs_check.paths import folder_of, has_doc_format, inside, is_code, is_in_doc_folder, is_under
from docs_check.subject import Subject

_OTHER_DOC_SUFFIXES = (".txt", ".adoc", ".asciidoc", ".org", ".rdoc", ".pod", ".textile", ".rmd")


def check(subject: Subject) -> Iterator[Finding]:
    change, project = subject.change, subject.project
    lost_docs = [path for path in [*change.removed, *change.modified] if subject.docs_before.is_doc(path)]
    lost_docs = [path for path in lost_docs if not _has_content(subject.docs, path)]
    if not lost_docs and not any(map(project.is_manifest, change.added)):
        return
    packages = {folder_of(path): path for path in reversed(project.manifests)}
    older = {folder_of(path) for path in change.before.entries if project.is_manifest(path)}
    for folder, manifest in packages.items():
        origin = folder if folder in older else folder_of(change.path_before(manifest) or manifest)
        if folder in older and not any(is_under(path, folder) for path in lost_docs):
            continue
        was_undocumented = origin in older and not is_documented(subject.docs_before, origin)
        if needs_docs(subject, manifest) and not was_undocumented and not is_documented(subject.docs, folder):
            yield finding_for(manifest)


def needs_docs(subject: Subject, manifest: str) -> bool:
    is_hidden = manifest.startswith(".") or "/." in manifest
    return is_code(manifest) and not (is_hidden or is_in_doc_folder(manifest) or subject.is_excluded(manifest))


def is_documented(docs: Docs, folder: str) -> bool:
    """A doc counts even if it is excluded, or in a format that is not checked."""
    names = ["readme", "docs/", "doc/", *([] if folder else [".github/readme"])]
    starts = tuple(inside(folder.lower(), name) for name in names)
    candidates = (path for path in docs.snapshot.entries if path.lower().startswith(starts))
    return any(
        (has_doc_format(path) or path.lower().endswith(_OTHER_DOC_SUFFIXES)) and _has_content(docs, path)
        for path in candidates
    )


def _has_content(docs: Docs, path: str) -> bool:
    if path not in docs.snapshot.entries:
        return False
    doc = docs.get(path)
    return doc is None or bool(doc.text.strip())  # a link, or a file that we cannot read, is given the benefit


def finding_for(manifest: str) -> Finding:
    folder = folder_of(manifest) or "."
    message = f"the package in `{folder}/` has no README"
    return Finding("missing-readme", manifest, 1, 1, folder, None, message, Cause(manifest))
