"""The commits that lead to HEAD, and what each did to each file."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from docs_check.change.change import Change
from docs_check.change.git import Entry, Git, entry_of
from docs_check.change.snapshot import Snapshot, Unreadable

UNCOMMITTED = ""  # stands where a commit would


class Step(NamedTuple):
    """What one commit did to one file."""

    age: int  # the number of newer commits
    commit: str
    path: str
    old: Entry | None
    new: Entry | None


class _Files(Snapshot):
    """Only the files that are given."""

    def __init__(self, git: Git, entries: Mapping[str, Entry]) -> None:
        super().__init__(git)
        self.entries = entries


class History:
    """Newest first, starting with the uncommitted change. Merges are left out for the commits that they bring in."""

    def __init__(self, pending: Change, head: str | None) -> None:
        self.git = pending.git
        self.today = pending.after
        self.commits = {UNCOMMITTED: _pending_steps(pending)} | (_read_log(self.git, head) if head else {})
        self.steps: defaultdict[str, list[Step]] = defaultdict(list)
        for steps in self.commits.values():
            for step in steps:
                self.steps[step.path].append(step)
        self.unreadable: dict[str, str] = {}
        self._moves = {UNCOMMITTED: pending.moves}
        self._texts: dict[Entry, str] = {}

    @cached_property
    def removals(self) -> dict[str, Step]:
        """For each file that is gone, the step that took it away. Newest first."""
        gone = (steps for path, steps in self.steps.items() if not self.today.has(path))
        last = (next((step for step in steps if step.new is None), None) for steps in gone)
        return {step.path: step for step in sorted(filter(None, last), key=lambda step: step.age)}

    def moves(self, commit: str) -> dict[str, str]:
        if commit not in self._moves:
            steps = [step for step in self.commits[commit] if not (step.old and step.new)]
            added = _Files(self.git, {step.path: step.new for step in steps if step.new})
            self._moves[commit] = Change(added, {step.path: step.old for step in steps}).moves
        return self._moves[commit]

    def path_today(self, path: str) -> str | None:
        """Where a file is now, after any number of moves."""
        seen = set()
        while path in self.removals and path not in seen:
            seen.add(path)
            path = self.moves(self.removals[path].commit).get(path, path)
        return path if path in self.today.entries else None

    def files_after(self, commit: str) -> Snapshot:
        """Those that the commit wrote."""
        written = {step.path: step.new for step in self.commits[commit] if step.new}
        return _Files(self.git, written) if commit else self.today

    def text_before(self, step: Step) -> str:
        """Empty where the file was absent or had no text."""
        return self._text(step.old)

    def text_after(self, step: Step) -> str:
        """Empty, too, for the uncommitted change."""
        return self._text(step.new) if step.commit else ""

    def _text(self, entry: Entry | None) -> str:
        if entry and entry not in self._texts:
            with suppress(Unreadable):
                self._texts[entry] = _Files(self.git, {"": entry}).text("", errors="replace")
        return self._texts.get(entry, "") if entry else ""


def _pending_steps(pending: Change) -> list[Step]:
    olds = {path: old for path, old in pending.earlier.items() if not isinstance(old, str)}
    return [Step(0, UNCOMMITTED, path, old, pending.after.entries.get(path)) for path, old in olds.items()]


def _read_log(git: Git, head: str) -> dict[str, list[Step]]:
    listed = git.run("rev-list", "--no-merges", "--min-parents=1", "--date-order", head, "--")
    records = iter(git.records("diff-tree", "--stdin", "-r", "-z", "--no-renames", stdin=listed))
    commits: dict[str, list[Step]] = {}
    commit = ""
    for record in records:
        if record.startswith(":"):
            old_mode, new_mode, old_blob, new_blob, _ = record[1:].split()
            old, new = entry_of(old_mode, old_blob), entry_of(new_mode, new_blob)
            commits[commit].append(Step(len(commits), commit, next(records), old, new))
        else:
            commit = record
            commits[commit] = []
    return commits
