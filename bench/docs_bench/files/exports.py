"""Throwaway copies of a source, in which agents work."""

import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from docs_bench import git
from docs_bench.files.sources import EXECUTABLE, LINK, Source
from docs_bench.files.temporary import temporary_folder

_State = dict[str, tuple[int, ...]]
_REMOVERS = 16


class Export:
    """A pristine copy that one trial at a time works in."""

    def __init__(self, original: Path, parent: Path) -> None:
        self.folder = _new_folder(parent)
        self._original = original
        self._copy("")

    def restore(self) -> list[str]:
        """Make it pristine again, and return the files that had changed, ignored and new ones too."""
        now = _state_of(self.folder)
        changed = {path for path, _ in now.items() ^ self._pristine.items()}
        in_tree = sorted(path for path in changed if not path.startswith(".git/"))
        if changed:
            self._copy("" if in_tree else ".git")  # even `git status` writes there
        return [path for path in in_tree if not path.endswith("/")]

    def _copy(self, part: str) -> None:
        _remove(self.folder / part)
        shutil.copytree(self._original / part, self.folder / part, symlinks=True, copy_function=_copy_file)
        self._pristine = _state_of(self.folder)


class Exports:
    """Lends exports. There are never more of a source than workers that use it at once."""

    def __init__(self, prefix: str, cleanup: ExitStack) -> None:
        self.prefix, self._cleanup = prefix, cleanup
        self._homes: dict[str, Path] = {}  # each source has a temporary folder to itself
        self._originals: dict[str, Path] = {}
        self._idle: dict[str, list[Export]] = {}
        self._lock = threading.Lock()

    def add(self, source: Source) -> None:
        """Freeze the source, so that later edits to the checkout reach no trial."""
        if source.digest not in self._originals:
            self._homes[source.digest] = home = Path(
                self._cleanup.enter_context(temporary_folder(self.prefix))
            ).resolve()
            self._cleanup.callback(_empty_side_by_side, home)
            self._originals[source.digest] = folder = _new_folder(home)
            self._idle[source.digest] = []
            write_source(source, folder)
            git.commit_neutrally(folder)

    def folders_of_others(self, digest: str) -> list[Path]:
        return [home for other, home in self._homes.items() if other != digest]

    @contextmanager
    def borrow(self, digest: str) -> Iterator[Export]:
        idle = self._idle[digest]
        with self._lock:
            export = idle.pop() if idle else None
        export = export or Export(self._originals[digest], self._homes[digest])
        yield export
        idle.append(export)

    @contextmanager
    def empty_folder(self) -> Iterator[Path]:
        with temporary_folder(self.prefix) as folder:
            yield Path(folder).resolve()


@contextmanager
def open_exports(owner: str) -> Iterator[Exports]:
    """Everything is removed at the end, as is whatever a killed process of the same owner left behind."""
    prefix = f"work-{owner}-"
    for abandoned in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with ExitStack() as cleanup:
        yield Exports(prefix, cleanup)


def _empty_side_by_side(folder: Path) -> None:
    """Removing is mostly waiting for the disk. Whatever resists is left to the caller."""
    with ThreadPoolExecutor(_REMOVERS) as pool:
        for path in list(folder.glob("*")):
            pool.submit(shutil.rmtree, path, ignore_errors=True)


def _new_folder(parent: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=parent)) / "repo"


def write_source(source: Source, folder: Path) -> None:
    for parent in {"", *map(os.path.dirname, source.files)}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    links = []
    for path, file in sorted(source.files.items()):
        if file.mode == LINK:
            links.append(folder / path)
            links[-1].symlink_to(os.fsdecode(source.read(path)))
        else:
            _write_file(f"{folder}/{path}", source.read(path), 0o755 if file.mode == EXECUTABLE else 0o644)
    for link in [link for link in links if not Path(os.path.realpath(link)).is_relative_to(folder)]:
        link.unlink()


def _write_file(name: str, content: bytes, mode: int) -> None:
    with open(name, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        file.write(content)


def _copy_file(original: str, copy: str) -> None:
    """With half the system calls of `shutil.copy`."""
    with open(original, "rb", buffering=0) as file:
        _write_file(copy, file.read(), stat.S_IMODE(os.fstat(file.fileno()).st_mode))


def _remove(path: Path) -> None:
    """TemporaryDirectory also removes what an agent made read-only."""
    if os.path.lexists(path):
        with tempfile.TemporaryDirectory(dir=path.parent) as bin_folder:
            path.rename(Path(bin_folder, path.name))


def _state_of(folder: Path) -> _State:
    """The change time gives away even an edit that keeps a file's size and modification time."""
    state: _State = {}
    pending = [""]
    while pending:
        below = pending.pop()
        try:
            entries = list(os.scandir(f"{folder}/{below}"))
        except OSError:
            continue  # its files count as changed
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                pending.append(f"{below}{entry.name}/")
                state[pending[-1]] = ()
            else:
                info = entry.stat(follow_symlinks=False)
                state[below + entry.name] = (info.st_mode, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
    return state
