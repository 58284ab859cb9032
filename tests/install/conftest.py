import pytest

from docs_check.install.describe import describe
from docs_check.install.init import Choices, install, plan_init
from docs_check.install.launcher import RECORD
from docs_check.install.project import find_project
from docs_check.install.uninstall import plan_uninstall
from docs_check.install.uninstall import uninstall as carry_out_uninstall


@pytest.fixture
def init(repo):
    """Run init in this process, and return its plan."""

    def run(folder=repo.root, **choices):
        defaults = Choices(agents=["claude-code"], git_hook=True, hooks=True, readme_detail=None, force=False)
        project = find_project(folder)
        plan = plan_init(project, defaults._replace(**choices))
        install(project, plan)
        return plan

    return run


@pytest.fixture
def uninstall(repo):
    """Run uninstall in this process, and return what it says."""

    def run(folder=repo.root):
        project = find_project(folder)
        plan = plan_uninstall(project)
        said = "\n".join(describe(project, plan, dry_run=False))
        carry_out_uninstall(project, plan)
        return said

    return run


@pytest.fixture
def program(repo, tmp_path):
    """Put a shell script in the place of the docs-check that init recorded."""

    def put(body):
        path = tmp_path / "an env" / "docs-check"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        (repo.root / ".git" / RECORD).write_text(f"{path}\n")
        return path

    return put


@pytest.fixture
def files(repo):
    """Each file's content and inode, which a rewrite changes."""
    return lambda: {p: (p.read_bytes(), p.stat().st_ino) for p in repo.root.rglob("*") if p.is_file()}
