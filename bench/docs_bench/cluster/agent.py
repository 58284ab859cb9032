"""An agent whose program runs on a worker."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from docs_bench.agents import Request
from docs_bench.cluster import worker
from docs_bench.records import Attempt

if TYPE_CHECKING:
    from docs_bench.cluster.driver import Cluster


class RemoteAgent:
    """It stands for its export too, which a worker makes for each call. Without a digest, its folder is empty."""

    folder = Path()  # the worker chooses the real one

    def __init__(self, cluster: "Cluster", load: worker.Load, digest: str) -> None:
        self._cluster, self._load, self._digest = cluster, load, digest
        self._changed: list[str] = []

    def preflight(self, model: str | None) -> None:
        self._cluster.require(partial(worker.preflight, self._load, model))

    def version(self) -> str | None:
        versions = self._cluster.on_workers(partial(worker.version, self._load)).values()
        return ", ".join(sorted(set(filter(None, versions)))) or None

    def ask(self, request: Request) -> Attempt:
        # The folder and the event are the worker's own.
        fields = {name: value for name, value in vars(request).items() if name not in ("folder", "stop")}
        remade = partial(Request, **fields)
        if not self._digest:
            return self._cluster.call(partial(worker.ask_in_empty_folder, self._load, remade), request.stop)
        others = [digest for digest in self._cluster.digests if digest != self._digest]
        work = partial(worker.ask_in_export, self._load, remade, others)
        attempt, self._changed = self._cluster.call(work, request.stop, self._digest)
        return attempt

    def restore(self) -> list[str]:
        return self._changed
