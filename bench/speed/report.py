"""Turns the samples into Markdown tables."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from .shell import run
from .tools import BASELINE, OURS, PEERS
from .turns import PROMPT_HOOK, Series

TARGET_RATIOS = {PROMPT_HOOK: 0.25, "quiet": 0.25, "edit": 0.35, "finding": 0.5}
TARGET_MEGABYTES = 100


class Repository(NamedTuple):
    name: str
    commit: str
    files: int
    doc_megabytes: float
    series: list[dict[str, Series]]  # for each scenario, by harness


class Row(NamedTuple):
    repository: str
    turn: str
    milliseconds: float
    peers: dict[str, float]
    cold_milliseconds: float
    megabytes: float

    @property
    def ratio(self) -> float:
        return self.milliseconds / self.peers[BASELINE]


def render(repositories: list[Repository], harnesses: list[str], rounds: int, seed: int) -> str:
    rows = {harness: [row for each in repositories for row in _rows(each, harness)] for harness in harnesses}
    peers = ", ".join(peer.requirement for peer in PEERS.values())
    method = f"Harness {', '.join(harnesses)}, median of {rounds} turns, seed {seed}. Peers: {peers}.\n{_machine()}"
    first = rows[harnesses[0]]
    tables = [_harness_table(rows)] if len(harnesses) > 1 else [_target_table(first), _time_table(first)]
    return "\n\n".join([method, *tables, _repository_table(repositories, harnesses[0])])


def _rows(repository: Repository, harness: str) -> list[Row]:
    series = [each[harness] for each in repository.series]
    prompt_row = _row(repository.name, PROMPT_HOOK, series[0], PROMPT_HOOK)
    return [prompt_row, *(_row(repository.name, each.scenario, each, OURS) for each in series)]


def _row(repository: str, label: str, series: Series, tool: str) -> Row:
    medians = {name: median(turn[name].milliseconds for turn in series.warm) for name in series.cold}
    peak = max(turn[tool].megabytes for turn in [series.cold, *series.warm])
    peers = {name: medians[name] for name in PEERS}
    return Row(repository, label, medians[tool], peers, series.cold[tool].milliseconds, peak)


def _mean_ratio(rows: list[Row], turn: str) -> float:
    return geometric_mean(row.ratio for row in rows if row.turn == turn)


def _harness_table(rows_by_harness: dict[str, list[Row]]) -> str:
    lines = [["target", *(f"at most {target}" for target in TARGET_RATIOS.values()), f"under {TARGET_MEGABYTES}", ""]]
    for harness, rows in rows_by_harness.items():
        means = {turn: _mean_ratio(rows, turn) for turn in TARGET_RATIOS}
        peak = max(row.megabytes for row in rows)
        met = peak < TARGET_MEGABYTES and all(means[turn] <= target for turn, target in TARGET_RATIOS.items())
        lines.append([harness, *(f"{mean:.3f}" for mean in means.values()), f"{peak:.0f}", _verdict(met)])
    return _table([f"Geometric mean of ratios to {BASELINE}", *TARGET_RATIOS, "Peak, MB", "Met"], lines)


def _verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def _target_table(rows: list[Row]) -> str:
    lines = []
    for turn, target in TARGET_RATIOS.items():
        mean = _mean_ratio(rows, turn)
        label = f"{turn}: geometric mean of ratios to {BASELINE}"
        lines.append([label, f"{mean:.3f}", f"at most {target}", _verdict(mean <= target)])
    peak = max(row.megabytes for row in rows)
    met = _verdict(peak < TARGET_MEGABYTES)
    lines.append(["peak memory", f"{peak:.0f} MB", f"under {TARGET_MEGABYTES} MB", met])
    return _table(["Measure", "Result", "Target", "Met"], lines)


def _time_table(rows: list[Row]) -> str:
    tools = [f"{tool}, ms" for tool in (OURS, *PEERS)]
    header = ["Repository", "Turn", *tools, f"Ratio to {BASELINE}", "First run, ms", "Peak, MB"]
    return _table(header, map(_time_cells, rows))


def _time_cells(row: Row) -> list[str]:
    times = [f"{milliseconds:.0f}" for milliseconds in (row.milliseconds, *row.peers.values())]
    rest = [f"{row.ratio:.2f}", f"{row.cold_milliseconds:.0f}", f"{row.megabytes:.0f}"]
    return [row.repository, row.turn, *times, *rest]


def _repository_table(repositories: list[Repository], harness: str) -> str:
    lines = [
        [name, commit, f"{files:,}", f"{doc_megabytes:.1f}", *(each[harness].description for each in series[1:])]
        for name, commit, files, doc_megabytes, series in repositories
    ]
    return _table(["Repository", "Commit", "Text files", "Docs, MB", "The edit", "The finding"], lines)


def _table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *lines])


def _machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {run('git', '--version').strip()}."
    )
