"""Starts programs: the untimed set-up steps and the timed commands."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

Environment = dict[str, str]


class BenchmarkError(Exception):
    """The run cannot give true figures."""


class Sample(NamedTuple):
    milliseconds: float
    megabytes: float
    status: int
    stdout: str
    stderr: str


def run(*command: str | Path, cwd: Path | None = None, env: Environment | None = None) -> str:
    done = subprocess.run(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, errors="surrogateescape"
    )
    if done.returncode:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` failed:\n{done.stderr or done.stdout}")
    return done.stdout


def measure(command: str, payload: str, cwd: Path, env: Environment) -> Sample:
    stopwatch = Path(__file__).with_name("stopwatch.py")
    done = subprocess.run(
        [sys.executable, "-I", "-S", stopwatch, command],
        cwd=cwd,
        env=env,
        input=payload,
        capture_output=True,
        errors="replace",
        check=True,
    )
    stdout, _, figures = done.stdout.rpartition("\0")
    milliseconds, megabytes, status = json.loads(figures)
    return Sample(milliseconds, megabytes, status, stdout, done.stderr)
