"""Installs docs-check and its peers, each in its own environment, as a user would have them."""

import sys
from pathlib import Path
from typing import NamedTuple

from .shell import run

CHECKOUT = Path(__file__).resolve().parents[2]
OURS = "docs-check"
BASELINE = "quetzal"


class Peer(NamedTuple):
    requirement: str
    command: str
    statuses: tuple[int, ...]  # the exit statuses of a finished check


PEERS = {
    BASELINE: Peer("quetzal-eval==0.2.3", "quetzal docs-check", (0,)),
    "readme-drift": Peer("readme-drift==3.2.0", "readme-drift", (0, 1)),
}


def install_tools(scratch: Path) -> dict[str, Path]:
    """Each tool's folder of programs."""
    requirements = {OURS: str(CHECKOUT)} | {name: peer.requirement for name, peer in PEERS.items()}
    return {name: install(wanted, scratch / name) for name, wanted in requirements.items()}


def install(requirement: str, venv: Path) -> Path:
    run("uv", "venv", "--python", sys.executable, venv)
    # Without the refresh, uv reuses a wheel built before the last source edit.
    run("uv", "pip", "install", "--python", venv, "--compile-bytecode", "--refresh-package", OURS, requirement)
    return venv / "bin"
