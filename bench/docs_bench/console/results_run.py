"""The page of a run or a comparison, in the console or as a file of its own."""

import base64
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from docs_bench.console import charts
from docs_bench.console.pages import FOLDER, render
from docs_bench.records import Case, Trial
from docs_bench.reports import comparison_wording, run_wording, task_wording
from docs_bench.storing.store import StoredRun
from docs_bench.storing.summary import ComparisonSummary, Summary
from docs_bench.storing.totals import answer_of, has_errored, is_correct
from docs_check.errors import DocsCheckError


class Slot(NamedTuple):
    """One round of one arm on a case."""

    arm: str
    round: int
    trial: Trial | None
    problem: str | None = None  # why its file cannot be read

    @property
    def mark(self) -> str:
        if not self.trial:
            return "unreadable" if self.problem else "not run"
        if not answer_of(self.trial):
            return "error" if has_errored(self.trial) else "interrupted"
        marks = ("pass", "fail") if self.trial.task else ("right", "wrong")
        return {True: marks[0], False: marks[1], None: "unjudged"}[is_correct(self.trial)]


class RunView:
    def __init__(self, stored: StoredRun, summary: Summary, unreadable: Sequence[str]) -> None:
        self.run, self.summary, self.unreadable = stored.run, summary, unreadable
        self.id = stored.folder.name
        self.is_comparison = isinstance(summary, ComparisonSummary)
        self.cases = {(case.suite, case.id): case for case in stored.run.cases}
        self._stored = stored

    @property
    def headline(self) -> str:
        if isinstance(self.summary, ComparisonSummary):
            return comparison_wording.headline(self.summary)
        return run_wording.headline(self.summary)

    def slot(self, case: Case, arm: str, round: int) -> Slot:
        try:
            return Slot(arm, round, self._stored.trial(case.suite, case.id, arm, round))
        except DocsCheckError as error:
            return Slot(arm, round, None, str(error))

    def slots(self, case: Case, arm: str) -> list[Slot]:
        """Those that have a file."""
        slots = (self.slot(case, arm, round) for round in range(1, self.run.rounds + 1))
        return [slot for slot in slots if slot.trial or slot.problem]

    def example(self, case: Case, arm: str, correct: bool) -> Slot | None:
        """The arm's first answer that was graded so."""
        return next((slot for slot in self.slots(case, arm) if slot.trial and is_correct(slot.trial) is correct), None)


class _Stylesheet(NamedTuple):
    text: str
    digest: str


def view_of(stored: StoredRun, summary: Summary, unreadable: Sequence[str]) -> RunView:
    """A run that was killed still says "started". Only its lock tells it from one that goes on."""
    if summary.status == "started":
        summary = summary.model_copy(update={"status": run_wording.RUNNING if stored.is_locked() else "interrupted"})
    return RunView(stored, summary, unreadable)


def run_page(view: RunView, **values: object) -> str:
    return render_results("comparison.html" if view.is_comparison else "run.html", view=view, **values)


def standalone_page(stored: StoredRun, summary: Summary) -> str:
    """In ASCII, so that it survives whichever encoding a shell redirects it in."""
    text = Path(FOLDER, "static", "console.css").read_text(encoding="utf-8")
    text = re.sub(r"[^\0-\x7f]", lambda found: f"\\{ord(found[0]):x} ", text)
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    page = run_page(view_of(stored, summary, stored.unreadable), stylesheet=_Stylesheet(text, f"sha256-{digest}"))
    return page.encode("ascii", "xmlcharrefreplace").decode()


def render_results(name: str, **values: object) -> str:
    wording = {"comparison_wording": comparison_wording, "run_wording": run_wording, "task_wording": task_wording}
    return render(name, tab="History", charts=charts, url=_url, diff_lines=diff_lines, **wording, **values)


def diff_lines(diff: str) -> list[tuple[str, str]]:
    """Each line with its kind. A removed `-- x` looks like a file's header, so the hunks' lengths decide."""
    lines, left = [], 0
    for line in diff.removesuffix("\n").split("\n"):
        if left > 0:
            kind = {"+": "good", "-": "bad"}.get(line[:1], "")
            left -= 1 if kind else 2
        elif line.startswith("@@"):
            kind, left = "hunk", sum(int(span.partition(",")[2] or 1) for span in line.split()[1:3])
        else:
            kind = "file"
        lines.append((kind, line))
    return lines


def _url(run_id: str, page: str = "", **query: object) -> str:
    """Names go in the query, where a slash or a dot in them means nothing."""
    return f"/runs/{quote(run_id, safe='')}" + (f"/{page}?{urlencode(query)}" if page else "")
