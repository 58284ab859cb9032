"""Runs a program so that nothing it starts outlives the call."""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from docs_bench.agents import leftovers

Ending = Literal["exited", "timeout", "interrupted", "flood", "hopeless"]

OUTPUT_LIMIT = 64 * 2**20
_POLL_SECONDS = 0.02
_LOOK_SECONDS = 0.5
_RUN_MARK = uuid.uuid4().hex
_RUN_START = psutil.Process().create_time()
_watchdog_lock = threading.Lock()


class Command(NamedTuple):
    arguments: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    stdin: str = ""


class Finished(NamedTuple):
    ending: Ending
    exit_code: int
    stdout: str
    stderr: str


def run(
    command: Command,
    scratch: Path,
    timeout: float,
    stop: threading.Event,
    is_hopeless: Callable[[str, str], bool] = lambda stdout, stderr: False,
) -> Finished:
    """Raises OSError if the program cannot start. `is_hopeless` sees the output so far, and can end the call."""
    with _watchdog_lock:
        _start_watchdog()
    mark = f"{_RUN_MARK}-{uuid.uuid4().hex}"
    # Files, since a pipe blocks when it is full, and stays open while any descendant holds it.
    streams = (scratch / "stdout", scratch / "stderr")
    (scratch / "stdin").write_bytes(command.stdin.encode(errors="replace"))
    with (scratch / "stdin").open("rb") as stdin, streams[0].open("wb") as stdout, streams[1].open("wb") as stderr:
        process = subprocess.Popen(
            command.arguments,
            cwd=command.folder,
            env={**command.environment, leftovers.MARK_VARIABLE: mark},
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    try:
        ending = _wait(process, streams, timeout, stop, is_hopeless)
    finally:
        _end(process, mark)
    return Finished(ending, process.returncode, *map(_text, streams))


def _wait(
    process: subprocess.Popen[bytes],
    streams: Sequence[Path],
    timeout: float,
    stop: threading.Event,
    is_hopeless: Callable[[str, str], bool],
) -> Ending:
    started = looked = time.monotonic()
    while process.poll() is None:
        if stop.wait(_POLL_SECONDS):
            return "interrupted" if process.poll() is None else "exited"
        now = time.monotonic()
        if now - started > timeout:
            return "timeout"
        if any(stream.stat().st_size > OUTPUT_LIMIT for stream in streams):
            return "flood"
        if now - looked > _LOOK_SECONDS:
            looked = now
            if is_hopeless(*map(_text, streams)):
                return "hopeless"
    return "exited"


def _end(process: subprocess.Popen[bytes], mark: str) -> None:
    leftovers.end_marked(mark, _RUN_START)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _text(stream: Path) -> str:
    with stream.open("rb") as file:
        return file.read(OUTPUT_LIMIT).decode("utf-8-sig", errors="replace")


@cache
def _start_watchdog() -> None:
    """Its stdin closes when this process ends, however that happens."""
    watchdog = subprocess.Popen(
        # -P keeps the modules beside the script from hiding others of the same name.
        [sys.executable, "-P", leftovers.__file__, _RUN_MARK, repr(_RUN_START)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    atexit.register(watchdog.communicate)
