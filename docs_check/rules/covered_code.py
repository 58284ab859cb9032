"""A section declares which code it covers, and that code changed in substance while the section did not.

Write `<!-- docs-check: covers src/auth/ -->` in a section, with paths or patterns as in .gitignore, from
the repository's root. Comments and formatting are no substance. There is nothing to restamp: any edit to
the section in the same change settles it.

To mend it, read the section against the code, and update what is no longer true.
"""

from collections.abc import Iterator

from docs_check.findings import Cause, Finding
from docs_check.mentions.doc import Doc
from docs_check.mentions.instructions import instructions, section_meant
from docs_check.mentions.markup import Region
from docs_check.paths import has_doc_format
from docs_check.subject import Subject

_INSTRUCTION = "docs-check covers"


def check(subject: Subject) -> Iterator[Finding]:
    changed = [path for path in subject.change.earlier if not has_doc_format(path)]
    holders = subject.docs.holding([_INSTRUCTION] if changed else [])
    for doc in filter(None, map(subject.docs.get, holders.get(_INSTRUCTION, ()))):
        for comment, word, patterns in instructions(doc):
            if word == "covers" and not _is_edited(subject, doc, comment):
                yield from _first_change(subject, doc, comment, patterns, changed)


def _is_edited(subject: Subject, doc: Doc, comment: Region) -> bool:
    old = subject.doc_before(doc)
    start, end = section_meant(doc, comment)
    if old is None or doc.text[comment.start : comment.end] not in old.text:
        return True
    old_sections = (section_meant(old, each) for each, word, _ in instructions(old) if word == "covers")
    return all(old.text[first:last].split() != doc.text[start:end].split() for first, last in old_sections)


def _first_change(
    subject: Subject, doc: Doc, comment: Region, patterns: list[str], changed: list[str]
) -> Iterator[Finding]:
    from docs_check.facts.substance import changes_substance
    from docs_check.patterns import spec_of

    for pattern in patterns:
        spec = spec_of(pattern.removeprefix("./").rstrip(",").lstrip("!\\"))
        for edit in map(subject.edit_of, spec.match_files(changed) if spec else ()):
            if changes_substance(edit):
                start = doc.text.index(pattern, doc.text.index("covers", comment.start) + len("covers"))
                message = f"`{edit.path}` changed, and this section, which covers it, did not"
                yield doc.finding(
                    "covered-code", start, pattern, None, message, Cause(edit.path, min(edit.added_lines, default=None))
                )
                return
