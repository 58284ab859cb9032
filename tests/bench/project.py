"""A repository with a suite, whose agent is fake_agent.py."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from docs_bench.storing.store import Store

from docs_check.config import load_config
from tests.repo import DOCS_CHECK


class Project:
    def __init__(self, repo, home):
        self.repo, self.home, self.temp = repo, home, home / "temp"
        self.temp.mkdir(parents=True)
        (home / "calls.jsonl").touch()
        command = [sys.executable, "-S", str(Path(__file__).with_name("fake_agent.py")), str(home)]
        self.settings = (
            f'[bench]\nagent = "fake"\n[agents.fake]\nlike = "claude-code"\ncommand = {json.dumps(command)}\n'
        )
        repo.commit({"README.md": "# Pool\n\nThe pool keeps 17 connections.\n", "pool.py": "SIZE = 17\n"})
        self.configure("")

    def configure(self, text):
        self.repo.write({"docs-check.toml": self.settings + text})

    @property
    def config(self):
        return load_config(str(self.repo.root))

    def suite(self, *orders, name="db", judged=False):
        """One question for each text, which tells the fake agent what to do."""
        grading = {"ground_truth": "17", **({} if judged else {"expect": ["17"]})}
        questions = [
            {"id": f"q{number}", "question": f"How many connections does pool {number} keep? {text}", **grading}
            for number, text in enumerate(orders, 1)
        ]
        self.repo.write({f".docs-check/suites/{name}.json": json.dumps(questions)})

    def start(self, *args):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = {**os.environ, "TMPDIR": str(self.temp)}
        return subprocess.Popen([DOCS_CHECK, "bench", *args], cwd=self.repo.root, env=environment, text=True, **pipes)

    def mend(self):
        (self.home / "mended").touch()

    def calls(self, role=None):
        calls = map(json.loads, (self.home / "calls.jsonl").read_text().splitlines())
        return [call for call in calls if role in (None, call["role"])]

    def hanging_child(self):
        wait_until(lambda: any(call["child"] for call in self.calls()))
        return next(call["child"] for call in self.calls() if call["child"])

    @property
    def stored(self):
        return Store(self.config.results_dir).open()

    def trials(self):
        return {trial.case: trial for trial in self.stored.trials()}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
