"""`bench run` and `bench score`, with an agent that does what each question tells it."""

import json
import os
import signal

import psutil
import pytest

from tests.bench.project import wait_until


def verdicts(project):
    return {case: trial.grade and trial.grade.correct for case, trial in project.trials().items()}


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_run_answers_grades_and_reports(project, bench):
    project.suite("", "[say 99]")
    project.suite("", name="deep", judged=True)
    project.configure('[suites]\ndb = ["src/storage"]')
    status = project.repo.git("status", "--porcelain", "-uall")

    done = bench("run", "--format", "json", "--model", "tiny", "--repeats", "2")

    report, run = json.loads(done.stdout), project.stored.run
    assert (done.code, report["overall"]["correct"], report["overall"]["judged"]) == (0, 4, 6)
    assert json.loads((project.stored.folder / "report.json").read_text()) == report
    assert "6 agent calls and 2 judge calls" in done.stderr
    assert "6/6 trials, 8 calls, $2.00 spent" in done.stderr
    assert (run.status, run.commit) == ("finished", project.repo.git("rev-parse", "HEAD"))
    assert (run.arms[0].agent_version, run.judge, run.judge_model) == ("1.2.3", "fake", "tiny")
    assert sum("src/storage" in call["prompt"] for call in project.calls("agent")) == 4
    assert all(".docs-check" not in call["files"] and call["hooks"] == "off" for call in project.calls("agent"))
    assert [call["files"] for call in project.calls("judge")] == [[], []]
    assert project.repo.git("status", "--porcelain", "-uall") == status
    assert not os.listdir(project.temp)


def test_a_write_is_recorded_and_reaches_neither_the_next_trial_nor_the_checkout(project, bench):
    project.suite("[write notes.txt]", "[write notes.txt]")
    bench("run", "--jobs", "1")
    assert [trial.changed_files for trial in project.trials().values()] == [["notes.txt"]] * 2
    assert ["notes.txt" in call["files"] for call in project.calls()] == [False, False]
    assert not (project.repo.root / "notes.txt").exists()


def test_a_plan_calls_and_stores_nothing(project, bench):
    project.suite("", "", judged=True)
    plan = json.loads(bench("run", "--plan", "--profile", "small,api", "--agent", "cursor", "--format", "json").stdout)
    assert (plan["calls"], plan["judge_calls"], [row["arm"] for row in plan["matrix"]]) == (4, 4, ["small", "api"])
    assert "db/q2  How many connections does pool 2 keep?" in bench("run", "--plan").stdout
    assert not project.calls()
    assert not os.path.exists(project.config.results_dir)


def test_a_scaffold_calls_no_program_and_leaves_open_questions_unjudged(project, bench):
    project.suite("")
    project.suite("", name="deep", judged=True)
    done = bench("run", "--scaffold", "--judge", "fake", "--max-calls", "0")
    assert done.code == 0
    assert f"bench score {project.stored.run.id} --judge" in done.stdout
    assert done.stdout.endswith("2 agent calls, cost $0.00.\n")
    assert "--judge" in bench("score").stderr
    assert [trial.grade and trial.grade.correct for trial in project.stored.trials()] == [True, None]
    assert project.stored.run.is_informational
    assert not project.calls()


def test_profiles_run_adjacent_each_with_its_own_prompt_and_model(project, bench):
    project.suite("", "", "")
    project.repo.write({"mine.md": "Be brief."})
    project.configure('[profiles.mine]\nmodel = "tiny"\nprompt = "mine.md"')
    bench("run", "--profile", "mine,api", "--jobs", "1")
    calls = project.calls()
    assert sorted(("Be brief." in call["prompt"], "tiny" in call["args"]) for call in calls) == (
        [(False, False)] * 3 + [(True, True)] * 3
    )
    pools = [call["prompt"].split("does pool ")[1][0] for call in calls]
    assert pools[::2] == pools[1::2]


@pytest.mark.parametrize(
    "flags", [("--judge", "absent"), ("--profile", "absent"), ("--suite", "absent"), ("absent",), ("--agent", "absent")]
)
def test_a_mistake_shows_before_anything_is_spent(project, bench, flags):
    project.suite("", judged=True)
    project.configure('[agents.absent]\ncommand = ["absent-program"]')
    done = bench("run", *flags)
    assert (done.code, project.calls(), done.stderr.count("\n")) == (2, [], 1)
    assert "absent" in done.stderr


def test_faults_are_retried_and_are_never_wrong_answers(project, bench):
    project.suite("[limit 2]", "[crash 1]", "[crash]")
    done = bench("run")
    assert {case: len(trial.attempts) for case, trial in project.trials().items()} == {"q1": 3, "q2": 2, "q3": 3}
    assert verdicts(project) == {"q1": True, "q2": True, "q3": None}
    assert done.code != 0
    assert "[/some/dir]" in done.stdout

    project.mend()
    assert bench("run", "--resume").code == 0
    assert [attempt.answer for attempt in project.trials()["q3"].attempts] == [None, None, None, "17"]
    assert len(project.calls()) == 9


def test_a_time_out_ends_the_agents_children(project, bench):
    project.suite("[hang]")
    bench("run", "--timeout", "1.5", "--retries", "0")
    assert project.trials()["q1"].attempts[0].failure.kind == "timeout"
    wait_until(lambda: is_gone(project.hanging_child()))


@pytest.mark.parametrize(("fault", "calls", "reason"), [("[login]", 1, "log in"), ("[crash]", 6, "in a row")])
def test_a_lasting_fault_stops_the_run(project, bench, fault, calls, reason):
    project.suite(*[fault] * 9)
    done = bench("run", "--jobs", "1", "--retries", "0")
    assert (done.code, len(project.calls()), project.stored.run.status) == (2, calls, "failed")
    assert reason in done.stderr


def test_the_call_cap_counts_retries_the_judge_and_earlier_spending(project, bench):
    project.suite("[crash 1]", "[crash 1]", judged=True)
    done = bench("run", "--max-calls", "4")
    assert (len(project.calls()), project.stored.run.status) == (4, "capped")
    assert done.code != 0
    bench("run", "--resume")
    assert len(project.calls()) == 4

    assert bench("run", f"--resume={project.stored.run.id}", "--max-calls", "6").code == 0
    assert (len(project.calls()), verdicts(project)) == (6, {"q1": True, "q2": True})


def test_the_cost_cap_allows_for_the_calls_under_way(project, bench, monkeypatch):
    monkeypatch.setenv("DOCS_CHECK_MAX_COST_USD", "1.5")
    project.suite(*[""] * 12)
    assert "--max-cost-usd" in bench("run", "--jobs", "4").stderr
    assert len(project.calls()) == 6


def test_score_grades_only_what_has_no_verdict_and_keeps_the_judges_attempts(project, bench):
    project.suite("", "[judge mumble]", judged=True)
    done = bench("run", "--no-score", "--no-report")
    assert (done.code, done.stdout, project.calls("judge")) == (0, f"{project.stored.run.id}\n", [])

    bench("score")
    bench("run", "--resume")
    assert (verdicts(project), len(project.calls("judge"))) == ({"q1": True, "q2": None}, 3)

    project.mend()
    assert bench("score").code == 0
    assert {case: len(trial.grade.attempts) for case, trial in project.trials().items()} == {"q1": 1, "q2": 3}
    assert len(project.calls("agent")) == 2


@pytest.mark.parametrize(("change", "message"), [("files", "files have changed"), ("suite", "questions have changed")])
def test_a_run_is_not_resumed_on_other_inputs(project, bench, change, message):
    project.suite("")
    bench("run", "--max-calls", "0")
    project.repo.write({"pool.py": "SIZE = 18"}) if change == "files" else project.suite("Really?")
    done = bench("run", "--resume", "--max-calls", "9")
    assert (done.code, project.calls()) == (2, [])
    assert message in done.stderr


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_after_a_signal_resume_pays_for_nothing_twice(project, bench, sent, code):
    project.suite("", "", "[judge hang]", judged=True)
    process = project.start("run")
    try:
        child = project.hanging_child()
        wait_until(lambda: list(verdicts(project).values()).count(True) == 2)
        assert "Another process" in bench("run", "--resume").stderr
    finally:
        process.send_signal(sent)
        stdout, stderr = process.communicate(timeout=30)

    assert (process.returncode, stdout) == (code, "")
    wait_until(lambda: is_gone(child))
    if sent != signal.SIGKILL:
        assert f"bench run --resume {project.stored.run.id}" in stderr
        assert (project.stored.run.status, os.listdir(project.temp)) == ("interrupted", [])

    project.mend()
    assert bench("run", "--resume").code == 0
    assert verdicts(project) == {"q1": True, "q2": True, "q3": True}
    assert (len(project.calls("agent")), len(project.calls("judge"))) == (3, 4)
    assert not list(project.temp.glob("work-*"))


@pytest.mark.parametrize("flag", ["--agent", "--judge"])
def test_a_command_that_lacks_its_model_is_refused_before_the_run(project, bench, flag):
    project.suite("", judged=True)
    project.configure('[agents.mine]\ncommand = ["git", "{model}"]')
    done = bench("run", flag, "mine")
    assert (done.code, os.path.exists(project.config.results_dir)) == (2, False)
    assert "holds {model}" in done.stderr


def test_the_default_prompt_asks_for_one_answer_and_is_stored(project, bench):
    project.suite("")
    bench("run")
    assert "one answer" in project.stored.run.arms[0].template
    assert project.calls()[0]["prompt"].startswith(project.stored.run.arms[0].template.strip())
