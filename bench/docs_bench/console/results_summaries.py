"""Each run's summary without reading its trials: from `report.json` if nothing was stored since, or from memory."""

import os
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from docs_bench.records import FORMAT_VERSION
from docs_bench.reports import summary_of
from docs_bench.storing.store import Store
from docs_bench.storing.summary import ComparisonSummary, Summary

_REPORT: TypeAdapter[Summary] = TypeAdapter(Annotated[ComparisonSummary | Summary, Field(union_mode="left_to_right")])


class Summarized(NamedTuple):
    summary: Summary
    unreadable: list[str]  # files, from the run's folder


class Summaries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, tuple[int, int, Summarized]] = {}

    def get(self, run_id: str, *, checks_each_trial: bool = True) -> Summarized:
        """Storing a trial changes its folder's time. Only a change in place needs `checks_each_trial`."""
        folder = self._store.folder / run_id
        changed, reported = _last_change(folder, checks_each_trial), _time(folder / "report.json")
        known = self._known.get(run_id)
        if known and changed <= known[0] and reported == known[1]:
            return known[2]
        found = self._read(run_id, has_report=reported > 0, is_current=changed <= reported)
        self._known[run_id] = changed, reported, found
        return found

    def _read(self, run_id: str, has_report: bool, is_current: bool) -> Summarized:
        report = _read_report(self._store.folder / run_id / "report.json")
        # A report counts the unreadable trials, but does not name them.
        if report and is_current and report.format_version == FORMAT_VERSION and not report.unreadable_files:
            return Summarized(report, [])
        stored = self._store.load(run_id)
        summary = summary_of(stored)
        return Summarized(summary, ["report.json"] * (has_report and not report) + stored.unreadable)


def _read_report(path: Path) -> Summary | None:
    try:
        return _REPORT.validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def _last_change(folder: Path, checks_each_trial: bool) -> int:
    suites = [entry.path for entry in os.scandir(folder) if entry.is_dir()]
    paths = [f"{folder}/config.json", *suites]
    if checks_each_trial:
        paths += [f"{suite}/{name}" for suite in suites for name in os.listdir(suite) if name.endswith(".json")]
    return max(map(_time, paths))


def _time(path: str | Path) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
