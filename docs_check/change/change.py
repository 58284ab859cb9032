"""A change is two snapshots, and the paths in which they may differ."""

from collections.abc import Mapping
from functools import cached_property

from docs_check.change.git import Git, Status
from docs_check.change.snapshot import Commit, Earlier, Index, Overlay, Snapshot, WorkTree
from docs_check.paths import folders_above


class Change:
    def __init__(self, after: Snapshot, earlier: Mapping[str, Earlier]) -> None:
        self.git = after.git
        self.after = after
        self.before: Snapshot = Overlay(after, earlier)
        self.earlier = earlier

    @cached_property
    def added(self) -> list[str]:
        return [path for path, old in self.earlier.items() if old is None and path in self.after.entries]

    @cached_property
    def removed(self) -> list[str]:
        return [path for path, old in self.earlier.items() if old is not None and path not in self.after.entries]

    @cached_property
    def removed_with_folders(self) -> list[str]:
        """The removed files, and the folders that went with them."""
        folders = {folder for path in self.removed for folder in folders_above(path)}
        return [*self.removed, *sorted(folder for folder in folders if folder not in self.after.folders)]

    @cached_property
    def modified(self) -> list[str]:
        return [path for path, old in self.earlier.items() if old is not None and path in self.after.entries]

    @cached_property
    def moves(self) -> dict[str, str]:
        """Where each removed file went, for those that went somewhere."""
        if not (self.removed and self.added):
            return {}
        from docs_check.change.moves import find_moves

        return find_moves(self)

    @cached_property
    def origins(self) -> dict[str, str]:
        return {new: old for old, new in self.moves.items()}

    def new_path(self, path: str) -> str | None:
        """Where a removed file went, or a removed folder most of whose files went to one place."""
        if path in self.moves:
            return self.moves[path]
        inner = [(old[len(path) :], new) for old, new in self.moves.items() if old.startswith(f"{path}/")]
        folders = {new.removesuffix(rest) if new.endswith(rest) else None for rest, new in inner}
        has_most = 2 * len(inner) >= sum(old.startswith(f"{path}/") for old in self.removed)
        return folders.pop() if len(folders) == 1 and has_most else None

    def path_before(self, path: str) -> str | None:
        """The path that today's file had before the change; None for a new file."""
        return self.origins.get(path) if self.earlier.get(path, "") is None else path


def uncommitted(git: Git, status: Status, *, staged: bool = False) -> Change:
    """HEAD against the work tree or, if `staged`, against the index."""
    differences = status.differences
    after = Index(git, differences) if staged else WorkTree(git, differences)
    return Change(after, {path: each.head for path, each in differences.items() if each.is_staged or not staged})


def extended(change: Change, head: str | None, start: str | None) -> Change:
    """The change that starts at the commit `start`, where `change` starts at `head`."""
    committed = {path: old for path, old, _ in change.git.differences(start, head)}
    return Change(change.after, {**change.earlier, **committed})


def committed(git: Git, parent: str | None, commit: str) -> Change:
    return extended(Change(Commit(git, commit), {}), commit, parent)
