"""Which docs an agent program loads unasked, at the start of every run."""

import os
import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase

from docs_bench.files.sources import LINK, Source
from docs_check.mentions.doc import Doc
from docs_check.mentions.imports import imports_of
from docs_check.paths import folder_of, has_doc_format

# In `a|b`, b is loaded only where there is no a.
_LOADED = {
    "claude-code": ("CLAUDE.md|AGENTS.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules/*.md"),
    "codex": ("AGENTS.override.md|AGENTS.md",),
    "cursor": ("AGENTS.md", "CLAUDE.md", ".cursorrules", ".cursor/rules/*"),
    "opencode": ("AGENTS.md|CLAUDE.md",),
    "gemini": ("GEMINI.md",),
    "qwen": ("QWEN.md", "AGENTS.md", ".qwen/rules/*.md"),
    "copilot": (
        *("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/rules/*.md"),
        *(".github/copilot-instructions.md", ".github/instructions/*.instructions.md"),
    ),
    "cline": ("AGENTS.md", ".clinerules", ".clinerules/*.md", ".cline/rules/*.md"),
}
_FOLLOWS_IMPORTS = frozenset({"claude-code", "gemini", "qwen"})


def loaded_by(program: str, source: Source) -> set[str]:
    """Nothing, for a program whose habits are unknown."""
    paths = [
        path
        for choice in _LOADED.get(program, ())
        for path in next(filter(None, (_matching(pattern, source) for pattern in choice.split("|"))), [])
    ]
    return _pulled_in(paths, source, follows_imports=program in _FOLLOWS_IMPORTS)


def loaded_by_any(source: Source) -> set[str]:
    patterns = {pattern for choices in _LOADED.values() for choice in choices for pattern in choice.split("|")}
    return _pulled_in((path for each in patterns for path in _matching(each, source)), source, follows_imports=True)


def doc_in(source: Source, path: str) -> Doc:
    """An absent doc is an empty one."""
    content = source.read(path) if path in source.files else b""
    return Doc(path, "\n".join(content.decode("utf-8-sig", "replace").splitlines()))


def _matching(pattern: str, source: Source) -> list[str]:
    return [path for path in source.files if fnmatchcase(path, pattern)]


def _pulled_in(paths: Iterable[str], source: Source, follows_imports: bool) -> set[str]:
    """The files, with whatever they link to or import."""
    found: set[str] = set()
    pending = list(paths)
    while pending:
        path = pending.pop()
        if path in found or path not in source.files:
            continue
        found.add(path)
        targets = []
        if source.files[path].mode == LINK:
            targets = [os.fsdecode(source.read(path))]
        elif follows_imports and has_doc_format(path):
            targets = [link.target for link in imports_of(doc_in(source, path))]
        pending += [posixpath.normpath(posixpath.join(folder_of(path), target)) for target in targets]
    return found
