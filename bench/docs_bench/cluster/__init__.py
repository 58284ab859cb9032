"""A Dask cluster, as another place where a trial's calls are made. Dask is imported only when one is named."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from docs_bench.agents import Agent, load_agent
from docs_check.config import Config
from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_bench.cluster.driver import Cluster


@contextmanager
def open_cluster(address: str | None) -> Iterator["Cluster | None"]:
    if address is None:
        yield None
        return
    if not find_spec("distributed"):
        raise DocsCheckError("--scheduler needs Dask. Install docs-check with its `dask` extra.")
    from docs_bench.cluster.driver import connect

    with connect(address) as cluster:
        yield cluster


def agent_on(cluster: "Cluster | None", name: str, config: Config, profile: str | None) -> Agent:
    """Without a cluster, the agent of this machine."""
    load = partial(load_agent, name, config, profile)
    return cluster.agent(load) if cluster else load()
