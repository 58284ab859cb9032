"""Audits the docs in the background, since a first audit can take seconds."""

import threading
import traceback
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from docs_check.audit.run import Progress, audit
from docs_check.change.change import uncommitted
from docs_check.change.git import Git
from docs_check.config import load_config
from docs_check.errors import DocsCheckError
from docs_check.findings import Report
from docs_check.rules.bloated_doc import budget_of, has_budget, size_of
from docs_check.subject import Subject


class Size(NamedTuple):
    path: str
    lines: int
    budget: int | None


class Commit(NamedTuple):
    date: str
    subject: str


class Audit(NamedTuple):
    report: Report
    commits: dict[str, Commit]
    sizes: list[Size]


class Auditor:
    """Runs one audit at a time. `outcome` is the last one, or why it failed."""

    def __init__(self, folder: str) -> None:
        self.outcome: Audit | str | None = None
        self.progress = ("Starting", 0.0)
        self.idle = threading.Event()
        self.idle.set()
        self._folder = folder
        self._is_wanted = False
        self._lock = threading.Lock()

    def start(self) -> None:
        """An audit under way may have missed the latest edit, so another one follows it."""
        with self._lock:
            self._is_wanted = True
            if self.idle.is_set():
                self.idle.clear()
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while self._takes_request():
            self._note("Starting", 0)
            try:
                self.outcome = _audit(self._folder, self._note)
            except (DocsCheckError, OSError) as error:
                self.outcome = str(error)
            except Exception:
                traceback.print_exc()
                self.outcome = "The audit failed. The terminal that runs the console shows why."

    def _takes_request(self) -> bool:
        with self._lock:
            is_wanted, self._is_wanted = self._is_wanted, False
            if not is_wanted:
                self.idle.set()
            return is_wanted

    def _note(self, stage: str, share: float) -> None:
        self.progress = (stage, share)


def _audit(folder: str, progress: Progress) -> Audit:
    with closing(Git(folder)) as git:
        config, status = load_config(git.root), git.status(untracked=True)
        report = audit(git, status, config, progress)
        commits = {each: _commit(git, each) for each in {finding.cause.commit for finding in report.findings} if each}
        return Audit(report, commits, list(_sizes(Subject(uncommitted(git, status), config))))


def _commit(git: Git, commit: str) -> Commit:
    date, _, subject = git.run("log", "-1", "--no-show-signature", "--format=%as %s", commit, "--").partition(" ")
    return Commit(date, subject.strip())


def _sizes(subject: Subject) -> Iterator[Size]:
    is_limited = "bloated-doc" not in subject.config.disable
    for path in sorted(subject.docs.paths):
        if (doc := subject.docs.get(path)) and has_budget(doc):
            yield Size(path, size_of(doc), budget_of(subject, doc, in_full=True) if is_limited else None)
