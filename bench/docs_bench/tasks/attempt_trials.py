"""A task's trial: attempts within the budget, then the record, the evidence and the branch."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from docs_bench.files.sources import File, Source, changed_paths, with_files_of
from docs_bench.prompts import task_prompt
from docs_bench.records import Arm, Attempt, Grade, TaskCase, Trial
from docs_bench.running.calls import Caller
from docs_bench.running.progress import say
from docs_bench.storing.store import StoredRun
from docs_bench.tasks.attempt import AttemptTask, Changes, Job, Result
from docs_bench.tasks.attempt_start import Starts
from docs_bench.tasks.evidence import write_evidence
from docs_check.config import Config
from docs_check.errors import DocsCheckError


class TaskTrials:
    def __init__(self, stored: StoredRun, config: Config, attempt: AttemptTask) -> None:
        self._stored, self._config, self._attempt = stored, config, attempt
        self._snapshots: dict[tuple[str, str], Source] = {}  # by the task, and the digest of the arm's source
        self._branching = threading.Lock()

    def freeze(self, sources: Sequence[Source]) -> None:
        """Each arm gets a task's start, with its own version of the docs in which the sources differ."""
        starts, changed = Starts(self._config), changed_paths(sources[0], sources[-1])
        held: dict[File, File] = {}  # tasks share most of their files, and memory holds each once
        for case in self._stored.run.task_cases:
            start = starts.snapshot(case)
            start = replace(start, files={path: held.setdefault(file, file) for path, file in start.files.items()})
            for source in sources:
                self._snapshots[case.id, source.digest] = with_files_of(start, source, changed)

    def run(self, case: TaskCase, arm: Arm, round: int, agent: Caller, prefix: str, earlier: Trial | None) -> Trial:
        """Each attempt has a fresh workspace."""
        run = self._stored.run
        trial = earlier or Trial(suite=case.suite, case=case.id, arm=arm.name, round=round, attempts=[])
        job = Job(case.task, arm, self._config, run.limits.timeout, run.denies_writes, prefix)
        results: list[Result] = []

        def call() -> Attempt:
            results.append(self._attempt(self._snapshots[case.id, arm.digest], job, agent.budget.stop))
            return results[-1].attempt

        agent.repeat(call, lambda _: self._save(trial, job, results[-1]), has_failed_before=earlier is not None)
        # A comparison's workspaces hold other docs than the start, and a pack has no repository.
        if results[-1].changes and not run.comparison and not run.pack:
            self._keep(trial, case, results[-1].changes)
        return trial

    def _save(self, trial: Trial, job: Job, result: Result) -> None:
        trial.attempts.append(result.attempt)
        if score := result.score:
            trial.task, trial.conduct = score, result.conduct
            trial.grade = Grade(by="checks", correct=score.passed, why=score.first_cause or "")
        self._stored.save(trial)
        write_evidence(self._stored, trial, result.diff, task_prompt(job.task.prompt, job.arm.template))

    def _keep(self, trial: Trial, case: TaskCase, changes: Changes) -> None:
        try:
            with self._branching:
                trial.branch = Starts(self._config).keep(case, trial.arm, self._stored.run.id, changes)
        except DocsCheckError as error:
            say(f"{case.id} by {trial.arm} has no branch, but its diff is stored: {error}")
            return
        self._stored.save(trial)
        say(f"{case.id} by {trial.arm} is on the branch {trial.branch}")
