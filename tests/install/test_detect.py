import os
import pty
import shutil
import subprocess

import pytest

from docs_check.config import load_config
from docs_check.install.detect import find_harnesses, in_use
from docs_check.install.project import find_project
from tests.repo import DOCS_CHECK


@pytest.fixture(autouse=True)
def on_path(tmp_path, monkeypatch):
    """A PATH with git and the named programs, which leave a trace if they are run."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(folder))

    def add(*programs):
        for name in programs:
            (folder / name).write_text(f"#!/bin/sh\n: >'{tmp_path}/ran'\n")
            (folder / name).chmod(0o755)

    yield add
    assert not (tmp_path / "ran").exists()


def harnesses_in_use(repo):
    project = find_project(repo.root)
    return in_use(project, find_harnesses(project))


@pytest.mark.parametrize(
    ("markers", "programs", "expected"),
    [
        ([], [], []),
        ([], ["claude", "qwen"], ["claude-code", "qwen"]),
        ([".cursor/rules/a.mdc", "GEMINI.md"], [], ["cursor", "gemini"]),
        (["CLAUDE.md"], ["codex"], ["claude-code"]),
        (["CLAUDE.md", "AGENTS.md"], ["codex"], ["claude-code", "codex"]),
        ([".github/workflows/ci.yml", "AGENTS.md"], [], []),
    ],
)
def test_programs_on_path_count_where_the_repository_leaves_it_open(repo, on_path, markers, programs, expected):
    repo.write(dict.fromkeys(markers, "text"))
    on_path(*programs)
    assert harnesses_in_use(repo) == expected


def test_a_teammates_programs_do_not_join_a_wired_repository(repo, init, on_path):
    repo.write({"AGENTS.md": "text"})
    init(agents=["codex"])
    on_path("claude")
    said = repo.run("init").stdout
    assert "Nothing to change." in said
    assert "--agent claude-code" in said


def test_with_nothing_found_the_git_hook_goes_in_with_advice(repo):
    done = repo.run("init")
    assert done.returncode == 0
    assert "docs-check init --agent NAME" in done.stdout
    assert (repo.root / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize(
    ("typed", "wired", "base_lines"),
    [(b"\n\n", ["qwen"], 40), (b"[/clod]\nCodex, cursor\nlong\nconcise\n", ["codex", "cursor"], 25)],
)
def test_a_terminal_is_asked_until_the_answer_is_valid(repo, on_path, typed, wired, base_lines):
    on_path("qwen")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    subprocess.run([DOCS_CHECK, "init"], cwd=repo.root, stdin=terminal, stdout=terminal, timeout=30, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert harnesses_in_use(repo) == wired
    assert load_config(str(repo.root)).readme_base_lines == base_lines
