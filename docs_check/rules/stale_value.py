"""A doc gives a default, a limit or a minimum version that the change replaced.

The old value must stand next to the setting's name or topic, and be given as today's: "defaults to 10",
a "Default" column, "requires Python 3.9". A value that an example merely chooses is left alone. A file
name, route or URL that the code spells differently now is stale wherever it stands.

To mend it, write the new value.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docs_check.findings import Cause, Finding
from docs_check.mentions.doc import Mention
from docs_check.mentions.voice import asserts
from docs_check.paths import is_in_doc_folder
from docs_check.subject import Subject

if TYPE_CHECKING:
    from docs_check.facts.values import Revalued


def check(subject: Subject) -> Iterator[Finding]:
    edits = [edit for edit in subject.edits if edit.added_lines]
    if not edits:
        return
    from docs_check.facts.values import revalued

    changes = [change for edit in edits for change in revalued(edit, subject.project.is_manifest(edit.path))]
    if changes:
        yield from _stated_values(subject, changes)
        yield from _respelled_strings(subject, [change for change in changes if _is_address(change)])


def _stated_values(subject: Subject, changes: list["Revalued"]) -> Iterator[Finding]:
    from docs_check.claims.values import gives_as_current, mentions_of_old, topics_of

    holders = subject.docs.holding({topic for change in changes for topic in topics_of(change)})
    for change in changes:
        paths = {path for topic in topics_of(change) for path in holders.get(topic, ())}
        for doc in filter(None, map(subject.docs.get, sorted(paths))):
            for mention, new in mentions_of_old(doc, change):
                if gives_as_current(mention, new, change) and _speaks_of(subject, mention, change):
                    what = (
                        f"the lowest {change.names[0]} version" if change.kind == "version" else f"`{change.names[0]}`"
                    )
                    message = f"{what} changed from {change.old} to {change.new}"
                    yield mention.finding("stale-value", new, message, Cause(change.edit.new_path, change.line))


def _speaks_of(subject: Subject, mention: Mention, change: "Revalued") -> bool:
    """It is no other package's doc, and no line that the change itself wrote."""
    doc, old_doc = mention.doc, subject.doc_before(mention.doc)
    if old_doc is None or doc.lines[doc.line_at(mention.start) - 1] not in old_doc.text:
        return False
    package = subject.project.package_of(doc.path)
    is_general = not package or is_in_doc_folder(doc.path)
    return (is_general or subject.project.package_of(change.edit.path) in (package, "")) and asserts(mention, old_doc)


def _is_address(change: "Revalued") -> bool:
    """A file name, a route or a URL."""
    shape = r"[\w~.:/-]*([a-z]\.[a-z]{2,5}|/[a-z][\w-]+)/?"
    return change.kind == "string" and all(re.fullmatch(shape, value) for value in (change.old, change.new))


def _respelled_strings(subject: Subject, changes: list["Revalued"]) -> Iterator[Finding]:
    holders = subject.docs.holding({change.old for change in changes})
    found = [
        (change, mention)
        for change in changes
        for doc in filter(None, map(subject.docs.get, holders.get(change.old, ())))
        for mention in doc.mentions(change.old)
        if not re.match(r"[./]\w", mention.tail) and _speaks_of(subject, mention, change)
    ]
    texts = [subject.code.text(path) for path in subject.code.holding({change.old for change, _ in found})]
    for change, mention in found:
        name = change.old.rpartition("/")[2]
        in_code = re.compile(rf"""["'`/]{re.escape(change.old.lstrip("/"))}["'`/]""")
        is_file = any(path.endswith(name) for path in subject.change.before.entries)  # `stale-path` follows those
        if not is_file and not any(map(in_code.search, texts)):
            message = f"`{change.old}` is now `{change.new}`"
            yield mention.finding("stale-value", change.new, message, Cause(change.edit.new_path, change.line))
