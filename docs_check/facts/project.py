"""What the project is called, and where its packages lie."""

import os
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property

from docs_check.change.snapshot import Snapshot, Unreadable
from docs_check.paths import folder_of, folders_above, inside, is_code, name_of, stem_of
from docs_check.words import fold

_MANIFESTS_READ = 50


class Project:
    def __init__(self, snapshot: Snapshot, manifest_names: tuple[str, ...]) -> None:
        self._snapshot = snapshot
        self._names = frozenset(manifest_names)
        self._patterns = [name for name in manifest_names if "*" in name or "?" in name]

    def is_manifest(self, path: str) -> bool:
        name = name_of(path)
        if name == "setup.py" and "/" in path and inside(folder_of(path), "__init__.py") in self._snapshot.entries:
            return False  # an ordinary module
        return name in self._names or any(fnmatchcase(name, pattern) for pattern in self._patterns)

    @cached_property
    def manifests(self) -> list[str]:
        endings = tuple(re.split(r"[*?\]]", name)[-1] for name in self._names)  # a quick first sieve
        return [path for path in self._snapshot.entries if path.endswith(endings) and self.is_manifest(path)]

    @cached_property
    def _packages(self) -> set[str]:
        return {path.rpartition("/")[0] for path in self.manifests}

    def package_of(self, path: str) -> str:
        """The nearest folder above the path that has a manifest, or the root."""
        return next((folder for folder in folders_above(path) if folder in self._packages), "")

    @cached_property
    def homes(self) -> set[str]:
        """Each remote as `host/owner/name`, in lower case."""
        matches = (
            re.fullmatch(r"(?:\w+://)?(?:[^@/]+@)?([^:/]+)(?::\d+)?[:/](.+?)(?:\.git)?/?", url.lower())
            for url in self._snapshot.git.remote_urls()
        )
        return {f"{match[1]}/{match[2]}" for match in matches if match}

    @cached_property
    def _own_names(self) -> set[str]:
        names = {os.path.basename(self._snapshot.git.root), *map(name_of, self.homes)}
        names |= {stem_of(name) for name in names}
        names |= {name_of(folder) for folder in self._snapshot.folders if re.search(r"(^|/)cmd/[^/]+$", folder)}
        names |= {stem_of(path) for path in self._snapshot.entries if path.startswith(("bin/", "exe/"))}
        for path in sorted(filter(is_code, self.manifests), key=len)[:_MANIFESTS_READ]:
            with suppress(Unreadable):
                names |= _declared_names(self._snapshot.text(path, errors="replace"))
        return {fold(name) for name in names}

    def is_own_name(self, name: str) -> bool:
        """The repository, one of its packages or one of its programs is called so."""
        return fold(name) in self._own_names

    @property
    def is_nameless(self) -> bool:
        """No manifest says what its package or program is called, so any name in a doc may be it."""
        return not self.manifests

    def is_own_module(self, name: str) -> bool:
        """As `is_own_name`, or a folder or a code file is called so."""
        paths = (path for path in self._snapshot.entries if name in path)
        return self.is_own_name(name) or any(name in map(stem_of, path.split("/")) and is_code(path) for path in paths)


def _declared_names(manifest: str) -> set[str]:
    packages = re.findall(r"""(?m)^\W*(?:\w+\.)?(?:name\W+|module )([\w@./-]+?)(?:/v\d+)?(?:["']|$)""", manifest)
    tables = re.findall(r'(?s)scripts\]\n[^[]*|"bin":\s*\{[^}]*', manifest)
    programs = [name for table in tables for name in re.findall(r'(?m)^\W*([\w-]+)"?\s*[=:]\s*"', table)]
    return {*map(name_of, packages), *programs}
