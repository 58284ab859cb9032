"""A throwaway repository, whose files can be recorded, patched and put back."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from docs_bench import git
from docs_bench.files.temporary import temporary_folder
from docs_bench.tasks.task import Task
from docs_check.errors import DocsCheckError

# What running a project leaves behind is nobody's work, even where the project forgot to ignore it.
_LITTER = "__pycache__/ .pytest_cache/ .mypy_cache/ .ruff_cache/ .venv/ node_modules/ .DS_Store".split()


class Workspace:
    """It has an index of its own, so nothing that a tool staged or hid in the repository's index matters."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch = folder, scratch
        self._litter = scratch / "litter"
        self._litter.write_text("\n".join(_LITTER))

    def output(self, command: str, *args: str, settings: Sequence[str] = ()) -> bytes:
        settings = [f"core.excludesFile={self._litter}", *settings]
        return git.in_throwaway(self.folder, command, *args, index=self.scratch / "index", settings=settings)

    def git(self, command: str, *args: str) -> str:
        return os.fsdecode(self.output(command, *args)).removesuffix("\n")

    def commit(self, tree: str, message: str, parent: str | None = None) -> str:
        """The same tree, message and parent always give the same commit. No branch moves."""
        return self.git("commit-tree", tree, "-m", message, *(["-p", parent] if parent else []))

    def record(self, tracked: str) -> str:
        """The tree of the files on disk. An ignored file is in it only if `tracked` has it."""
        self.git("read-tree", "--reset", tracked)
        self.git("add", "--all")
        return self.git("write-tree")

    def show(self, tree: str) -> None:
        """Make the files on disk those of the tree. Ignored ones, such as installed dependencies, stay."""
        self.git("add", "--all")
        self.git("read-tree", "--reset", "-u", tree)

    def restore(self, commit: str, paths: Sequence[str]) -> None:
        self.git("restore", f"--source={commit}", "--staged", "--worktree", "--", *(f":(literal){p}" for p in paths))

    def changed(self, old: str, new: str) -> list[str]:
        return self.git("diff-tree", "-r", "-z", "--name-only", old, new).split("\0")[:-1]

    def patch(self, old: str, new: str) -> str:
        """What `git apply` takes. Text in another encoding than UTF-8 survives only in git's binary form."""
        args = ("diff-tree", "-r", "--binary", "--find-renames", old, new)
        try:
            return self.output(*args).decode()
        except UnicodeDecodeError:
            return self.output(*args, settings=["diff.default.binary=true"]).decode(errors="replace")

    def patched(self, commit: str, task: Task, key: str, below: str = "") -> str:
        """The commit's tree with the task's `plant` or `reference` applied in the folder `below`."""
        file = self.scratch / "patch"
        file.write_bytes(getattr(task, f"{key}_patch").encode())
        self.git("read-tree", commit)
        try:
            # Ignoring white space lets a patch with LF fit a file with CRLF.
            flags = ("--cached", "--ignore-whitespace", "--whitespace=nowarn", f"--directory={below}")
            self.git("apply", *flags, str(file))
        except DocsCheckError as error:
            reason = str(error).rpartition("error: ")[2]
            raise DocsCheckError(
                f"Task {task.id}: the {key} patch {getattr(task, key)} does not apply to its start ({reason})."
                " Make it again with `git diff`."
            ) from None
        return self.git("write-tree")


@contextmanager
def opened(folder: Path) -> Iterator[Workspace]:
    with temporary_folder() as scratch:
        yield Workspace(folder, Path(scratch))


@contextmanager
def borrowing(root: Path, *, keep: bool = False) -> Iterator[Workspace]:
    """An empty repository that can read the objects of the one at `root`, which learns nothing of it."""
    asked = ("--show-object-format", "--path-format=absolute", "--git-path", "objects", "--git-path", "shallow")
    object_format, objects, shallow = git.in_repository(root, "rev-parse", *asked).split("\n")
    with temporary_folder() as home:
        folder = Path(tempfile.mkdtemp(prefix="docs-check-kept-") if keep else home).resolve() / "repo"
        folder.mkdir()
        git.in_throwaway(folder, "init", "--quiet", "--template=", f"--object-format={object_format}")
        (folder / ".git/objects/info/alternates").write_bytes(os.fsencode(f"{objects}\n"))
        if os.path.exists(shallow):
            shutil.copy(shallow, folder / ".git")
        yield Workspace(folder, Path(home))
