import os
import shutil

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.programs


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """While this file exists, `git status` waits."""
    gate, git = tmp_path / "gate", tmp_path / "bin/git"
    git.parent.mkdir()
    wait = f'case "$*" in *status*) while [ -e "{gate}" ]; do sleep 0.05; done;; esac'
    git.write_text(f'#!/bin/sh\n{wait}\nexec "{shutil.which("git")}" "$@"\n')
    git.chmod(0o755)
    monkeypatch.setenv("PATH", str(git.parent), prepend=os.pathsep)
    return gate


def test_the_page_answers_first_and_then_names_the_commit(gate, page, repo):
    repo.commit({"README.md": "Call `load_config()` <b>once</b>.\n", "app.py": "def load_config():\n    pass\n"})
    repo.commit({"app.py": "def read_config():\n    pass\n"}, "Rename <i>it</i>")
    gate.touch()
    page.goto("/docs")
    expect(page.get_by_role("progressbar")).to_be_visible()
    gate.unlink()
    finding = page.locator(".finding")
    expect(finding).to_contain_text("<b>once</b>", timeout=20_000)
    expect(finding).to_contain_text(f"{repo.git('rev-parse', 'HEAD')[:8]} “Rename <i>it</i>”")
    repo.write({"README.md": "Call `read_config()`.\n"})
    page.reload()
    expect(page.locator("main")).to_contain_text("No stale references.", timeout=20_000)


def test_each_readme_stands_against_its_whole_budget(page, repo):
    repo.commit({"README.md": "Short.\n", "app.py": "x = 1\n" * 100, "notes/README.md": "Long.\n" * 45})
    page.goto("/docs")
    rows = page.locator("tbody tr")
    expect(rows).to_have_text(["README.md 1 60", "notes/README.md 45 40 5 lines over"], timeout=20_000)


def test_an_audit_that_cannot_run_says_why(page, repo):
    repo.write({"docs-check.toml": "["})
    page.goto("/docs")
    expect(page.get_by_role("alert")).to_contain_text("not valid TOML")
