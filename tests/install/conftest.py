import pytest

from docs_check.install.init import Choices, plan_init
from docs_check.install.launcher import RECORD
from docs_check.install.plan import apply
from docs_check.install.project import find_project


@pytest.fixture
def init(repo):
    """Run init in this process, and return its plan."""

    def run(folder=repo.root, **choices):
        defaults = Choices(agents=[], git_hook=True, hooks=True, readme_detail=None, force=False)
        plan = plan_init(find_project(folder), defaults._replace(**choices))
        apply(plan)
        return plan

    return run


@pytest.fixture
def program(repo, tmp_path):
    """Put a shell script in the place of the docs-check that init recorded."""

    def install(body):
        path = tmp_path / "an env" / "docs-check"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        (repo.root / ".git" / RECORD).write_text(f"{path}\n")
        return path

    return install


@pytest.fixture
def files(repo):
    """Each file's content and inode, which a rewrite changes."""
    return lambda: {p: (p.read_bytes(), p.stat().st_ino) for p in repo.root.rglob("*") if p.is_file()}
