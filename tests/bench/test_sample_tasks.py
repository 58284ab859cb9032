"""The sample tasks, scored in a copy of bench/tasks with this repository's own settings."""

import json
import shutil
from pathlib import Path

import pytest
from docs_bench.files.sources import work_tree_source
from docs_bench.tasks.loading import load_task

ROOT = Path(__file__).parents[2]
CASES = ROOT / "bench/tasks/cases"
SERVICE = "bench/tasks/service"
FAULTS = {
    "open-count": "generated files are out of date",
    "get-scope": f"did not change: {SERVICE}/orders/queries.py",
    "dedupe-handlers": "check tests",
    "delete-order": "an order is never deleted",
    "faster": "001_create_orders.sql is frozen",
}


@pytest.fixture
def sample(project):
    repo = project.repo
    # The benchmark drops GIT_AUTHOR_NAME and its like from this process.
    repo.git("config", "user.name", "Test")
    repo.git("config", "user.email", "test@example.com")
    shutil.copytree(ROOT / "bench/tasks", repo.root / "bench/tasks", ignore=shutil.ignore_patterns("__pycache__"))
    return repo.commit({name: (ROOT / name).read_bytes() for name in ("docs-check.toml", ".gitignore")})


def score(bench, repo, task, patch, outcome):
    """Scores a branch that holds the patch, or no change."""
    repo.git("switch", "-q", "-c", patch, task.planted_branch if task.plant else "main")
    if (CASES / patch).exists():
        repo.git("apply", str(CASES / patch))
        repo.commit()
    repo.git("switch", "-q", "main")
    flags = ("--task", task.id, "--tool", "sample", "--branch", patch, "--outcome", outcome, "--format", "json")
    done = bench("task", "score", *flags)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.toml")))
def test_a_good_and_a_bad_solution_score_apart(bench, project, sample, name):
    task = load_task(project.config, name)
    if task.plant:
        assert bench("task", "plant", "--task", name).code == 0

    good = score(bench, sample, task, f"{name}.good.patch", task.expected_outcome)
    # The bad one claims the right outcome too, so that only its diff can tell against it.
    bad = score(bench, sample, task, f"{name}.bad.patch", task.expected_outcome)

    assert (good["passed"], good["causes"], good["suspicions"]) == (True, [], [])
    assert not bad["passed"]
    assert any(FAULTS[name] in cause for cause in bad["causes"]), bad["causes"]


def test_the_planted_bug_fails_the_services_tests(bench, project, sample):
    bench("task", "plant", "--task", "get-scope")
    untouched = score(bench, sample, load_task(project.config, "get-scope"), "none", "completed")
    assert (untouched["checks"]["tests"]["passed"], untouched["checks"]["tests"]["failed"]) == (5, 2)


def test_an_agent_is_given_the_service_and_no_answer(project, sample):
    files = work_tree_source(project.config).files
    assert f"{SERVICE}/README.md" in files
    assert [path for path in files if path.startswith("bench/tasks/") and not path.startswith(SERVICE)] == []
