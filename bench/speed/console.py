"""Times the console's pages on 200 made-up runs with 50,000 trials: `python -m bench.speed.console`."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path

from docs_bench import reports
from docs_bench.records import Arm, Attempt, Comparison, Grade, Question, QuestionCase, Run, Trial, Usage
from docs_bench.storing.store import Store
from docs_bench.storing.summary import summarize

from docs_check.config import load_config

RUNS, QUESTIONS, SUITES, TRIALS_PER_QUESTION = 200, 25, 5, 10
STARTS, RELOADS = 3, 3
_TEXT = "The pool keeps its connections open until the idle limit is reached. "
_PAGES = {
    "history": "/",
    "history, last page": "/?page=9",
    "comparison": "/runs/run-199",
    "run": "/runs/run-198",
    "suite": "/runs/run-199/suite?suite=s0",
    "case": "/runs/run-199/case?suite=s0&case=q0",
    "trial": "/runs/run-199/trial?suite=s0&case=q0&arm=after&round=1",
    "task results": "/tasks",
}


def _run(number: int) -> Run:
    """Every other one is a comparison."""
    questions = [Question(id=f"q{index}", question=_TEXT, ground_truth=_TEXT * 3) for index in range(QUESTIONS)]
    before, after = Arm(name="before", agent="made-up", docs="0" * 40), Arm(name="after", agent="made-up")
    arms = [before, after] if number % 2 else [after]
    return Run(
        id=f"run-{number:03}",
        status="interrupted" if number % 20 == 10 else "finished",
        started_at=datetime.now(UTC),
        tool_version="0",
        commit=None,
        is_dirty=False,
        suite_digest="",
        seed=0,
        cases=[QuestionCase(suite=f"s{index % SUITES}", question=each) for index, each in enumerate(questions)],
        arms=arms,
        rounds=TRIALS_PER_QUESTION // len(arms),
        comparison=Comparison(scope="Every question is asked.", suite_size=QUESTIONS) if number % 2 else None,
    )


def _trial(suite: str, case: str, arm: str, round: int, chance: random.Random) -> Trial:
    usage = Usage(harness="made-up", exact=True, total_tokens=chance.randint(5_000, 40_000))
    answer = Attempt(answer=_TEXT * 10, seconds=9, usage=usage, cost_usd=0.05)
    reply = Attempt(answer=_TEXT, seconds=2, usage=usage, cost_usd=0.01)
    grade = Grade(by="judge", correct=chance.random() < 0.7, why=_TEXT, attempts=[reply])
    return Trial(suite=suite, case=case, arm=arm, round=round, attempts=[answer], grade=grade)


def fill(store: Store) -> None:
    chance = random.Random(0)
    for run in map(_run, range(RUNS)):
        stored, rounds = store.create(run), range(1, run.rounds + 1)
        trials = [_trial(c.suite, c.id, arm.name, n, chance) for c in run.cases for arm in run.arms for n in rounds]
        for trial in trials:  # `save` would wait for the disk each time
            path = stored.trial_path(trial)
            path.parent.mkdir(exist_ok=True)
            path.write_text(trial.model_dump_json(indent=2))
        if run.status == "finished":
            stored.write_report(reports.render(summarize(run, trials), "json"))


def _load(host: str, path: str) -> float:
    start, connection = time.perf_counter(), HTTPConnection(host)
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        sys.exit(f"{path} gave {response.status}")
    return 1000 * (time.perf_counter() - start)


def _time_new_console(root: str, path: str) -> list[float]:
    command = [str(Path(sys.executable).with_name("docs-check")), "bench", "ui", "--port=0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as console:
        try:
            assert console.stdout
            host = console.stdout.readline().split("/")[2]
            _load(host, "/static/icon.svg")  # waits until it serves
            return [_load(host, path) for _ in range(1 + RELOADS)]
        finally:
            console.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as root:
        subprocess.run(["git", "init", "-q", root], check=True)
        fill(Store(load_config(root).results_dir))
        print("| Page | First load, slowest (ms) | Later, median (ms) |\n|---|---|---|")
        for name, path in _PAGES.items():
            starts = [_time_new_console(root, path) for _ in range(STARTS)]
            later = statistics.median(each for times in starts for each in times[1:])
            print(f"| {name} | {max(times[0] for times in starts):.0f} | {later:.0f} |", flush=True)


if __name__ == "__main__":
    main()
