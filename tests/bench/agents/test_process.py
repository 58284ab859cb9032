import os
import subprocess
import sys
import threading
import time

import psutil
import pytest
from docs_bench.agents import process

# Leaves a child in its group, and an orphan in a session of its own. Then it writes their ids and its own.
PARENT = """
import os, subprocess, sys, time
child = subprocess.Popen(["sleep", "60"], env={"PATH": os.environ["PATH"]})
orphan = subprocess.check_output(["sh", "-c", "sleep 60 >&2 & echo $!"], start_new_session=True, text=True)
with open("ids.part", "w") as file:
    print(os.getpid(), child.pid, orphan, file=file)
os.rename("ids.part", "ids")
time.sleep(float(sys.argv[1]))
"""
RUNNER = """
import os, pathlib, sys, threading
from docs_bench.agents.process import Command, run
run(Command(sys.argv[1:], pathlib.Path(), os.environ), pathlib.Path(), 60, threading.Event())
"""


def run(folder, *arguments, timeout=20, stop=None, stdin=""):
    command = process.Command([sys.executable, "-c", *arguments], folder, os.environ, stdin)
    return process.run(command, folder, timeout, stop or threading.Event())


def soon(condition):
    deadline = time.monotonic() + 10
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def nothing_is_left(folder):
    return soon(lambda: all(map(is_gone, (folder / "ids").read_text().split())))


def test_nothing_outlives_a_program_that_exits(tmp_path):
    assert run(tmp_path, PARENT, "0").ending == "exited"
    assert nothing_is_left(tmp_path)


def test_nothing_outlives_a_time_out(tmp_path):
    assert run(tmp_path, PARENT, "60", timeout=2).ending == "timeout"
    assert nothing_is_left(tmp_path)


def test_nothing_outlives_an_interrupt(tmp_path):
    stop = threading.Event()
    threading.Thread(target=lambda: soon((tmp_path / "ids").exists) and stop.set()).start()
    assert run(tmp_path, PARENT, "60", stop=stop).ending == "interrupted"
    assert nothing_is_left(tmp_path)


def test_nothing_outlives_a_killed_benchmark(tmp_path):
    with subprocess.Popen([sys.executable, "-c", RUNNER, sys.executable, "-c", PARENT, "60"], cwd=tmp_path) as runner:
        assert soon((tmp_path / "ids").exists)
        runner.kill()
    assert nothing_is_left(tmp_path)


def test_the_end_of_one_call_leaves_another_alone(tmp_path, tmp_path_factory):
    stop, endings = threading.Event(), []
    other = threading.Thread(target=lambda: endings.append(run(tmp_path, PARENT, "60", stop=stop).ending))
    other.start()
    assert soon((tmp_path / "ids").exists)
    run(tmp_path_factory.mktemp("second"), "pass")
    were_gone = list(map(is_gone, (tmp_path / "ids").read_text().split()))
    stop.set()
    other.join()
    assert (were_gone, endings) == ([False] * 3, ["interrupted"])


def test_a_long_prompt_that_is_never_read_blocks_nothing(tmp_path):
    assert run(tmp_path, "print('hi')", stdin="x" * 2**20).stdout == "hi\n"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_endless_output_is_cut_off(tmp_path, monkeypatch, stream):
    monkeypatch.setattr(process, "OUTPUT_LIMIT", 1000)
    finished = run(tmp_path, f"import sys\nwhile True: print('y', file=sys.{stream})")
    assert (finished.ending, len(getattr(finished, stream))) == ("flood", 1000)
