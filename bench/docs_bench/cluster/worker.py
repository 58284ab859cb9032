"""What runs on a worker. It keeps no file between calls, so nothing depends on the driver saying goodbye."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from distributed import Reschedule, Status, get_worker

from docs_bench import git
from docs_bench.agents import Agent, Request
from docs_bench.files.exports import Export, write_source
from docs_bench.files.sources import Source
from docs_bench.files.temporary import temporary_folder
from docs_bench.records import Attempt
from docs_bench.running.budget import Stopped
from docs_bench.tasks.attempt import Job, Result, attempt_task

T = TypeVar("T")
Load = Callable[[], Agent]

_POLL_SECONDS = 0.1
_ENDING = (Status.closing, Status.closed)
_stopped_runs: set[str] = set()


def stop_run(run: str) -> None:
    _stopped_runs.add(run)


def carry_out(run: str, work: Callable[..., T], *snapshot: Source) -> T:
    """The work stops when the driver says so or is gone, which cancels its calls, and when the worker ends."""
    if run in _stopped_runs:
        raise Stopped
    worker = get_worker()
    call = worker.state.tasks[worker.get_current_task()]
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(_POLL_SECONDS):
            if run in _stopped_runs or call.state == "cancelled" or worker.status in _ENDING:
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work(*snapshot, stop=stop)
    finally:
        stop.set()
        if worker.status in _ENDING:  # the run itself goes on
            raise Reschedule


def preflight(load: Load, model: str | None) -> None:
    load().preflight(model)


def version(load: Load) -> str | None:
    return load().version()


def attempt(job: Job, snapshot: Source, stop: threading.Event) -> Result:
    return attempt_task(snapshot, job._replace(parent=_home("tasks")), stop)


def ask_in_export(
    load: Load, request: Callable[..., Request], others: Sequence[str], snapshot: Source, stop: threading.Event
) -> tuple[Attempt, list[str]]:
    """Also returns the files that the agent changed. `others` are the digests of the snapshots that it may not read."""
    with temporary_folder("tmp", _home(snapshot.digest)) as parent:
        original = Path(parent, "original")
        write_source(snapshot, original)
        git.commit_neutrally(original)
        export = Export(original, Path(parent))
        asked = request(folder=export.folder, stop=stop)
        return load().ask(replace(asked, hidden=(*asked.hidden, *map(_home, others)))), export.restore()


def ask_in_empty_folder(load: Load, request: Callable[..., Request], stop: threading.Event) -> Attempt:
    with temporary_folder("tmp", _home("empty")) as folder:
        return load().ask(request(folder=Path(folder), stop=stop))


def _home(name: str) -> Path:
    """In Dask's own folder, which it removes when the worker ends, or after a kill when the next one starts."""
    folder = Path(get_worker().local_directory, "work", name[:16]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
