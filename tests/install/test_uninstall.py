import json
import os
import random

import pytest

from docs_check.harnesses import HARNESS_NAMES, load_harness
from tests.repo import Repo

SETTINGS = ".claude/settings.json"
HOOK = ".git/hooks/pre-commit"


def tree(root):
    """Each file and folder, those of the git directory that init may touch included."""
    paths = [
        path
        for path in root.rglob("*")
        if (parts := path.relative_to(root).parts)[0] != ".git"
        or (parts[-1] != ".git" and parts[1].startswith(("hooks", "info", "docs-check")))
    ]
    return {
        str(path.relative_to(root)): (
            os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(),
            path.lstat().st_mode,
        )
        for path in paths
    }


def as_saved(text, dice):
    text += dice.choice(["", "\n", "\n\n"])
    return dice.choice([b"", b"\xef\xbb\xbf"]) + text.replace("\n", dice.choice(["\n", "\r\n"])).encode()


def some_settings(settings, dice):
    theirs = {settings.command_key: "echo café"}
    hooks = {dice.choice(list(settings.events)): [{"hooks": [theirs]} if settings.is_grouped else theirs]}
    document = dice.choice([None, {}, {"hooks": {}}, {"hooks": {name: [] for name in hooks}}, {"hooks": hooks}])
    indent = dice.choice([None, 1, 3, "\t"])
    return as_saved("" if document is None else json.dumps(document, indent=indent, ensure_ascii=False), dice)


def furnish(repo, dice):
    for harness in map(load_harness, HARNESS_NAMES):
        if not harness.TRAITS.is_plugin and dice.random() < 0.7:
            repo.write({harness.SETTINGS.path: some_settings(harness.SETTINGS, dice)})
            (repo.root / harness.SETTINGS.path).chmod(dice.choice([0o600, 0o644]))
    choices = {
        ".gitignore": ["", "*.log\nbuild"],
        dice.choice(["docs-check.toml", "quetzal.toml"]): ["", "[docs_check]\nreadme_base_lines = 3"],
    }
    repo.write({name: as_saved(dice.choice(texts), dice) for name, texts in choices.items() if dice.random() < 0.6})
    for folder in dice.sample([".claude", ".agents/skills", ".docs-check", ".docs-check/results", "suites"], 2):
        (repo.root / folder).mkdir(parents=True, exist_ok=True)
    if script := dice.choice([None, "#!/bin/sh\nmake lint", "#!/usr/bin/env python3\nprint()\n"]):
        repo.write({HOOK: script})
        (repo.root / HOOK).chmod(dice.choice([0o755, 0o644]))


@pytest.mark.parametrize("seed", range(15))
def test_init_then_uninstall_changes_nothing(repo, init, uninstall, seed):
    dice = random.Random(seed)
    furnish(repo, dice)
    before = tree(repo.root)
    for _ in range(dice.randint(1, 2)):
        agents = dice.sample(HARNESS_NAMES, dice.randint(1, 8))
        init(agents=agents, readme_detail=dice.choice([None, "concise", "thorough"]), force=dice.random() < 0.5)
    assert tree(repo.root) != before
    uninstall()
    assert tree(repo.root) == before


@pytest.mark.parametrize("runs_init", [False, True])
def test_a_fresh_clone_is_cleaned_without_a_journal(repo, init, uninstall, tmp_path, runs_init):
    repo.commit({SETTINGS: '{\n\t"model": "a"\n}\n', ".gitignore": b"caf\xe9\r\nbuild"})
    init(agents=["all"])
    repo.commit().git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    if runs_init:
        init(clone.root, agents=["all"], readme_detail="concise")
    uninstall(clone.root)
    assert sorted(path.name for path in clone.root.iterdir()) == [".claude", ".git", ".gitignore"]
    assert clone.git("diff", "HEAD~") == clone.git("ls-files", "--others") == ""


@pytest.mark.parametrize("runs_init", [False, True])
def test_what_the_user_added_since_stays(repo, init, uninstall, runs_init):
    init()
    for name in (".gitignore", "docs-check.toml"):
        repo.write({name: (repo.root / name).read_text() + "# mine\n"})
    repo.write({SETTINGS: (repo.root / SETTINGS).read_text().replace("{", '{"model": "a",', 1).replace("30", "9")})
    repo.write({".docs-check/suites/a.json": "[]", ".docs-check/results/run/a.json": "{}"})
    if runs_init:
        init(force=True, readme_detail="concise")
    said = uninstall()
    assert json.loads((repo.root / SETTINGS).read_text()) == {"model": "a"}
    assert (repo.root / ".gitignore").read_text() == "# mine\n"
    for kept in ("docs-check.toml", ".docs-check/suites/", ".docs-check/results/"):
        assert f"Kept {kept}" in said
    assert len(repo.git("ls-files", "--others").splitlines()) == 5


def test_state_goes_from_every_worktree_even_with_a_broken_journal(repo, init, uninstall, tmp_path):
    repo.commit().git("worktree", "add", "-q", str(tmp_path / "linked"))
    before = tree(repo.root)
    init()
    next(repo.root.glob(".git/docs-check/journal*")).write_text("[")
    repo.write({".git/worktrees/linked/docs-check/index": "", ".git/docs-check-hinted": ""})
    uninstall()
    assert tree(repo.root) == before
    assert not (repo.root / ".git/worktrees/linked/docs-check").exists()


def test_a_dry_run_shows_the_diff_and_removes_nothing(repo, init):
    init()
    before = tree(repo.root)
    assert "\n-.docs-check/results/\n" in repo.run("uninstall", "--dry-run").stdout
    assert tree(repo.root) == before
