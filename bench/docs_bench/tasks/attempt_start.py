"""A run's two ends in the user's repository: the files that a task starts with, and the branch of its result."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from docs_bench.files.sources import File, Source, files_of_tree, withheld_folders
from docs_bench.records import TaskCase
from docs_bench.tasks.branches import Branches
from docs_bench.tasks.task import Task
from docs_bench.tasks.workspace import Workspace, borrowing
from docs_check.config import Config


def task_cases(config: Config, tasks: Sequence[Task]) -> list[TaskCase]:
    """Fixes each task's start, and tries its patches, before anything is spent."""
    starts = Starts(config)
    return [starts.case_of(task) for task in tasks]


class Starts(Branches):
    def __init__(self, config: Config) -> None:
        super().__init__(config.target_repo)
        self._config, self._target = config, Path(config.target_repo).resolve()

    def case_of(self, task: Task) -> TaskCase:
        case = TaskCase(task=task, commit=self.commit_of(self.start_name(task)))
        with borrowing(self.root) as workspace:
            start = self._start(case, workspace)
            if task.reference_patch:
                workspace.patched(start, task, "reference", self.below)
        return case

    def snapshot(self, case: TaskCase) -> Source:
        """Without the tasks, suites and results, and without the task's patches wherever they lie."""
        names = filter(None, (case.task.plant, case.task.reference))
        patches = {os.path.relpath(Path(self._config.tasks_dir, name).resolve(), self._target) for name in names}
        withheld = (*withheld_folders(self._config, self._target), *(f"{Path(each).as_posix()}/" for each in patches))
        with borrowing(self.root) as workspace:
            tree = workspace.git("rev-parse", f"{self._start(case, workspace)}:{self.below}")
            files = files_of_tree(workspace.folder, tree, lambda path: not f"{path}/".startswith(withheld))
        return Source(self._target, files, case.commit, is_dirty=False)

    def keep(self, case: TaskCase, tool: str, run_id: str, changes: Mapping[str, File | None]) -> str:
        """Makes a new branch of the changes, on top of the task's start, and returns its name."""
        with borrowing(self.root) as workspace:
            start = self._start(case, workspace)
            commit = workspace.commit(self._changed(workspace, start, changes), f"Task {case.id} by {tool}", start)
            name = self._free_name(f"docs-check/run/{re.sub(r'[^A-Za-z0-9_-]+', '-', tool)}/{case.id}-{run_id}")
            self.add(name, workspace, commit)
        return name

    def _free_name(self, stem: str) -> str:
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not self.tip_of(name))

    def _start(self, case: TaskCase, workspace: Workspace) -> str:
        commit = case.commit or self.commit_of(self.start_name(case.task))
        return self.planted(case.task, workspace, commit) if case.task.plant_patch else commit

    def _changed(self, workspace: Workspace, start: str, changes: Mapping[str, File | None]) -> str:
        """Whole files and no patch, since `setup` may have made the version that the agent edited."""
        workspace.git("read-tree", start)
        blob = workspace.scratch / "blob"
        for path, file in changes.items():
            if file is None:
                workspace.git("update-index", "--force-remove", "--", self.below + path)
                continue
            blob.write_bytes(file.content or b"")
            entry = f"{file.mode},{workspace.git('hash-object', '-w', '--no-filters', str(blob))},{self.below}{path}"
            workspace.git("update-index", "--add", "--replace", "--cacheinfo", entry)
        return workspace.git("write-tree")
