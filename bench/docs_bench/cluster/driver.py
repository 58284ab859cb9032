"""The driver's side: it checks the machines, sends the snapshots, and waits for each call."""

import logging
import pickle
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any, TypeVar

import dask
from distributed import Client, Future, KilledWorker
from distributed.comm.core import CommClosedError

from docs_bench.cluster import worker
from docs_bench.cluster.agent import RemoteAgent
from docs_bench.files.sources import Source
from docs_bench.running.budget import Stopped
from docs_bench.tasks.attempt import Job, Result
from docs_check.errors import DocsCheckError

T = TypeVar("T")

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 30.0
_STOP_SECONDS = 10  # for a stopped call to hand in what it spent
_POLL_SECONDS = 0.5
_installed_version = partial(version, "docs-check")  # runs on a machine without docs-check too


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    if not address.strip():  # Dask would choose a cluster of its own
        raise DocsCheckError("--scheduler takes an address, such as tcp://127.0.0.1:8786.")
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # each fault gets one message, ours
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):  # a snapshot is large
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise DocsCheckError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            yield Cluster(client, address)
        finally:
            with suppress(OSError):
                client.close()


class Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address, self._run = client, address, uuid.uuid4().hex
        self._snapshots: dict[str, Future[Source]] = {}
        self._requirements: list[Callable[[], None]] = []
        self._checked: set[str] = set()
        self._busy: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._staffed_at = time.monotonic()
        with self._explained():
            try:
                found = client.run_on_scheduler(_installed_version)
            except PackageNotFoundError:
                found = None
            _check_version(f"The scheduler at {address}", found)

    @property
    def digests(self) -> list[str]:
        return list(self._snapshots)

    def agent(self, load: worker.Load, digest: str = "") -> RemoteAgent:
        return RemoteAgent(self, load, digest)

    def attempt_task(self, snapshot: Source, job: Job, stop: threading.Event) -> Result:
        self.add(snapshot)
        return self.call(partial(worker.attempt, job), stop, snapshot.digest)

    def add(self, source: Source) -> None:
        """Sends it once. Unlike scattered data, a task stays with the scheduler, and so outlives any worker."""
        with self._lock, self._explained():
            if source.digest not in self._snapshots:
                files = {path: file._replace(content=source.read(path)) for path, file in source.files.items()}
                packed, key = pickle.dumps(replace(source, files=files)), f"snapshot-{self._run}-{source.digest}"
                self._snapshots[source.digest] = self._client.submit(pickle.loads, packed, key=key)

    def require(self, check: Callable[[], None]) -> None:
        """Of each worker, also of one that joins later."""
        self.on_workers(check)
        self._requirements.append(check)

    def on_workers(self, function: Callable[[], T]) -> dict[str, T]:
        with self._explained():
            return self._run_on(list(self._await_workers(threading.Event())), function)

    def call(self, work: Callable[..., T], stop: threading.Event, *digests: str) -> T:
        """Blocks while a worker runs `work(*snapshots, stop=...)`."""
        function, snapshots = partial(worker.carry_out, self._run, work), map(self._snapshots.get, digests)
        with self._explained(), self._idlest_worker(stop) as idlest:
            future = self._client.submit(
                function, *snapshots, key=f"call-{uuid.uuid4().hex}", workers=[idlest], allow_other_workers=True
            )
            try:
                self._wait(future, stop)
                result: T = future.result()
                return result
            finally:
                future.release()

    @contextmanager
    def _idlest_worker(self, stop: threading.Event) -> Iterator[str]:
        """Dask expects short calls, and would queue them on the worker that has the snapshot."""
        threads = self._await_workers(stop)
        with self._lock:
            idlest = min(threads, key=lambda name: self._busy[name] / threads[name])
            self._busy[idlest] += 1
        try:
            yield idlest
        finally:
            with self._lock:
                self._busy[idlest] -= 1

    def _wait(self, future: "Future[Any]", stop: threading.Event) -> None:
        ended = threading.Event()
        future.add_done_callback(lambda _: ended.set())
        while not stop.is_set():
            if ended.wait(_POLL_SECONDS):
                return
            self._workers()
        self._client.run(worker.stop_run, self._run, on_error="ignore")
        if not ended.wait(_STOP_SECONDS):
            raise Stopped

    def _await_workers(self, stop: threading.Event) -> dict[str, int]:
        while not (threads := self._workers()):
            if stop.wait(_POLL_SECONDS):
                raise Stopped
        return threads

    def _workers(self) -> dict[str, int]:
        """Each one's number of threads. Checks those that are new."""
        threads: dict[str, int] = self._client.nthreads()
        if threads:
            self._staffed_at = time.monotonic()
        elif time.monotonic() - self._staffed_at > WORKERLESS_SECONDS:
            raise DocsCheckError(f"The scheduler has no worker. Start one with `dask worker {self._address}`.")
        if new := sorted(threads.keys() - self._checked):
            for name, found in self._client.run(_installed_version, workers=new, on_error="return").items():
                if not isinstance(found, OSError):
                    _check_version(f"The worker at {name}", found if isinstance(found, str) else None)
            for check in self._requirements:
                self._run_on(new, check)
            self._checked.update(new)
        return threads

    def _run_on(self, workers: list[str], function: Callable[[], T]) -> dict[str, T]:
        """Leaves out a worker that has just died."""
        results = self._client.run(function, workers=workers, on_error="return")
        for name, result in results.items():
            if isinstance(result, Exception) and not isinstance(result, OSError):
                raise DocsCheckError(f"On the worker at {name}: {result}")
        return {name: result for name, result in results.items() if not isinstance(result, OSError)}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise DocsCheckError("Several workers died during the same call. See their logs, then --resume.") from None
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                raise
            raise DocsCheckError(f"Lost the scheduler at {self._address}. To go on, use --resume.") from None


def _check_version(machine: str, found: str | None) -> None:
    if found != (ours := _installed_version()):
        has = f"docs-check {found}" if found else "no docs-check"
        raise DocsCheckError(f"{machine} has {has}, and this is {ours}. Install the same version there.")
