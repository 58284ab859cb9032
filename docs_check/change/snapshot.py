"""A repository's files at one moment: in a commit, in the index or on disk."""

import os
import stat
from collections.abc import Iterable, Mapping
from functools import cached_property

from docs_check.change.git import Difference, Entry, Git

MAX_FILE_BYTES = 5_000_000


class Unreadable(Exception):
    """A file has no text to give. The message says why."""


class NotText(Unreadable):
    """A link, a submodule or a binary file."""


class Snapshot:
    """Subclasses say which files there are, and may read or search them in a quicker way."""

    def __init__(self, git: Git) -> None:
        self.git = git

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """Every file. The blob id is empty for content that git does not hold."""
        raise NotImplementedError

    def search(self, needles: Iterable[str], paths: list[str]) -> list[str]:
        """The files within the pathspecs that match one of the regular expressions."""
        raise NotImplementedError

    def read(self, path: str) -> bytes:
        return self._read_entry(self.entries[path])

    def _read_entry(self, entry: Entry) -> bytes:
        if not entry.is_regular:
            raise NotText("not a regular file")
        data = self.git.read_blob(entry.blob, MAX_FILE_BYTES + 1)
        if data is None:
            raise Unreadable("its content is missing from this clone")
        return data

    def link_target(self, path: str) -> str:
        """What a symbolic link holds."""
        if blob := self.entries[path].blob:
            return os.fsdecode(self.git.read_blob(blob, MAX_FILE_BYTES) or b"")
        name = os.path.join(self.git.root, path)
        return os.readlink(name) if os.path.islink(name) else ""

    def text(self, path: str, errors: str = "strict") -> str:
        """The file's text, with `\\n` line ends and no byte-order mark."""
        data = self.read(path)
        if b"\0" in data[:8000]:
            raise NotText("not UTF-8 text: save it as UTF-8")
        if len(data) > MAX_FILE_BYTES:
            raise Unreadable(f"larger than {MAX_FILE_BYTES // 1_000_000} MB")
        try:
            return data.decode("utf-8-sig", errors).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise Unreadable(f"line {line} is not UTF-8 text: save it as UTF-8") from None

    @cached_property
    def folders(self) -> set[str]:
        found = {""}
        for folder in {path.rpartition("/")[0] for path in self.entries}:
            while folder not in found:
                found.add(folder)
                folder = folder.rpartition("/")[0]
        return found

    def has(self, path: str) -> bool:
        return path in self.entries or path in self.folders


class Commit(Snapshot):
    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git)
        self.commit = commit

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return self.git.tree_entries(self.commit)

    def search(self, needles: Iterable[str], paths: list[str]) -> list[str]:
        return [hit.partition(":")[2] for hit in self.git.grep(needles, [self.commit], paths)]


class Index(Snapshot):
    """What `git commit` would record."""

    def __init__(self, git: Git, differences: Mapping[str, Difference]) -> None:
        super().__init__(git)
        self._differences = differences

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        entries = self.git.index_entries()
        for path, difference in self._differences.items():
            if not difference.is_in_index:  # `git add -N` lists a file that no commit will hold
                entries.pop(path, None)
        return entries

    def search(self, needles: Iterable[str], paths: list[str]) -> list[str]:
        return self.git.grep(needles, ["--cached"], paths)


class WorkTree(Snapshot):
    """The tracked files as they are on disk, and the untracked ones that git does not ignore."""

    def __init__(self, git: Git, differences: Mapping[str, Difference]) -> None:
        super().__init__(git)
        self._differences = differences

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        entries = self.git.index_entries()
        for path, difference in self._differences.items():
            if difference.is_on_disk:
                entries[path] = Entry("100644" if is_regular_file(self._on_disk(path)) else "120000", "")
            else:
                entries.pop(path, None)
        return entries

    def read(self, path: str) -> bytes:
        if is_regular_file(self._on_disk(path)):
            return read_file(self._on_disk(path))
        return super().read(path)  # a sparse checkout keeps some files in git alone

    def search(self, needles: Iterable[str], paths: list[str]) -> list[str]:
        # `git grep --untracked` walks every folder again, and drops tracked files that are also ignored.
        untracked = [path for path, each in self._differences.items() if each.is_on_disk and not each.is_in_index]
        return self.git.grep(needles, [], paths) + untracked + self._sparse_hits(needles, paths)

    def _sparse_hits(self, needles: Iterable[str], paths: list[str]) -> list[str]:
        is_sparse = os.path.exists(os.path.join(self.git.git_dir, "info", "sparse-checkout"))
        return self.git.grep(needles, ["--cached"], paths) if is_sparse else []

    def _on_disk(self, path: str) -> str:
        return os.path.join(self.git.root, path)


# What a path held earlier: an entry, the name of a file with a copy of its content, or nothing.
Earlier = Entry | str | None


class Overlay(Snapshot):
    """Another snapshot, with some paths as they were earlier."""

    def __init__(self, later: Snapshot, earlier: Mapping[str, Earlier]) -> None:
        super().__init__(later.git)
        self._later = later
        self._earlier = earlier

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        entries = dict(self._later.entries)
        for path, earlier in self._earlier.items():
            if earlier is None:
                entries.pop(path, None)
            else:
                entries[path] = Entry("100644", "") if isinstance(earlier, str) else earlier
        return entries

    def read(self, path: str) -> bytes:
        earlier = self._earlier.get(path)
        if earlier is None:
            return self._later.read(path)
        return read_file(earlier) if isinstance(earlier, str) else self._read_entry(earlier)


def is_regular_file(name: str) -> bool:
    """Unlike `os.path.isfile`, never follows a link, which could lead out of the repository."""
    try:
        return stat.S_ISREG(os.lstat(name).st_mode)
    except OSError:
        return False


def read_file(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(error.strerror) from None
