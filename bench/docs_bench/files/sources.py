"""The files that an arm's agent is given."""

import difflib
import hashlib
import os
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from docs_bench import git
from docs_check.change.git import Git
from docs_check.change.snapshot import Commit, WorkTree
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.mentions.docs import Docs
from docs_check.paths import folders_above

WORK_TREE = "work tree"
TASK_START = "task start"
FILE, EXECUTABLE, LINK = "100644", "100755", "120000"


class File(NamedTuple):
    mode: str
    digest: str
    content: bytes | None = None  # None is a file on disk; a link holds its target


@dataclass(frozen=True)
class Source:
    root: Path
    files: Mapping[str, File]
    commit: str | None  # HEAD
    is_dirty: bool
    docs: str = WORK_TREE  # or the commit whose docs it has

    @cached_property
    def digest(self) -> str:
        rows = (f"{file.mode} {file.digest} {path}\0" for path, file in sorted(self.files.items()))
        return _digest(os.fsencode("".join(rows)))

    def read(self, path: str) -> bytes:
        file = self.files[path]
        if file.content is not None:
            return file.content
        content = (self.root / path).read_bytes()
        if _digest(content) != file.digest:
            raise DocsCheckError(f"{path} changed while the run was starting. Run the command again.")
        return content


def work_tree_source(config: Config) -> Source:
    """The tracked and untracked files as they are on disk, without the benchmark's own."""
    git.forget_inherited_repository()
    root = Path(config.target_repo).resolve()
    status = Git(str(root)).status(untracked=True)
    withheld = withheld_folders(config, root)
    files = {
        path: file
        for path in _paths_on_disk(root)
        if not f"{path}/".startswith(withheld) and (file := _file_on_disk(f"{root}/{path}"))
    }
    return Source(root, files, status.head, bool(status.differences))


def source_with_docs_of(config: Config, ref: str) -> Source:
    """Today's code with the docs of a commit."""
    today = work_tree_source(config)
    withheld = withheld_folders(config, today.root)
    with closing(Git(str(today.root))) as repository:
        commit = repository.commit_of(ref)
        if commit is None:
            raise DocsCheckError(f"git knows no commit {ref!r}. Check the name, or fetch it first.")
        changed = dict(_changed_docs(repository, commit, today.root))
    files = {path: file for path, file in today.files.items() if path not in changed}
    folders = {folder for path in files for folder in folders_above(path)}
    for path, earlier in changed.items():
        if earlier and not _is_displaced(path, files, folders) and not f"{path}/".startswith(withheld):
            files[path] = earlier
    return replace(today, files=files, docs=commit)


def no_source(config: Config) -> Source:
    """For an arm that adds nothing to each task's own start."""
    git.forget_inherited_repository()
    root = Path(config.target_repo).resolve()
    with closing(Git(str(root))) as repository:
        return Source(root, {}, repository.commit_of("HEAD"), is_dirty=False, docs=TASK_START)


def files_of_tree(folder: Path, tree: str, is_wanted: Callable[[str], bool]) -> dict[str, File]:
    """Byte for byte, and held in memory. A submodule is left out."""
    with closing(Git(str(folder))) as repository:
        snapshot = Commit(repository, tree)
        return {
            path: _held(entry.mode, snapshot.read(path))
            for path, entry in snapshot.entries.items()
            if entry.mode in (FILE, EXECUTABLE, LINK) and is_wanted(path)
        }


def with_files_of(start: Source, other: Source, paths: Sequence[str]) -> Source:
    """`start`, but with each of the paths as `other` has or lacks it."""
    files = {path: file for path, file in start.files.items() if path not in paths}
    folders = {folder for path in files for folder in folders_above(path)}
    for path in paths:
        if path in other.files and not _is_displaced(path, files, folders):
            files[path] = _held(other.files[path].mode, other.read(path))
    return replace(start, files=files)


def _is_displaced(path: str, files: Mapping[str, File], folders: set[str]) -> bool:
    return path in folders or any(folder in files for folder in folders_above(path))


def changed_paths(before: Source, after: Source) -> list[str]:
    rows = [{(path, file.mode, file.digest) for path, file in source.files.items()} for source in (before, after)]
    return sorted({row[0] for row in rows[0] ^ rows[1]})


def doc_diff(before: Source, after: Source) -> str:
    """A unified diff."""
    lines: list[str] = []
    for path in changed_paths(before, after):
        old = f"a/{path}" if path in before.files else "/dev/null"
        new = f"b/{path}" if path in after.files else "/dev/null"
        lines += difflib.unified_diff(_lines(before, path), _lines(after, path), old, new, lineterm="")
    return "".join(f"{line}\n" for line in lines)


def private_folders(config: Config) -> dict[str, Path]:
    """The folders that hold answer keys, by their setting."""
    return {key: Path(getattr(config, key)).resolve() for key in ("suites_dir", "tasks_dir", "results_dir")}


def hidden_folders(config: Config) -> tuple[Path, ...]:
    """What an agent may not read."""
    return Path(config.target_repo), *private_folders(config).values()


def withheld_folders(config: Config, root: Path) -> tuple[str, ...]:
    folders = private_folders(config)
    for key, folder in folders.items():
        if root.is_relative_to(folder):
            raise DocsCheckError(
                f"{key} is kept from agents, so it cannot hold the repository. Give it its own folder."
            )
    linked_suites = (path.resolve() for path in folders["suites_dir"].glob("*.json"))
    places = (root / ".docs-check", *folders.values(), *linked_suites)
    return tuple(f"{place.relative_to(root).as_posix()}/" for place in places if place.is_relative_to(root))


def _paths_on_disk(root: Path) -> Iterator[str]:
    paths = {path for path in git.listed_paths(root) if not path.endswith("/")}
    folders = {os.path.dirname(path) for path in paths}
    behind_links = {folder for folder in folders if (root / folder).resolve() != root / folder}
    for path in paths:
        if os.path.dirname(path) in behind_links:
            continue
        if os.path.exists(f"{root}/{path}/.git") and not (root / path).is_symlink():
            yield from (f"{path}/{inner}" for inner in _paths_on_disk(root / path))  # a submodule
        else:
            yield path


def _file_on_disk(name: str) -> File | None:
    try:
        mode = os.lstat(name).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(mode):
        return _held(LINK, os.fsencode(os.readlink(name)))
    if not stat.S_ISREG(mode):
        return None
    with open(name, "rb") as file:
        return File(EXECUTABLE if mode & stat.S_IXUSR else FILE, _digest(file.read()))


def _changed_docs(repository: Git, commit: str, root: Path) -> Iterator[tuple[str, File | None]]:
    """Each doc below `root` that may have changed since the commit, as it was then."""
    status = repository.status(untracked=True)
    then, now = Commit(repository, commit), WorkTree(repository, status.differences)
    docs = Docs(then, lambda _: False).paths | Docs(now, lambda _: False).paths
    changed = {*status.differences, *(path for path, _, _ in repository.differences(commit, status.head))}
    top = Path(repository.root)
    for path in changed & docs:
        if (top / path).is_relative_to(root):
            entry = then.entries.get(path)
            earlier = _held(entry.mode, git.checked_out_content(top, commit, path)) if entry else None
            yield (top / path).relative_to(root).as_posix(), earlier


def _held(mode: str, content: bytes) -> File:
    return File(mode, _digest(content), content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _lines(source: Source, path: str) -> list[str]:
    return source.read(path).decode("utf-8-sig", "replace").splitlines() if path in source.files else []
