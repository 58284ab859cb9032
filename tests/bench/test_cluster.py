"""A real Dask scheduler and workers, each a process on 127.0.0.1 with a temporary folder of its own."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import psutil
import pytest
from distributed import Client

from tests.bench.project import wait_until

# It notes where it ran, and waits while the file `hold` exists.
AGENT = """
import json, os, sys, time
from pathlib import Path
home, prompt = Path(sys.argv[1]), sys.stdin.read()
with (home / "calls.jsonl").open("a") as file:
    call = {"role": "agent", "pid": os.getpid(), "parent": os.getppid(), "folder": os.getcwd()}
    print(json.dumps({**call, "login": os.environ.get("LOGIN"), "ours": os.environ.get("OURS")}), file=file)
while (home / "hold").exists():
    time.sleep(0.02)
if "Mend" in prompt:
    Path("pool.py").write_text("SIZE = 18\\n")
print(Path("README.md").read_text())
"""


class Machines:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}
        self.start("scheduler", "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        self.address = self.logged("scheduler", r"Scheduler at:\s+(\S+)")

    def start(self, name, *args, **variables):
        home = self.folder / name
        home.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "dask", *args, "--host", "127.0.0.1", "--no-dashboard"]
        environment = {**os.environ, "TMPDIR": str(home), "LOGIN": name, **variables}
        with (home / "log").open("w") as log:
            self.processes[name] = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)

    def add_workers(self, *names, **variables):
        flags = ("--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0")
        for name in names:
            self.start(name, "worker", self.address, *flags, **variables)
        for name in names:
            self.logged(name, "(Registered) to")

    def logged(self, name, pattern):
        log = self.folder / name / "log"
        wait_until(lambda: re.search(pattern, log.read_text()))
        return re.search(pattern, log.read_text())[1]


@pytest.fixture
def machines(tmp_path):
    machines = Machines(tmp_path)
    yield machines
    for process in machines.processes.values():
        process.kill()
        process.wait()


@pytest.fixture
def cluster(machines, project, monkeypatch):
    """The flags for two workers, with questions and tasks for them."""
    machines.add_workers("one", "two")
    monkeypatch.setenv("OURS", "set after the workers started")
    command = [sys.executable, "-S", "-c", AGENT, str(project.home)]
    project.configure(f"[agents.held]\ncommand = {json.dumps(command)}\n")
    project.suite("", "", "", "")
    check = "[checks]\nsize = 'grep 18 pool.py'\n"
    prompts = {"a": "Mend the size.", "b": "Mend it.", "c": "Look around."}
    project.repo.commit({f".docs-check/tasks/{id}.toml": f"prompt = '{text}'\n{check}" for id, text in prompts.items()})
    return ("--scheduler", machines.address)


def steady(report):
    """Without what differs between any two runs."""
    if isinstance(report, list):
        return list(map(steady, report))
    if isinstance(report, dict):
        return {key: steady(value) for key, value in report.items() if not re.search("seconds|_at$", key)}
    return report


def report_of(project, stdout):
    return steady(json.loads(stdout.replace(project.stored.run.id, "RUN")))


def start_held(project, *args):
    """Returns once each worker has an agent at work."""
    (project.home / "hold").touch()
    earlier = len(project.calls())
    driver = project.start(*args)
    wait_until(lambda: len(project.calls()) == earlier + 2 or driver.poll() is not None)
    assert driver.poll() is None, driver.communicate()
    return driver, [psutil.Process(call["pid"]) for call in project.calls()[earlier:]]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_one_message(done, text):
    assert done.code == 2
    assert text in done.stderr
    assert len(done.stderr.splitlines()) == 1


QUESTIONS = ("run", "--agent", "held", "--format", "json")
TASKS = ("task", "run", "--task", "all", "--agent", "held", "--allow-unsandboxed", "--format", "json")


@pytest.mark.programs
@pytest.mark.parametrize(("command", "ending"), [(QUESTIONS, "SIGKILL"), (TASKS, "SIGKILL"), (QUESTIONS, "SIGINT")])
def test_the_report_is_that_of_a_local_run_even_if_a_worker_dies(bench, project, machines, cluster, command, ending):
    local = report_of(project, bench(*command).stdout)
    earlier = len(project.calls())

    assert report_of(project, bench(*command, *cluster).stdout) == local
    calls = project.calls()[earlier:]
    assert len(calls) == earlier
    assert {(call["login"], call["ours"]) for call in calls} == {("one", None), ("two", None)}
    assert all(Path(call["folder"]).is_relative_to(machines.folder / call["login"]) for call in calls)
    assert not any(os.path.exists(call["folder"]) for call in calls)

    driver, agents = start_held(project, *command, *cluster)
    victim = machines.processes["one"]
    orphan = next(agent for agent in agents if agent.ppid() == victim.pid)
    victim.send_signal(getattr(signal, ending))
    wait_until(lambda: has_ended(orphan))
    (project.home / "hold").unlink()
    assert report_of(project, driver.communicate(timeout=60)[0]) == local


@pytest.mark.programs
def test_a_comparison_with_a_judge_is_that_of_a_local_run(bench, project, cluster):
    project.suite("[read README.md]", "[write notes.txt]", judged=True)
    project.repo.write({"README.md": "# Pool\n\nThe pool keeps 18 connections.\n"})
    command = ("compare", "--all", "--repeats", "1", "--format", "json")
    local = report_of(project, bench(*command).stdout)
    earlier = len(project.calls())

    with mock.patch.object(Client, "submit", autospec=True, side_effect=Client.submit) as submit:
        assert report_of(project, bench(*command, *cluster).stdout) == local
    sent = Counter(call.kwargs["key"].partition("-")[0] for call in submit.call_args_list)
    assert sent == {"snapshot": 2, "call": earlier}
    assert not any(call["folder"].startswith(str(project.temp)) for call in project.calls()[earlier:])
    answers = {trial.arm: trial.attempts[-1].answer for trial in project.stored.trials() if trial.case == "q1"}
    assert ("17" in answers["before"], "18" in answers["after"]) == (True, True)
    assert project.trials()["q2"].changed_files == ["notes.txt"]


@pytest.mark.programs
def test_no_agent_outlives_the_driver_and_the_run_resumes_within_its_cap(bench, project, cluster):
    driver, agents = start_held(project, *QUESTIONS, *cluster)
    driver.send_signal(signal.SIGINT)
    driver.communicate(timeout=30)
    assert (driver.returncode, project.stored.run.status) == (130, "interrupted")
    assert all(map(has_ended, agents))

    driver, agents = start_held(project, "run", "--resume", *cluster)
    driver.kill()
    driver.communicate()
    wait_until(lambda: all(map(has_ended, agents)))

    (project.home / "hold").unlink()
    bench("run", "--resume", "--max-calls", "3", *cluster)
    assert (project.stored.run.status, len(project.calls())) == ("capped", 5)
    assert bench("run", "--resume", "--max-calls", "9", *cluster).code == 0
    assert [trial.grade.correct for trial in project.stored.trials()] == [True] * 4


@pytest.mark.programs
def test_a_lost_scheduler_ends_the_run_and_its_agents(project, machines, cluster):
    driver, agents = start_held(project, *QUESTIONS, *cluster)
    machines.processes["scheduler"].kill()
    _, said = driver.communicate(timeout=60)
    assert (driver.returncode, project.stored.run.status) == (2, "failed")
    assert "Lost the scheduler" in said
    assert "Traceback" not in said, said
    wait_until(lambda: all(map(has_ended, agents)))


@pytest.mark.programs
def test_a_cluster_that_cannot_do_the_work_is_refused(bench, project, machines, monkeypatch, tmp_path):
    project.suite("")
    command = ("run", "--scheduler", machines.address)
    with monkeypatch.context() as patch:
        patch.setattr("docs_bench.cluster.driver.WORKERLESS_SECONDS", 0.1)
        assert_one_message(bench(*command), "has no worker")

    machines.add_workers("bare")
    program = tmp_path / "bin/only-here"
    program.parent.mkdir()
    program.symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    project.configure('[agents.ours]\ncommand = ["only-here"]\n')
    assert_one_message(bench(*command, "--agent", "ours"), "there is no program 'only-here'")

    metadata = tmp_path / "old/docs_check-0.0.1.dist-info/METADATA"
    metadata.parent.mkdir(parents=True)
    metadata.write_text("Name: docs-check\nVersion: 0.0.1\n")
    machines.add_workers("old", PYTHONPATH=str(tmp_path / "old"))
    assert_one_message(bench(*command), "has docs-check 0.0.1")
    assert project.calls() == []


def test_an_unreachable_scheduler_gets_one_message(bench, project, monkeypatch):
    project.suite("")
    monkeypatch.setattr("docs_bench.cluster.driver.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        for given in (address, f"typo://{address}", "127.0.0.1:port"):
            assert_one_message(bench("run", "--scheduler", given), f"No Dask scheduler answers at {given}")
    assert_one_message(bench("run", "--scheduler", ""), "takes an address")


def test_a_missing_extra_gets_one_message(bench, project, monkeypatch):
    project.suite("")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert_one_message(bench("run", "--scheduler", ""), "`dask` extra")
