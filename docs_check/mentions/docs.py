"""The docs of a snapshot: which files they are, and which of them hold a word."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cached_property

from docs_check.change.snapshot import Snapshot, Unreadable
from docs_check.mentions.doc import Doc
from docs_check.mentions.imports import imports_of
from docs_check.mentions.index import WordIndex, content_key
from docs_check.mentions.translations import originals_among
from docs_check.mentions.voice import is_current
from docs_check.paths import (
    DOC_ENDINGS,
    folder_of,
    folders_above,
    has_doc_format,
    is_agent_file,
    is_fixture,
    is_in_doc_folder,
    is_vendored,
    name_of,
)

SKILL_STAMP = "<!-- from docs-check init, "  # then a checksum
_IMPORT_DEPTH = 5  # as deep as Claude Code follows them
_NOT_PROSE = ("requirements", "constraints", "robots", "spelling")


class Docs:
    def __init__(self, snapshot: Snapshot, is_excluded: Callable[[str], bool], suites: str | None = None) -> None:
        """The files in the folder `suites` are searched as well, though they are no docs."""
        self.snapshot = snapshot
        self.unreadable: dict[str, str] = {}
        self.sets_translations_aside = False
        self.translated: set[str] = set()
        self._suites = suites
        self._is_excluded = is_excluded
        self._docs: dict[str, Doc | None] = {}

    def get(self, path: str) -> Doc | None:
        """Any file, read as a doc. None if it is absent, a link or unreadable."""
        if path not in self._docs:
            text = self._read(path)
            self._docs[path] = None if text is None else Doc(path, text)
        return self._docs[path]

    def text(self, path: str) -> str:
        """Any file's text, or nothing. A file that is no doc is not reported as unreadable."""
        if doc := self._docs.get(path):
            return doc.text
        try:
            return self.snapshot.text(path, errors="replace") if path in self.snapshot.entries else ""
        except Unreadable:
            return ""

    def _read(self, path: str) -> str | None:
        entry = self.snapshot.entries.get(path)
        try:
            return self.snapshot.text(path) if entry and entry.is_regular else None
        except Unreadable as error:
            self.unreadable[path] = str(error)
            return None

    @cached_property
    def paths(self) -> set[str]:
        likely = (path for path in self.snapshot.entries if path.lower().endswith(DOC_ENDINGS))
        found = set(filter(self.is_doc, likely))
        return found | self._imported(path for path in found if is_agent_file(path))

    @cached_property
    def suites(self) -> list[str]:
        return [path for path in self.snapshot.entries if path.endswith(".json") and folder_of(path) == self._suites]

    def is_doc(self, path: str) -> bool:
        """It is in a doc's format, and is the project's own."""
        if not (has_doc_format(path) or self._is_sphinx_text(path)) or path not in self.snapshot.entries:
            return False
        is_others = is_vendored(path) or is_fixture(path) or self._is_installed_skill(path)
        return not (is_others or self._is_excluded(path) or self._is_superseded(path))

    def _is_installed_skill(self, path: str) -> bool:
        return path.endswith("/SKILL.md") and (doc := self.get(path)) is not None and SKILL_STAMP in doc.text

    def _is_superseded(self, path: str) -> bool:
        """It lies in `v1/`, beside a `v2/`."""
        version = re.search(r"(?:^|/)v(\d+)/", path) if path[0] == "v" or "/v" in path else None
        return version is not None and f"{path[: version.start(1)]}{int(version[1]) + 1}" in self.snapshot.folders

    def _is_sphinx_text(self, path: str) -> bool:
        if not path.lower().endswith(".txt") or name_of(path).startswith(_NOT_PROSE) or not is_in_doc_folder(path):
            return False
        return any(folder and f"{folder}/conf.py" in self.snapshot.entries for folder in folders_above(path))

    def _imported(self, agent_files: Iterable[str]) -> set[str]:
        """Notes that agent files pull in with `@path`. An imported code file is still code."""
        found: set[str] = set()
        for _ in range(_IMPORT_DEPTH):
            agent_files = {
                posixpath.normpath(posixpath.join(folder_of(doc.path), link.target))
                for path in agent_files
                if (doc := self.get(path)) and "@" in doc.text
                for link in imports_of(doc, only_notes=True)
            } & self.snapshot.entries.keys()
            found |= agent_files
        return {path for path in found if not self._is_excluded(path)}

    def holding(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name that some doc may hold, in any spelling, the paths of those docs.

        Docs about the past or the future are left out.
        """
        names = list(names)
        holders = self._index.holding(names) if names else {}
        if self.sets_translations_aside:
            originals = originals_among({path for paths in holders.values() for path in paths})
            for name, paths in holders.items():
                holding = set(paths)
                holders[name] = [path for path in paths if originals.get(path) not in holding]
                self.translated.update(originals[path] for path in holding.difference(holders[name]))
        return holders

    @cached_property
    def _index(self) -> WordIndex:
        keys = {}
        for path in [*filter(is_current, self.paths), *self.suites]:
            if blob := self.snapshot.entries[path].blob:
                keys[path] = blob
            elif doc := self.get(path):
                keys[path] = content_key(doc.text)
        return WordIndex(self.snapshot.git.state_dir, keys, self._read)
