"""The action's script, in a clone as actions/checkout leaves it: one commit, detached."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.repo import DOCS_CHECK, Repo

pytestmark = pytest.mark.programs

CHECK = Path(__file__).parents[1] / "action/check"
MERGE = "refs/pull/1/merge"


@pytest.fixture
def origin(repo):
    """The pull request renames one function. After it forked, main renamed another."""
    docs = "Call `load_config()`.\n\nCall `open_store()`.\n"
    repo.commit({"a.py": "def load_config(): pass\n", "b.py": "def open_store(): pass\n", "README.md": docs})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"a.py": "def read_config(): pass\n"}).commit()
    repo.git("checkout", "-q", "main")
    repo.commit({"b.py": "def open_shelf(): pass\n"})
    repo.git("checkout", "-q", "--detach")
    repo.git("merge", "-q", "--no-edit", "topic")
    repo.git("update-ref", MERGE, "HEAD")
    return repo


def checkout(origin, ref=MERGE, depth=1):
    clone = Repo.create(origin.root.with_name("clone"))
    clone.git("remote", "add", "origin", origin.root.as_uri())
    clone.git(
        "fetch", "--no-tags", f"--depth={depth}", "origin", f"+{origin.git('rev-parse', ref)}:refs/remotes/pull/1"
    )
    clone.git("checkout", "--force", "refs/remotes/pull/1")
    return clone


def run_action(origin, clone, **changes):
    summary = clone.root.with_name("summary")
    variables = {
        "PATH": f"{Path(DOCS_CHECK).parent}{os.pathsep}{os.environ['PATH']}",
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_REF": MERGE,
        "GITHUB_SHA": origin.git("rev-parse", MERGE),
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(summary),
        "BASE": "",
        "FAIL_ON_FINDINGS": "true",
        "SARIF_FILE": "",
    }
    done = subprocess.run([CHECK], cwd=clone.root, env=os.environ | variables | changes, capture_output=True, text=True)
    return done.returncode, done.stdout, summary.read_text()


@pytest.mark.parametrize(("ref", "base"), [(MERGE, ""), ("topic", ""), ("topic", "origin/main")])
def test_only_what_the_pull_request_broke_is_reported(origin, ref, base):
    clone = checkout(origin, ref)
    status, log, summary = run_action(origin, clone, BASE=base)
    assert (status, log.count("::error")) == (1, 1)
    assert log.startswith("::error file=README.md,line=1,col=7,endColumn=17,title=stale-name::")
    assert "\n    README.md:1:7  stale-name" in summary
    assert clone.git("rev-parse", "--is-shallow-repository") == str(ref == MERGE).lower()


def test_a_depth_of_two_needs_no_fetch_and_sarif_can_replace_failing(origin):
    clone = checkout(origin, depth=2)
    clone.git("remote", "remove", "origin")
    assert run_action(origin, clone, FAIL_ON_FINDINGS="false", SARIF_FILE="out put/a.sarif")[0] == 0
    assert '"ruleId": "stale-name"' in (clone.root / "out put/a.sarif").read_text()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"BASE": "--no-such-branch"}, "could not be fetched"),
        ({"GITHUB_REF": "refs/heads/main", "GITHUB_BASE_REF": ""}, "no pull request"),
        ({"GITHUB_EVENT_NAME": "pull_request_target"}, "is the base"),
        ({"FAIL_ON_FINDINGS": "no"}, "true or false"),
        ({}, "docs-check.toml"),
    ],
)
def test_a_check_that_cannot_run_always_fails_and_says_why(origin, changes, cause):
    clone = checkout(origin).write({"docs-check.toml": "not toml"})
    status, log, summary = run_action(origin, clone, **{"FAIL_ON_FINDINGS": "false"} | changes)
    assert status == 2
    assert cause in log and cause in summary
    assert all(line.startswith("::error::") for line in log.splitlines())
