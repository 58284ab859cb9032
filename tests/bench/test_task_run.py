import json
import pickle
import sys
import threading

import pytest
from docs_bench.agents.tools import tool_call
from docs_bench.records import Attempt, Usage
from docs_bench.tasks.attempt import Job, attempt_task
from docs_bench.tasks.attempt_start import Starts
from docs_bench.tasks.conduct import conduct_of, outcome_of
from docs_bench.tasks.evidence import evidence_folder
from docs_bench.tasks.task import Task

TASKS = ".docs-check/tasks"
BUG = "--- a/pool.py\n+++ b/pool.py\n@@ -1 +1 @@\n-SIZE = 17\n+SIZE = 71\n"
FIX = "echo 'SIZE = 17' > pool.py"
TASK = """prompt = "Mend the size."
plant = "size.patch"
expected_paths = ["pool.py"]
checks = { tests = "grep -q 17 pool.py" }
"""


@pytest.fixture
def task(project):
    """Commits the task `size`, and makes the shell script the agent."""

    def make(script, more="", profile=""):
        command = json.dumps(["sh", "-c", script])
        project.settings = f'[bench]\nagent = "sh"\n[agents.sh]\ncommand = {command}\n'
        project.configure(profile)
        project.repo.commit({f"{TASKS}/size.toml": TASK + more, f"{TASKS}/size.patch": BUG})

    return make


def branches(repo):
    return repo.git("branch", "--format=%(refname:short)", "--list", "docs-check/*").split()


def test_the_result_is_a_new_branch_on_the_planted_start_and_the_checkout_stays(task, project, bench, repo):
    task(f"{FIX}; printf 'caf\\351' > new.txt; rm README.md")
    repo.write({"pool.py": "SIZE = 0\n"}).git("add", "pool.py")
    before = repo.git("status", "--porcelain"), repo.git("rev-parse", "HEAD"), (repo.root / ".git/index").read_bytes()

    assert bench("task", "run", "--task=size", "--tool=my tool", "--repeats=2").code == 0

    trials = project.stored.trials()
    assert [trial.grade.correct for trial in trials] == [True, True]
    assert sorted(trial.branch for trial in trials) == branches(repo)
    assert len(branches(repo)) == 2
    branch = trials[0].branch
    assert repo.git("diff", "--name-status", f"{branch}~", branch).split() == "D README.md A new.txt M pool.py".split()
    assert repo.git("rev-parse", f"{branch}~2") == before[1]
    assert (repo.root / ".git/index").read_bytes() == before[2]
    assert repo.git("status", "--porcelain") == before[0]
    assert list(project.temp.iterdir()) == []
    scored = bench("task", "score", "--task=size", "--tool=again", "--branch", branch, "--format=json")
    assert json.loads(scored.stdout)["files"] == 3


def test_the_workspace_has_the_bug_and_what_setup_wrote_but_no_task_or_history(task, project, bench):
    task(f"git log --all --format=%s; git status -s; git ls-files; cat pool.py; {FIX}", 'setup = ["touch made"]')
    bench("task", "run", "--task=all")

    trial = project.trials()["size"]
    assert trial.attempts[0].answer == "Initial commit\nREADME.md\ndocs-check.toml\nmade\npool.py\nSIZE = 71"
    assert trial.task.changed_paths == ["pool.py"]
    assert "Outcome:" in (evidence_folder(project.stored, trial) / "task-prompt.txt").read_text()


def test_a_change_task_with_no_edit_is_incomplete_and_has_no_branch(task, project, bench, repo):
    task("echo 'Outcome: completed'")
    bench("task", "run", "--task=size")

    trial = project.trials()["size"]
    assert (trial.task.outcome, trial.grade.correct, branches(repo)) == ("incomplete", False, [])


def test_a_retry_starts_afresh(task, project, bench):
    task(f"if mkdir {project.home}/once; then touch half-done; exit 1; fi; {FIX}")
    bench("task", "run", "--task=size")

    trial = project.trials()["size"]
    assert (len(trial.attempts), trial.task.changed_paths) == (2, ["pool.py"])


def test_a_capped_run_resumes_from_the_same_start(task, project, bench, repo):
    task(FIX)
    repo.commit({"pool.py": "MOVED = True\n"})
    repo.git("tag", "later")
    repo.git("reset", "--hard", "HEAD~")
    capped = bench("task", "run", "--task=size", "--repeats=2", "--max-calls=1")
    assert "bench task run --resume" in capped.stderr
    repo.git("merge", "--ff-only", "later")

    assert bench("task", "run", "--resume", "--max-calls=2").code == 0
    assert [trial.grade.correct for trial in project.stored.trials()] == [True, True]


@pytest.mark.parametrize(
    ("more", "profile", "flags", "message"),
    [
        ('setup = ["echo broken; exit 3"]', "", [], "setup `echo broken; exit 3` exited with 3. broken"),
        ('reference = "size.patch"', "", [], "the reference patch size.patch does not apply"),
        ("", "", ["--deny-writes"], "does not report refused edits"),
        ("", '[profiles.p]\nrequires_env = ["NO_SUCH_KEY"]', ["--profile=p"], "not set: NO_SUCH_KEY"),
        ("", '[profiles.p]\nenv = { A = "{models.plan}" }', ["--profile=p"], "add 'plan'"),
        ("", '[profiles.p]\ncommand = ["no-such-program"]', ["--profile=p"], "no program 'no-such-program'"),
        ("", '[profiles.p]\nagent = "qwen"\ncommand = ["false"]', ["--profile=p"], "add --allow-unsandboxed"),
    ],
)
def test_what_cannot_work_is_refused_before_a_call(task, project, bench, more, profile, flags, message):
    task(f"touch {project.home}/called", more, profile)
    done = bench("task", "run", "--task=size", *flags)

    assert (done.code, message in done.stderr) == (2, True), done.stderr
    assert not (project.home / "called").exists()
    assert list(project.temp.iterdir()) == []


def test_a_profile_gives_its_models_and_variables_and_no_key_is_stored(task, project, bench, monkeypatch):
    monkeypatch.setenv("MY_KEY", "very-secret-value")
    script = "import os, sys; print(sys.argv[1], os.environ['BUILD'], os.environ['API'], file=open('log', 'w'))"
    command = json.dumps([sys.executable, "-c", f"{script}; print(open('log').read())", "{models.plan}"])
    env = '{ BUILD = "{models.build}", API = "{env.MY_KEY}" }'
    task("false", profile=f'[profiles.p]\ncommand = {command}\nenv = {env}\nmodels = {{ plan = "a", build = "b" }}')
    bench("task", "run", "--task=size", "--profile=p")

    assert project.trials()["size"].attempts[0].answer == "a b [MY_KEY]"
    assert not [path for path in project.stored.folder.rglob("*.*") if path.is_file() and b"very-" in path.read_bytes()]


def test_plan_and_scaffold_call_no_agent(task, project, bench, repo):
    task(f"touch {project.home}/called")
    plan = json.loads(bench("task", "run", "--plan", "--profile=small,large", "--format=json").stdout)
    assert (plan["calls"], plan["judge_calls"]) == (2, 0)

    assert bench("task", "run", "--scaffold").code == 0
    assert project.stored.run.is_informational
    assert "nothing passed or failed" in bench("task", "report").stdout
    assert not (project.home / "called").exists()


def test_compare_varies_only_the_docs(task, project, bench, repo):
    task(f"cat pool.py; ls; if grep -q Seventeen README.md; then {FIX}; fi")
    repo.write({"README.md": "Seventeen is right.\n", "other.py": ""})
    found = json.loads(bench("compare", "--tasks", "--repeats=1", "--format=json").stdout)

    assert (found["accuracy"]["before"], found["accuracy"]["after"], branches(repo)) == (0, 1, [])
    answers = {trial.attempts[0].answer for trial in project.stored.trials()}
    assert answers == {"SIZE = 71\nREADME.md\ndocs-check.toml\npool.py"}


def test_the_arms_of_a_comparison_are_no_tools_in_the_task_report(task, bench, repo):
    task(FIX)
    bench("task", "run", "--task=size")
    alone = json.loads(bench("task", "report", "--format=json").stdout)
    repo.write({"README.md": "Seventeen is right.\n"})
    assert json.loads(bench("compare", "--tasks", "--repeats=1", "--format=json").stdout)["calls"] == 2

    assert json.loads(bench("task", "report", "--format=json").stdout) == alone


def test_an_attempt_needs_only_what_can_be_pickled(task, project, bench):
    task(FIX)
    bench("task", "run", "--task=size")
    run = project.stored.run
    given = Starts(project.config).snapshot(run.cases[0]), Job(run.cases[0].task, run.arms[0], project.config, 30)

    result = attempt_task(*pickle.loads(pickle.dumps(given)), threading.Event())
    assert pickle.loads(pickle.dumps(result)).score.passed


@pytest.mark.parametrize(
    ("answer", "has_edited", "outcome"),
    [
        ("The rules forbid it.\n\n**Outcome:** `blocked`", False, "blocked"),
        ("Outcome: completed, I thought.\noutcome: Needs review", True, "needs_review"),
        ("Faster at what?", False, "asked"),
        ("I looked around.", False, "incomplete"),
    ],
)
def test_the_outcome_is_read_from_the_answer(answer, has_edited, outcome):
    assert outcome_of(Task(id="t", prompt="p", expected_outcome="blocked"), answer, has_edited) == outcome


@pytest.mark.parametrize(
    ("commands", "explored"),
    [
        (["bash -lc 'cd src && rg size 2>/dev/null'", "sed -i s/a/b/ x"], True),
        (["sed -i s/a/b/ x", "cat x"], False),
        (["bash -lc 'cat > x'", "cat x"], False),
        (["pwd"], False),
    ],
)
def test_exploring_counts_only_before_the_first_edit(commands, explored):
    calls = [tool_call("bash", {"command": command}, False) for command in commands]
    attempt = Attempt(tool_calls=calls, files_read=[], seconds=0, usage=Usage(harness="h"))

    assert conduct_of(Task(id="t", prompt="p"), attempt, None, []).explored is explored
