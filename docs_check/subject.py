"""Everything that a rule may look at. Each part loads when it is first asked for."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from docs_check.change.change import Change
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.facts.code import Code, Edit
from docs_check.facts.project import Project
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs

if TYPE_CHECKING:
    from docs_check.facts.lost import LostName
    from docs_check.mentions.targets import Targets

_WORDS_PARSED_UNASKED = 300  # up to here, parsing is quicker than first asking which words the docs hold


class Subject:
    def __init__(self, change: Change, config: Config) -> None:
        self.change = change
        self.config = config
        self.code = Code(change.after, self.own_folders)
        self.code_before = Code(change.before, self.own_folders)
        self.docs = Docs(change.after, self.is_excluded, self.own_folders[0].rstrip("/"))
        self.docs_before = Docs(change.before, self.is_excluded)
        self._edits: dict[str, Edit] = {}
        self.project = Project(change.after, config.manifests)

    @cached_property
    def edits(self) -> list[Edit]:
        """The code files that lost lines."""
        paths = filter(self.code.has, [*self.change.modified, *self.change.removed])
        return [edit for path in paths if not self.is_excluded(path) and (edit := self.edit_of(path)).removed_lines]

    def edit_of(self, path: str) -> Edit:
        """What the change did to a file. For a moved file, either of its paths gives the same edit."""
        change = self.change
        old = change.path_before(path) or path
        if old not in self._edits:
            new = old if old in change.after.entries else change.moves.get(old, old)
            self._edits[old] = Edit(old, new, self.code_before, self.code)
        return self._edits[old]

    @cached_property
    def lost_names(self) -> list["LostName"]:
        if not self.edits:
            return []
        from docs_check.facts.lost import lost_names

        words = {word for edit in self.edits for word in edit.dropped_words}
        if len(words) > _WORDS_PARSED_UNASKED:
            words = set(self.docs.holding(words))
        return [lost for edit in self.edits for lost in lost_names(edit, edit.dropped_words & words)]

    @cached_property
    def changed_docs(self) -> list[Doc]:
        paths = (path for path in self.change.earlier if self.docs.is_doc(path))
        return [doc for path in paths if (doc := self.docs.get(path))]

    def doc_before(self, doc: Doc) -> Doc | None:
        if doc.path not in self.change.earlier:
            return doc
        path = self.change.path_before(doc.path)
        return None if path is None else self.docs_before.get(path)

    @cached_property
    def targets(self) -> "Targets":
        from docs_check.mentions.targets import Targets

        return Targets(self.docs, self.project)

    @cached_property
    def targets_before(self) -> "Targets":
        from docs_check.mentions.targets import Targets

        return Targets(self.docs_before, self.project)

    def is_excluded(self, path: str) -> bool:
        return path.startswith(self.own_folders) or (bool(self.config.exclude) and self._matches_exclude(path))

    @cached_property
    def own_folders(self) -> tuple[str, ...]:
        folders = (self.config.suites_dir, self.config.tasks_dir, self.config.results_dir)
        return tuple(os.path.relpath(folder, self.change.git.root).replace(os.sep, "/") + "/" for folder in folders)

    @cached_property
    def _matches_exclude(self) -> Callable[[str], bool]:
        from docs_check.patterns import spec_of

        if (spec := spec_of(*self.config.exclude)) is not None:
            return spec.match_file
        malformed = next(pattern for pattern in self.config.exclude if spec_of(pattern) is None)
        raise DocsCheckError(f"`{malformed}` in `exclude` is no gitignore pattern. Mend it; folders end with `/`.")
