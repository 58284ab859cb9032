"""Times the benchmark's runner: `python bench/speed/runner.py REPOSITORY`. The repository is only read."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from docs_bench.storing.store import Store

_DOCS_CHECK = Path(sys.executable).with_name("docs-check")
_FEW, _MANY = 10, 110
_STORED_TRIALS = 10_000


class Bench:
    """A configuration outside the repository, with agents that are one line of shell."""

    def __init__(self, folder: Path, repository: Path, agent_seconds: float) -> None:
        self.folder = folder
        questions = [{"id": f"q{n}", "question": "Size?", "ground_truth": "17", "expect": ["17"]} for n in range(1000)]
        (folder / "suites").mkdir()
        (folder / "suites/speed.json").write_text(json.dumps(questions))
        (folder / "docs-check.toml").write_text(
            f'target_repo = {json.dumps(str(repository))}\nsuites_dir = "suites"\nresults_dir = "results"\n'
            '[agents.instant]\ncommand = ["echo", "17"]\n'
            f'[agents.slow]\ncommand = ["sh", "-c", "sleep {agent_seconds}; echo 17"]\n'
        )

    def seconds(self, *args: str) -> float:
        environment = {**os.environ, "DOCS_CHECK_CONFIG": str(self.folder / "docs-check.toml")}
        started = time.perf_counter()
        subprocess.run([_DOCS_CHECK, "bench", *args], env=environment, capture_output=True, check=True)
        return time.perf_counter() - started

    def run(self, agent: str, questions: int, jobs: int) -> float:
        return self.seconds("run", "--agent", agent, "--limit", str(questions), "--jobs", str(jobs))


def time_overhead(bench: Bench) -> str:
    """The difference between two sizes leaves out start-up and the export."""
    few, many = (median(bench.run("instant", size, jobs=1) for _ in range(3)) for size in (_FEW, _MANY))
    each = (many - few) / (_MANY - _FEW)
    return f"overhead: {each * 1000:.0f} ms a question, after {few - _FEW * each:.1f} s for start-up and the export"


def time_jobs(bench: Bench, questions: int) -> str:
    one, eight = (bench.run("slow", questions, jobs) for jobs in (1, 8))
    return f"{questions} questions: {one:.1f} s with one job, {eight:.1f} s with eight, {one / eight:.1f} times sooner"


def time_report(bench: Bench) -> str:
    bench.run("instant", 100, jobs=4)
    stored = Store(bench.folder / "results").open()
    first_round = stored.trials()
    stored.update(rounds=_STORED_TRIALS // len(first_round))
    for round in range(2, stored.run.rounds + 1):
        for trial in first_round:
            stored.save(trial.model_copy(update={"round": round}))
    return f"report on {len(stored.trials()):,} trials: {median(bench.seconds('report') for _ in range(3)):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--questions", type=int, default=32, help="for the slow agent")
    parser.add_argument("--agent-seconds", type=float, default=5, help="how long the slow agent takes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.repository.resolve(), arguments.agent_seconds)
        print(time_overhead(bench), flush=True)
        print(time_report(bench), flush=True)
        print(time_jobs(bench, arguments.questions))


if __name__ == "__main__":
    main()
