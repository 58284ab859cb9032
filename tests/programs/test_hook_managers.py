"""Real commits under the real hook managers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docs_check.install.launcher import RECORD
from tests.install.test_git_managers import health, install, remove
from tests.programs.rig import PROGRAMS, programs_are_installed
from tests.repo import Repo

pytestmark = pytest.mark.programs

THEIRS = "sh theirs.sh"
LOCAL_HOOKS = f"""
    # Checks
    repos:
      - repo: local
        hooks:
          - id: theirs
            name: theirs
            language: system
            entry: {THEIRS}
            always_run: true
"""
PREK_TOML = f"""
    [[repos]]
    repo = "local"
    hooks = [{{ id = "theirs", name = "theirs", language = "system", entry = "{THEIRS}", always_run = true }}]
"""
SETUPS = {
    "husky": ("husky", ".husky/pre-commit", f"{THEIRS}\n"),
    "lefthook": ("lefthook install", "lefthook.yml", f"pre-commit:\n  jobs:\n    - run: {THEIRS}\n"),
    "lefthook-toml": ("lefthook install", ".config/lefthook.toml", f'[pre-commit.commands.a]\nrun = "{THEIRS}"\n'),
    "pre-commit": ("pre-commit install", ".pre-commit-config.yaml", LOCAL_HOOKS),
    "prek": ("prek install --scope repo", ".pre-commit-config.yaml", LOCAL_HOOKS),
    "prek-toml": ("prek install --scope repo", "prek.toml", PREK_TOML),
}
PROJECT = {
    "README.md": "# App\n\nCall `load_config()` first. See [the tool](tool.py).\n",
    "config.py": "def load_config():\n    return {}\n",
    "tool.py": "print(1)\n",
    "theirs.sh": 'exit "${THEIR_STATUS:-0}"\n',
}
RENAME = {"config.py": "def read_config():\n    return {}\n"}
WARNING = "README.md:3"


@pytest.fixture(autouse=True)
def managers_on_path(tmp_path, monkeypatch):
    """docs-check itself is not on PATH."""
    if not programs_are_installed():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"the pinned hook managers are not in {PROGRAMS}: run scripts/install-programs")
    (links := tmp_path / "bin").mkdir()
    for name in ("pre-commit", "prek"):
        (links / name).symlink_to(Path(sys.executable).with_name(name))
    folders = [links, PROGRAMS / "node_modules/.bin", PROGRAMS / "node/bin", "/usr/bin", "/bin"]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    assert shutil.which("docs-check") is None


class Manager:
    def __init__(self, command, config_name, config):
        self.command = command.split()
        self.files = {config_name: config}

    def set_up(self, repo):
        repo.commit(self.files)
        self.install(repo)

    def install(self, repo):
        subprocess.run(self.command, cwd=repo.root, check=True, capture_output=True)


@pytest.fixture(params=SETUPS)
def manager(request, repo):
    repo.commit(PROJECT)
    return Manager(*SETUPS[request.param])


def commit(repo, files):
    """The exit status and the output. A commit that goes through is then undone."""
    start = repo.git("rev-parse", "HEAD")
    repo.write(files).git("add", "-A")
    done = subprocess.run(["git", "commit", "-m", "x"], cwd=repo.root, capture_output=True, text=True)
    repo.git("reset", "--hard", start)
    return done.returncode, done.stdout + done.stderr


def warnings(repo, files=RENAME):
    status, output = commit(repo, files)
    return status, output.count(WARNING)


def install_and_commit(repo):
    install(repo)
    repo.commit()


def test_it_warns_by_default_and_blocks_on_request(repo, manager, monkeypatch):
    manager.set_up(repo)
    install_and_commit(repo)
    assert health(repo).is_live
    assert repo.git("grep", "-lF", sys.prefix, check=False) == ""
    assert warnings(repo) == (0, 1)
    assert warnings(repo, {"tool.py": None}) == (0, 1)
    repo.commit({"docs-check.toml": '[docs_check]\ngit_hook = "block"\n'})
    assert warnings(repo) == (1, 1)
    assert warnings(repo, {"tool.py": "print(2)\n"}) == (0, 0)
    monkeypatch.setenv("THEIR_STATUS", "3")
    assert warnings(repo, {"tool.py": "print(2)\n"}) == (1, 0)


def test_it_judges_what_is_staged(repo, manager):
    manager.set_up(repo)
    install_and_commit(repo)
    repo.write({**RENAME, "README.md": "# App\n"})
    done = subprocess.run(["git", "commit", "-m", "x", "config.py"], cwd=repo.root, capture_output=True, text=True)
    assert (done.returncode, (done.stdout + done.stderr).count(WARNING)) == (0, 1)
    assert (repo.root / "README.md").read_text() == "# App\n"


def test_a_teammate_without_the_tool_gets_one_hint(repo, manager, tmp_path):
    manager.set_up(repo)
    install_and_commit(repo)
    repo.git("clone", ".", str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    assert "not installed" in health(clone).detail
    manager.install(clone)
    assert not (clone.root / ".git" / RECORD).exists()
    results = [commit(clone, RENAME) for _ in range(2)]
    assert [(status, output.count("was not found")) for status, output in results] == [(0, 1), (0, 0)]
    assert not health(clone).is_live


def test_a_manager_installed_after_us_is_seen_and_mended(repo, manager):
    install(repo)
    manager.set_up(repo)
    assert health(repo).is_live == (warnings(repo) == (0, 1))
    install_and_commit(repo)
    assert health(repo).is_live
    assert warnings(repo) == (0, 1)
    remove(repo)
    assert health(repo) is None


def test_it_warns_once_before_and_after_a_configured_manager_is_installed(repo, manager):
    repo.commit(manager.files)
    start = repo.git("rev-parse", "HEAD")
    install_and_commit(repo)
    assert (health(repo).is_live, warnings(repo)) == (True, (0, 1))
    manager.install(repo)
    assert (health(repo).is_live, warnings(repo)) == (True, (0, 1))
    remove(repo)
    assert repo.git("diff", start) == ""
    assert warnings(repo.commit()) == (0, 0)


@pytest.mark.parametrize("kind", ["worktree", "submodule"])
def test_it_works_where_dot_git_is_a_file(repo, manager, tmp_path, kind):
    if kind == "worktree":
        inner = Repo(tmp_path / "other tree")
        repo.git("worktree", "add", str(inner.root), "-b", "other")
    else:
        parent = Repo.create(tmp_path / "parent")
        parent.git("-c", "protocol.file.allow=always", "submodule", "add", str(repo.root), "lib")
        inner = Repo(parent.root / "lib")
    manager.set_up(inner)
    install_and_commit(inner)
    assert (health(inner).is_live, warnings(inner)) == (True, (0, 1))
