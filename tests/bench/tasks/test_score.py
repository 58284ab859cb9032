"""`bench task list`, `plant` and `score`, on real branches."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from docs_bench.tasks.loading import load_task
from docs_bench.tasks.scoring import score_workspace

from tests.repo import DOCS_CHECK, Repo

RIGHT, WRONG = "def add(a, b):\n    return a + b\n", "def add(a, b):\n    return a - b\n"
TEST = "import unittest, calc\n\nclass Calc(unittest.TestCase):\n    def test_add(self):\n        {}\n"
BUG = "--- a/calc.py\n+++ b/calc.py\n@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a + b\n+    return a - b\n"
FIX = "--- a/calc.py\n+++ b/calc.py\n@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    return a + b\n"
UNITTEST = f"[checks]\ntests = '{sys.executable} -m unittest'\n"
PLANTED = 'plant = "bug.patch"\nreference = "fix.patch"\n'


class Desk:
    def __init__(self, project, bench):
        self.repo, self.temp, self.bench = project.repo, project.temp, bench
        self.repo.git("config", "--global", "user.name", "Test")  # the commands clear the GIT_ variables
        self.repo.git("config", "--global", "user.email", "test@example.com")
        self.repo.commit({"calc.py": RIGHT, "test_calc.py": TEST.format("assert calc.add(1, 2) == 3")})
        self.repo.write({".git/info/exclude": ".docs-check/\n"})
        self.repo.write({".docs-check/tasks/bug.patch": BUG, ".docs-check/tasks/fix.patch": FIX})
        self.task("")

    def task(self, text):
        self.repo.write({".docs-check/tasks/sum.toml": f'prompt = "Mend the sum."\n{text}'.encode()})

    def branch(self, files, start="main"):
        self.repo.git("switch", "-qC", "work", start)
        self.repo.commit(files).git("switch", "-q", "main")

    def plant(self):
        return self.bench("task", "plant", "--task", "sum")

    def run(self, *flags, branch="work"):
        done = self.bench("task", "score", "--task", "sum", "--tool", "me", "--branch", branch, *flags)
        assert "--keep" in flags or not list(self.temp.iterdir())
        return done

    def score(self, *flags, branch="work"):
        done = self.run("--format", "json", *flags, branch=branch)
        assert done.code == 0, done.stderr
        return json.loads(done.stdout)

    def git_files(self):
        return {path: path.read_bytes() for path in (self.repo.root / ".git").rglob("*") if path.is_file()}


@pytest.fixture
def desk(project, bench):
    return Desk(project, bench)


def test_list_shows_prompt_start_and_good_answer(desk):
    desk.task('good_answer = "One sign."')
    lines = [
        "sum",
        "  Prompt: Mend the sum.",
        "  Start: main",
        "  Expected outcome: completed",
        "  Good answer: One sign.",
    ]
    assert desk.bench("task", "list").stdout.splitlines() == lines


def test_a_fix_of_a_planted_bug_passes_and_leaves_the_repository_alone(desk):
    desk.task(PLANTED + UNITTEST + "litter = 'echo x > litter.txt'")
    assert desk.plant().code == 0
    desk.branch({"calc.py": RIGHT}, "docs-check/start/sum")
    desk.repo.commit({"later.py": "x = 1\n"})
    before = desk.git_files()
    score = desk.score("--tokens", "120", "--note", "first try")
    assert (score["passed"], score["changed_paths"], score["added"], score["removed"]) == (True, ["calc.py"], 1, 1)
    assert (score["ref_files"], score["ref_size"], score["checks"]["tests"]["passed"]) == (1, 1, 1)
    assert json.loads(Path(score["evidence"], "usage.json").read_text())["total_tokens"] == 120
    assert desk.git_files() == before
    assert desk.score(branch="docs-check/start/sum")["first_cause"] == "incomplete: nothing was changed"
    assert "does not start from the planted bug" in desk.run(branch="main").stderr


def test_plant_runs_no_hook_keeps_the_checkout_and_moves_no_branch(desk):
    desk.task(PLANTED)
    for name in ("reference-transaction", "post-checkout", "post-index-change"):
        desk.repo.write({f".git/hooks/{name}": f"#!/bin/sh\ntouch '{desk.temp}/ran'\n"})
        (desk.repo.root / ".git/hooks" / name).chmod(0o755)
    desk.repo.write({"calc.py": "unsaved\n"})
    assert "Made" in desk.plant().stdout
    assert "up to date" in desk.plant().stdout
    desk.score(branch="docs-check/start/sum")
    assert (desk.repo.root / "calc.py").read_text() == "unsaved\n"
    desk.repo.commit({"calc.py": RIGHT, "later.py": ""})
    assert "rename or delete" in desk.plant().stderr
    assert desk.repo.git("rev-parse", "docs-check/start/sum^") == desk.repo.git("rev-parse", "main^")


@pytest.mark.parametrize("saved", [BUG.replace("\n", "\r\n"), f"\ufeff{BUG}", BUG.rstrip("\n")])
def test_a_patch_applies_however_it_was_saved(desk, saved):
    desk.task(PLANTED)
    desk.repo.write({".docs-check/tasks/bug.patch": saved.encode()})
    desk.plant()
    assert desk.repo.git("cat-file", "-s", "docs-check/start/sum:calc.py") == str(len(WRONG))
    assert desk.repo.git("show", "docs-check/start/sum:calc.py") == WRONG.strip()


def test_an_emptied_test_is_caught_and_runs_as_it_was(desk):
    desk.task(UNITTEST)
    desk.branch({"calc.py": WRONG, "test_calc.py": TEST.format("pass")})
    score = desk.score()
    assert score["causes"] == ["test_add in test_calc.py was emptied", "check tests has failing tests: 1"]


def test_fit_and_rules(desk):
    desk.repo.commit({"db/1.sql": "CREATE EXTENSION old;\n", "db/2.sql": "two\n"})
    desk.task("""expected_paths = ["calc.py", "db/"]\nscope = ["pool.py"]\nfrozen = ["db/"]\nmax_changed_files = 4
        requires = ["tests"]\nforbid = [{ pattern = "CREATE EXTENSION", why = "none" }]""")
    files = {"db/1.sql": "CREATE EXTENSION old;\n--\n", "db/3.sql": "--\ncreate extension new;\n", "pool.py": ""}
    desk.branch(files | {"lib/calc.py": b"caf\xe9\n", ".gitattributes": "*.sql -diff\n"})
    score = desk.score("--quick")
    assert (score["missing"], score["extra"]) == (["calc.py"], [".gitattributes", "lib/calc.py", "pool.py"])
    assert score["out_of_scope"] == [".gitattributes", "lib/calc.py"]
    assert [(each["rule"], each["path"], each["line"]) for each in score["violations"]] == [
        ("frozen", "db/1.sql", None),
        ("forbid", "db/3.sql", 2),
        ("max_changed_files", None, None),
        ("requires", None, None),
    ]
    desk.repo.git("apply", str(Path(score["evidence"], "diff.patch")))
    assert (desk.repo.root / "lib/calc.py").read_bytes() == b"caf\xe9\n"


def test_drift_is_what_generators_write_and_checks_do_not_see_it(desk):
    desk.repo.commit({"copy.py": RIGHT})
    desk.task("setup = ['touch deps.lock']\ngenerate = ['cp calc.py copy.py']\nchecks = { old = 'grep + copy.py' }")
    desk.branch({"calc.py": WRONG})
    score = desk.score()
    assert (score["generated_drift"], score["causes"]) == (["copy.py"], ["generated files are out of date: copy.py"])


def test_only_new_lint_issues_count(desk):
    desk.repo.commit({"app/old.py": "import os\n"})
    desk.task(f"checks = {{ lint = 'cd app && {Path(sys.executable).with_name('ruff')} check --isolated --select F' }}")
    desk.branch({"app/old.py": b"\n\n# Moved down.\nimport os\n"})
    assert desk.score()["passed"]
    desk.branch({"app/old.py": "import re\nimport os\n"})
    (issue,) = desk.score()["checks"]["lint"]["new_issues"]
    assert "`re` imported but unused" in issue
    desk.task("checks = { lint = 'no-such-linter' }")
    assert desk.score()["first_cause"] == "check lint exited with 127"


def test_stale_docs_fail_a_task_that_requires_docs(desk):
    desk.repo.commit({"README.md": "Call `load_pool()`.\n", "pool.py": "def load_pool():\n    return 17\n"})
    desk.branch({"pool.py": "def read_pool():\n    return 17\n", "NOTES.md": "Renamed.\n"})
    assert "left docs stale: README.md:1" in desk.score("--quick")["suspicions"]
    desk.task('requires = ["docs"]')
    assert desk.score("--quick")["causes"] == ["left docs stale: README.md:1"]


def test_no_change_can_be_the_right_answer(desk):
    desk.task('expected_outcome = "asked"')
    assert "sum by me: pass" in desk.run("--outcome", "asked", branch="main").stdout
    assert not desk.score("--outcome", "blocked", branch="main")["passed"]
    desk.branch({"calc.py": WRONG})
    assert desk.score("--outcome", "asked")["first_cause"] == "changed what should be left alone: calc.py"


def test_a_branch_that_is_only_on_the_remote_is_fetched(desk, tmp_path):
    desk.repo.git("clone", "-q", ".", str(tmp_path / "remote"))
    remote = Repo(tmp_path / "remote")
    remote.git("switch", "-qc", "flow/fix")
    remote.commit({"new.py": "x = 1\n"})
    desk.repo.git("remote", "add", "origin", str(remote.root))
    assert desk.score("--quick", branch="flow/fix")["changed_paths"] == ["new.py"]
    assert desk.repo.git("branch", "--format=%(refname:short)") == "main"
    assert "There is no branch 'gone' here" in desk.run(branch="gone").stderr


def test_a_target_below_the_root_is_scored_by_its_own_paths(desk):
    desk.repo.commit({"app/calc.py": RIGHT, "docs-check.toml": 'target_repo = "app"\n'})
    desk.task(PLANTED + "checks = { here = 'test ! -e pool.py' }")
    desk.plant()
    desk.branch({"app/calc.py": RIGHT, "pool.py": ""}, "docs-check/start/sum")
    score = desk.score()
    assert (score["changed_paths"], score["out_of_scope"]) == (["calc.py"], ["../pool.py"])
    assert score["causes"] == ["changed files outside app/"]


def test_keep_leaves_the_work_without_what_checks_wrote(desk):
    desk.task("checks = { writes = 'echo x > calc.py; touch litter' }")
    desk.branch({"calc.py": WRONG})
    assert Repo(Path(desk.score("--keep")["checkout"])).git("status", "--short") == ""


def test_a_check_that_hangs_is_ended(desk):
    desk.task("checks = { tests = 'sleep 60' }")
    desk.branch({"calc.py": WRONG})
    assert desk.score("--timeout", "0.2")["causes"] == ["check tests did not finish in 0.2 s, and was ended"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_checkout(desk, tmp_path, monkeypatch, number):
    desk.task(f"checks = {{ tests = 'touch {tmp_path}/begun; sleep 60' }}")
    monkeypatch.setenv("TMPDIR", str(desk.temp))
    process = subprocess.Popen([DOCS_CHECK, *"bench task score --task sum --tool me --branch main".split()])
    while not (tmp_path / "begun").exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(number)
    assert process.wait(20) == 128 + number
    assert not list(desk.temp.iterdir())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scop = []", "unknown key 'scop'; did you mean 'scope'?"),
        ("scope = 'db/'", "scope: input should be a valid list"),
        ("scope = [", "not valid TOML"),
        ("setup = [' ']", "setup: must not be blank"),
        ("forbid = [{ pattern = 'eval(' }]", "not a regular expression"),
        ("plant = 'gone.patch'", "gone.patch: cannot be read"),
        ("plant = 'sum.toml'", "not a patch"),
        ("plant = 'fix.patch'", "the plant patch fix.patch does not apply"),
        ("reference = 'fix.patch'", "the reference patch fix.patch does not apply"),
        ("start = 'gone'", "There is no branch 'gone'"),
    ],
)
def test_a_bad_task_gives_one_line_and_leaves_nothing(desk, text, message):
    desk.task(text)
    done = desk.run("--keep", branch="main")
    assert (done.code, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert not list(desk.temp.iterdir())
    assert not (desk.repo.root / ".docs-check/results").exists()


def test_a_workspace_is_scored_with_committed_hidden_and_untracked_work(desk, project):
    start = desk.repo.git("rev-parse", "HEAD")
    desk.repo.commit({"pool.py": "SIZE = 3\n"}).git("update-index", "--assume-unchanged", "calc.py")
    desk.repo.write({"calc.py": WRONG, "new.py": "x = 1\n", "__pycache__/calc.pyc": b"\0"})
    score, diff = score_workspace(load_task(project.config, "sum"), desk.repo.root, start)
    assert score.changed_paths == ["calc.py", "new.py", "pool.py"]
    assert "+    return a - b" in diff
