"""A doc takes a name from a Python module that no longer has it, or names a module that is gone.

Covers `from app.config import load`, `app.config.load`, `python -m app.config` and autodoc directives.
The name may live on in another module: the line still fails. A re-export keeps it working.

To mend it, import the name from where it is now.
"""

import re
from collections.abc import Iterator

from docs_check.change.snapshot import Snapshot
from docs_check.facts.code import Edit
from docs_check.facts.ownership import is_tool_config
from docs_check.findings import Cause, Finding
from docs_check.mentions.doc import Mention
from docs_check.mentions.voice import asserts
from docs_check.paths import folder_of, folders_above, inside, is_code
from docs_check.subject import Subject

_BINDINGS = ("function", "class", "constant", "import")


def check(subject: Subject) -> Iterator[Finding]:
    yield from _removed_modules(subject)
    for edit in subject.edits:
        if edit.path.endswith(".py") and edit.path in subject.change.after.entries:
            yield from _removed_names(subject, edit)


def _module_of(path: str, snapshot: Snapshot) -> str:
    """The dotted name, from the outermost package that holds the file."""
    packages = [folder for folder in folders_above(path) if folder and f"{folder}/__init__.py" in snapshot.entries]
    root = folder_of(packages[-1]) if packages else "src" * path.startswith("src/")
    return path[len(root) :].strip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _mentions(subject: Subject, name: str) -> Iterator[Mention]:
    for doc in filter(None, map(subject.docs.get, subject.docs.holding([name]).get(name, ()))):
        yield from doc.mentions(name)


def _removed_modules(subject: Subject) -> Iterator[Finding]:
    change = subject.change
    removed = [path for path in change.removed if path.endswith(".py") and is_code(path) and not is_tool_config(path)]
    if not removed:
        return
    present = {_module_of(path, change.after): path for path in change.after.entries if path.endswith((".py", ".pyi"))}
    for path in removed:
        module, moved = _module_of(path, change.before), change.moves.get(path)
        parent, _, name = module.rpartition(".")
        is_exported = re.search(rf"(?m)\b(import|as) {name}\b|^ +{name},", subject.code.text(present.get(parent, "")))
        if is_exported or any(f"{each}.".startswith(f"{module}.") for each in present):
            continue
        new = _module_of(moved, change.after) if moved else None
        for mention in _mentions(subject, module):
            is_imported = re.search(r"(^(>>> )?\s*(import|from)|-m) $", mention.lead) is not None
            is_named = bool(parent) and not re.search(r"[./]$", mention.lead) and not mention.tail.startswith(".py")
            if mention.region and (is_imported or is_named) and asserts(mention, subject.doc_before(mention.doc)):
                message = f"the module `{module}` " + (f"is now `{new}`" if new else "was removed")
                yield mention.finding("stale-import", new, message, Cause(moved or path))


def _removed_names(subject: Subject, edit: Edit) -> Iterator[Finding]:
    lost = {
        each.name: each.occurrence.line for each in subject.lost_names if each.edit is edit and each.kind == "symbol"
    }
    if edit.path.endswith("__init__.py"):
        gone = edit.old.occurrences(edit.removed_words, edit.removed_lines)
        lost |= {each.word: each.line for each in gone if each.role == "import"}
    if not lost or edit.new.is_broken or re.search(r"import \*|def __getattr__|globals\(\)", edit.new_text):
        return
    kept = {each.word for each in edit.new.occurrences(lost) if each.role in _BINDINGS}
    module = _module_of(edit.path, subject.change.after)
    source = rf"(?<![\w.]){re.escape(module)}\.$|\bfrom {re.escape(module)} import (\([^)]*|[^\n(]*)$"
    for name in lost.keys() - kept:
        place = inside(folder_of(edit.path), name)
        if edit.path.endswith("__init__.py") and any(map(subject.change.after.has, (place, f"{place}.py"))):
            continue
        for mention in _mentions(subject, name):
            is_taken = re.search(source, mention.doc.text[max(mention.start - 400, 0) : mention.start])
            if mention.region and is_taken and asserts(mention, subject.doc_before(mention.doc)):
                message = f"`{name}` is no longer in `{module}`"
                yield mention.finding("stale-import", None, message, Cause(edit.path, lost[name]))
