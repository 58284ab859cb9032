"""Runs a pinned agent program against the scripted model, with nothing of the developer's own set-up."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tests.programs.model.script import Request

# Read at import, since every test runs with another HOME and without DOCS_CHECK_ variables.
PROGRAMS = Path(os.environ.get("DOCS_CHECK_PROGRAMS") or Path.home() / ".cache/docs-check-programs").resolve()
SEARCH_PATH = [
    Path(sys.executable).parent,
    PROGRAMS / "node_modules/.bin",
    PROGRAMS / "node/bin",
    "/usr/bin",
    "/bin",
]
TIME_LIMIT = 120


def programs_are_installed():
    installed = PROGRAMS / "installed.json"
    return installed.exists() and installed.read_bytes() == Path(__file__).with_name("package.json").read_bytes()


class Run(NamedTuple):
    returncode: int
    stdout: str
    stderr: str
    requests: list[Request]


class Rig:
    def __init__(self, agent, model, repo, folder):
        self.agent, self.model, self.repo = agent, model, repo
        self.home = folder / "home"
        # Codex goes without its helper programs when its home lies under TMPDIR.
        temporary = folder / "tmp"
        self.home.mkdir()
        temporary.mkdir()
        self.write_home(agent.home_files(model.url))
        self.environment = {
            "PATH": os.pathsep.join(map(str, SEARCH_PATH)),
            "HOME": str(self.home),
            "TMPDIR": str(temporary),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "dumb",
            **agent.variables(model.url),
        }

    def write_home(self, files):
        for name, text in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text)

    def prompt(self, text, script, *flags, **options):
        """Run one turn of the agent in the repository, which it trusts."""
        self.agent.trust(self)
        return self.run([*shlex.split(self.agent.command), *flags], script, stdin=text, **options)

    def run(self, command, script=(), stdin="", **options):
        """Run any command, such as `docs-check bench`: an agent that it starts reaches the script."""
        self.model.play(script)
        earlier = len(self.model.requests)
        with self.start(command, **options) as process:
            stdout, stderr = process.communicate(stdin)
        return Run(process.returncode, stdout, stderr, self.model.requests[earlier:])

    @contextmanager
    def start(self, command, cwd=".", time_limit=TIME_LIMIT, stderr=subprocess.PIPE):
        """A process in a group of its own, which ends with the block or at the time limit."""
        folder = self.repo.root / cwd
        # opencode takes its folder from PWD.
        environment = {**self.environment, "PWD": str(folder)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr, "encoding": "utf-8"}
        with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **pipes) as process:
            timer = threading.Timer(time_limit, end_group, [process])
            timer.start()
            try:
                yield process
                if not timer.is_alive():
                    raise TimeoutError(f"{shlex.join(command)} took over {time_limit} s")
            finally:
                timer.cancel()
                end_group(process)


def end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
