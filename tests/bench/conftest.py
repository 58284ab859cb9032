import sys
import tempfile
from typing import NamedTuple

import pytest
from docs_bench.cli import build_app
from docs_bench.running import calls

from docs_check.cli import run_app
from tests.bench.project import Project


class Done(NamedTuple):
    code: int
    stdout: str
    stderr: str


@pytest.fixture
def project(repo, tmp_path):
    return Project(repo, tmp_path / "agent")


@pytest.fixture
def bench(project, monkeypatch, capfd):
    """Runs `docs-check bench` in this process, which is quicker than starting it, and with short pauses."""
    monkeypatch.chdir(project.repo.root)
    monkeypatch.setattr(tempfile, "tempdir", str(project.temp))
    monkeypatch.setattr(calls, "FIRST_PAUSE_SECONDS", dict.fromkeys(calls.FIRST_PAUSE_SECONDS, 0.001))

    def run(*args):
        with pytest.raises(SystemExit) as exit:
            run_app(build_app(), "bench", list(args))
        sys.stdout.flush()
        return Done(exit.value.code, *capfd.readouterr())

    return run
