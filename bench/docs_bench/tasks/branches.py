"""Branches of the user's repository: where a task starts, planting its bug, and scoring what a tool made."""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from docs_bench import git
from docs_bench.tasks.measure import Work
from docs_bench.tasks.scoring import score_work
from docs_bench.tasks.task import Outcome, Task, TaskScore
from docs_bench.tasks.workspace import Workspace, borrowing
from docs_check.change.git import Git
from docs_check.errors import DocsCheckError


class ScoredBranch(NamedTuple):
    score: TaskScore
    diff: str
    commit: str
    kept: Path | None


class Branches:
    """Of the repository that holds `target`. A task's paths and commands start at `target`."""

    def __init__(self, target: str) -> None:
        git.forget_inherited_repository()
        self._git = Git(target)
        self.root = Path(self._git.root)
        self.below = git.in_repository(Path(target), "rev-parse", "--show-prefix")

    def start_name(self, task: Task) -> str:
        defaults = (*self._git.default_branches(), "main", "master")
        return task.start or next((name for name in defaults if self._git.commit_of(name)), "HEAD")

    def commit_of(self, name: str) -> str:
        """A branch that is only on a remote is fetched."""
        if commit := self._git.commit_of(name):
            return commit
        remotes = sorted(self._git.run("remote").split(), key=lambda remote: remote != "origin")
        for remote in remotes:
            if commit := self._fetched(remote, name.removeprefix(f"{remote}/")):
                return commit
        elsewhere = f", and none could be fetched from {' or '.join(remotes)}" if remotes else ""
        raise DocsCheckError(f"There is no branch {name!r} here{elsewhere}. `git branch --all` lists the branches.")

    def _fetched(self, remote: str, branch: str) -> str | None:
        tracking = f"refs/remotes/{remote}/{branch}"
        with suppress(DocsCheckError):  # an earlier fetch may have brought it
            self._git.run("check-ref-format", tracking)
            self._fetch(remote, f"+refs/heads/{branch}:{tracking}")
        return self._git.commit_of(tracking)

    def _fetch(self, source: str, refspec: str) -> None:
        only_this = ("--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")
        git.in_repository(self.root, "fetch", "--quiet", *only_this, "--", source, refspec)

    def plant(self, task: Task) -> bool:
        """Makes the task's starting branch. False if it was there already."""
        if not task.plant_patch:
            raise DocsCheckError(f"Task {task.id} has no `plant` patch. Start from {self.start_name(task)}.")
        branch, start = task.planted_branch, self.commit_of(self.start_name(task))
        with borrowing(self.root) as workspace:
            planted = self.planted(task, workspace, start)
            if existing := self.tip_of(branch):
                if existing == planted:
                    return False
                raise DocsCheckError(
                    f"The branch {branch} exists, and is not {self.start_name(task)} with {task.plant}."
                    " To plant again, rename or delete it."
                )
            self.add(branch, workspace, planted)
        return True

    def tip_of(self, branch: str) -> str | None:
        return self._git.commit_of(f"refs/heads/{branch}")

    def add(self, branch: str, workspace: Workspace, commit: str) -> None:
        """Makes a branch of a commit that only the workspace has."""
        workspace.git("update-ref", "refs/heads/new", commit)
        self._fetch(str(workspace.folder), "refs/heads/new")
        git.in_repository(self.root, "branch", branch, commit)

    def planted(self, task: Task, workspace: Workspace, commit: str) -> str:
        tree = workspace.patched(commit, task, "plant", self.below)
        return workspace.commit(tree, "Update", commit)  # a tool can read the message

    def score(
        self, task: Task, branch: str, *, outcome: Outcome | None, quick: bool, keep: bool, timeout: float
    ) -> ScoredBranch:
        start, end = self.commit_of(self.start_name(task)), self.commit_of(branch)
        with borrowing(self.root, keep=keep) as workspace, ExitStack() as on_error:
            on_error.callback(shutil.rmtree, workspace.folder.parent, ignore_errors=True)
            whole = Work(self._base(task, workspace, Work(start, end), branch), end)
            work = self._narrowed(workspace, whole)
            if keep or not quick:
                git.in_throwaway(workspace.folder, "checkout", "--quiet", "--detach", work.end)
            score, diff = score_work(task, workspace, work, outcome=outcome, quick=quick, timeout=timeout)
            if outside := [path for path in workspace.changed(*whole) if not path.startswith(self.below)]:
                score.out_of_scope += [f"{'../' * self.below.count('/')}{path}" for path in outside]
                score = score.failing(f"changed files outside {self.below}")
            on_error.pop_all()
            return ScoredBranch(score, diff, end, workspace.folder if keep else None)

    def _base(self, task: Task, workspace: Workspace, tips: Work, branch: str) -> str:
        """The merge base, with the task's bug. The planted branch itself may be gone, or older than the start."""
        base = self._git.run("merge-base", *tips, may_find_nothing=True).strip()
        if not base:
            raise DocsCheckError(
                f"{branch} shares no history with {self.start_name(task)}."
                " In a shallow clone, run `git fetch --unshallow` first."
            )
        if not task.plant_patch:
            return base
        planted = self.planted(task, workspace, base)
        first = self._git.run("rev-list", "--first-parent", tips.end, f"^{base}").split()[-1:]
        parent = first and self._git.commit_of(f"{first[0]}^")
        if not parent or workspace.changed(first[0], self.planted(task, workspace, parent)):
            raise DocsCheckError(
                f"{branch} does not start from the planted bug of task {task.id}."
                f" Start from the branch that `docs-check bench task plant --task {task.id}` makes."
            )
        return planted

    def _narrowed(self, workspace: Workspace, work: Work) -> Work:
        if not self.below:
            return work
        start = workspace.commit(f"{work.start}:{self.below}", "Start")
        return Work(start, workspace.commit(f"{work.end}:{self.below}", "Work", start))
