"""Runs the trials that a stored run still lacks, round by round."""

import hashlib
import math
import os
import random
import signal
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from docs_bench.agents import load_agent
from docs_bench.agents.request import Access
from docs_bench.cluster import agent_on
from docs_bench.files.exports import Exports, open_exports
from docs_bench.files.sources import Source, hidden_folders
from docs_bench.records import Arm, Case, QuestionCase, Run, TaskCase, Trial
from docs_bench.running.budget import Budget, Ending, Stopped, caps
from docs_bench.running.calls import Caller
from docs_bench.running.progress import Advance, show_progress
from docs_bench.running.signals import handling, signals_named
from docs_bench.running.trial import awaits_grade, grade_trial, run_trial
from docs_bench.storing.store import StoredRun
from docs_bench.storing.totals import answer_of
from docs_bench.tasks.attempt import attempt_task
from docs_bench.tasks.attempt_trials import TaskTrials
from docs_check.config import Config

if TYPE_CHECKING:
    from docs_bench.cluster.driver import Cluster

KeepGoing = Callable[[list[Trial], int], bool]  # the trials so far, and the number of rounds done


class Slot(NamedTuple):
    """The place of one trial in a run."""

    case: Case
    arm: Arm
    round: int

    @property
    def key(self) -> tuple[str, str, str, int]:
        return self.case.suite, self.case.id, self.arm.name, self.round


def schedule(run: Run, rounds: Iterable[int]) -> list[Slot]:
    """A case's arms are adjacent and in random order, so that drift and a warm cache favour none of them."""
    slots = []
    for round in rounds:
        order = random.Random(f"{run.seed}-{round}")
        for case in order.sample(run.cases, len(run.cases)):
            slots += [Slot(case, arm, round) for arm in order.sample(run.arms, len(run.arms))]
    return slots


class Runner:
    """The stored run must be locked."""

    def __init__(self, stored: StoredRun, config: Config, cluster: "Cluster | None" = None) -> None:
        self._stored, self._run, self._config = stored, stored.run, config
        self._cluster = cluster
        self._tasks = TaskTrials(stored, config, cluster.attempt_task if cluster else attempt_task)
        self._trials = {(trial.suite, trial.case, trial.arm, trial.round): trial for trial in stored.trials()}
        is_free = self._run.is_informational and not self._run.judge
        max_cost_usd, max_calls = (math.inf, math.inf) if is_free else caps(self._run.limits, config)
        self._budget = Budget(max_cost_usd, max_calls, self._trials.values())
        self._judge = None
        if self._run.judge and self._run.is_scored:
            judge = Arm(
                name="judge", agent=self._run.judge, model=self._run.judge_model, profile=self._run.judge_profile
            )
            self._judge = self._caller(f"the judge {judge.agent}", judge, "none")

    def run(self, sources: Sequence[Source], keep_going: KeepGoing | None = None) -> Ending | None:
        """Returns why it stopped early, if it did."""
        rounds = range(1, self._run.rounds + 1)
        # Only a decision between rounds makes the workers wait for each other.
        stages = [[round] for round in rounds] if keep_going else [list(rounds)]
        with _stopping_on_signals(self._budget), self._open_exports() as exports:
            if self._run.task_cases:
                self._tasks.freeze(sources)
            else:
                for source in sources:
                    (self._cluster or exports).add(source)
            with show_progress(len(self._run.cases) * len(self._run.arms) * len(rounds), self._budget) as advance:
                for stage in stages:
                    self._work_through(schedule(self._run, stage), lambda slot: self._fill(slot, exports), advance)
                    so_far = [trial for trial in self._trials.values() if trial.round <= stage[-1]]
                    if self._budget.ending or (keep_going and not keep_going(so_far, stage[-1])):
                        break
        return self._budget.ending

    def score(self) -> Ending | None:
        """Grades each answer that has no verdict. Asks for no answer."""
        waiting = self.awaiting_grade()
        with (
            _stopping_on_signals(self._budget),
            self._open_exports() as exports,
            show_progress(len(waiting), self._budget) as advance,
        ):
            self._work_through(waiting, lambda slot: self._grade(slot, exports), advance)
        return self._budget.ending

    def awaiting_grade(self) -> list[Slot]:
        slots = schedule(self._run, range(1, self._run.rounds + 1))
        return [slot for slot in slots if (trial := self._trials.get(slot.key)) and awaits_grade(trial, rejudge=True)]

    def _open_exports(self) -> AbstractContextManager[Exports]:
        return open_exports(hashlib.sha256(os.fsencode(self._stored.folder.resolve())).hexdigest()[:10])

    def _work_through(self, slots: Sequence[Slot], work: Callable[[Slot], None], advance: Advance) -> None:
        def step(slot: Slot) -> None:
            try:
                work(slot)
            except Stopped:
                return
            except BaseException:
                self._budget.close(Ending("failed", "of an error"))  # such as a full disk, where answers are lost
                raise
            advance()

        with ThreadPoolExecutor(self._run.limits.jobs) as pool:
            for future in as_completed([pool.submit(step, slot) for slot in slots]):
                future.result()

    def _fill(self, slot: Slot, exports: Exports) -> None:
        trial = self._trials.get(slot.key)
        if trial is None or not answer_of(trial):
            if self._budget.closed.is_set():
                raise Stopped
            arm = slot.arm
            label = arm.agent if len(self._run.arms) == 1 else f"{arm.agent} ({arm.name})"
            agent = self._caller(label, arm, "read", exports.folders_of_others(arm.digest))
            if isinstance(slot.case, TaskCase):
                trial = self._tasks.run(slot.case, arm, slot.round, agent, exports.prefix, trial)
            elif self._cluster:
                remote = self._cluster.agent(partial(load_agent, arm.agent, self._config, arm.profile), arm.digest)
                agent = replace(agent, agent=remote)
                trial = run_trial(remote, slot.case, arm, slot.round, agent, self._stored.save, trial)
            else:
                with exports.borrow(arm.digest) as export:
                    trial = run_trial(export, slot.case, arm, slot.round, agent, self._stored.save, trial)
            self._trials[slot.key] = trial
        if self._run.is_scored and awaits_grade(trial, rejudge=False):
            self._grade(slot, exports)

    def _grade(self, slot: Slot, exports: Exports) -> None:
        if isinstance(slot.case, QuestionCase):  # a task's trial is stored with its grade
            with exports.empty_folder() as folder:
                grade_trial(self._trials[slot.key], slot.case.question, self._judge, folder, self._stored.save)

    def _caller(self, label: str, arm: Arm, access: Access, others: Iterable[Path] = ()) -> Caller:
        agent = agent_on(self._cluster, arm.agent, self._config, arm.profile)
        hidden = (*hidden_folders(self._config), *others)
        return Caller(label, agent, arm.model, access, hidden, self._run.limits, self._budget)


def _stopping_on_signals(budget: Budget) -> AbstractContextManager[None]:
    def stop(number: int, _frame: object) -> None:
        budget.abort(Ending("interrupted", f"it got {signal.Signals(number).name}", exit_code=128 + number))

    numbers = signals_named("SIGINT", "SIGTERM", "SIGHUP")
    # Under nohup, a hang-up stays ignored.
    heeded = [number for number in numbers if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN]
    return handling(heeded, stop)
