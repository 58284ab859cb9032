"""Lets the engine read files that no git repository holds."""

from collections.abc import Callable, Iterable

from docs_check.change.git import Entry
from docs_check.change.snapshot import Snapshot


class PlainFiles(Snapshot):
    """Regular files, which can be listed and read but not searched."""

    def __init__(self, paths: Iterable[str], read: Callable[[str], bytes]) -> None:
        self.entries = dict.fromkeys(paths, Entry("100644", ""))
        self._read = read

    def read(self, path: str) -> bytes:
        return self._read(path)
