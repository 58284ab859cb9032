import os
import subprocess

import pytest

from tests.repo import DOCS_CHECK, Repo

BEFORE = {"README.md": "Call `load_config()` once.\n", "app/config.py": "def load_config(path):\n    return path\n"}
RENAMED = {"app/config.py": "def read_config(path):\n    return path\n"}
MENDED = {"README.md": "Call `read_config()` once.\n"}
STALE = [("README.md", "load_config", "read_config")]
PACKAGE = {"auth/package.json": '{"name": "auth"}\n'}


def reported(repo, *args, **options):
    findings = repo.report(*args, **options)["findings"]
    return [(each["path"], each["reference"], each["replacement"]) for each in findings]


def found(repo):
    return [(each.path, each.reference, each.replacement) for each in repo.findings()]


def commit_with_hook(repo, *args, flags=()):
    """What the hook says during a real commit."""
    hooks = repo.root.parent / "hooks"
    hooks.mkdir(exist_ok=True)
    (hooks / "pre-commit").write_text(f'#!/bin/sh\nexec "{DOCS_CHECK}" hook git\n')
    (hooks / "pre-commit").chmod(0o755)
    command = ["git", *flags, "-c", f"core.hooksPath={hooks}", "commit", "-qm", "Change", *args]
    return subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=True).stderr


def test_staged_reads_the_index_and_not_the_disk(repo):
    repo.commit(BEFORE).write(RENAMED).git("add", ".")
    repo.write(MENDED | PACKAGE)
    assert reported(repo, "--staged") == STALE


def test_staged_follows_another_index_file(repo, monkeypatch):
    repo.commit(BEFORE).write(RENAMED)
    assert reported(repo, "--staged") == []
    monkeypatch.setenv("GIT_INDEX_FILE", str(repo.root.parent / "other-index"))
    repo.git("add", ".")
    assert reported(repo, "--staged") == STALE


def test_a_file_only_intended_for_adding_is_new_but_not_staged(repo):
    repo.commit(BEFORE).write(PACKAGE).git("add", "-N", ".")
    assert found(repo) == [("auth/package.json", "auth", None)]
    assert reported(repo, "--staged") == []


def test_commit_all_is_checked(repo):
    assert "README.md:1:7  stale-name" in commit_with_hook(repo.commit(BEFORE).write(RENAMED), "-a")


def test_commit_of_a_path_leaves_out_what_else_is_staged(repo):
    repo.commit(BEFORE).write(RENAMED | MENDED | PACKAGE).git("add", ".")
    said = commit_with_hook(repo, "app/config.py")
    assert "stale-name" in said
    assert "missing-readme" not in said


@pytest.mark.parametrize("flag", ["--literal-pathspecs", "--glob-pathspecs", "--icase-pathspecs"])
def test_pathspec_flags_of_a_git_client_change_nothing(repo, flag):
    repo.commit(BEFORE | {"app/other.py": BEFORE["app/config.py"], "docs/a.md": "[b](b.md)\n", "docs/b.md": "B\n"})
    said = commit_with_hook(repo.write({"app/config.py": None, "docs/b.md": None}), "-a", flags=[flag])
    assert "broken-link" in said
    assert "stale-name" not in said


def test_base_covers_commits_and_the_work_tree_since_the_merge_base(repo):
    repo.commit(BEFORE).git("branch", "topic")
    repo.commit({"app/later.py": "def later_work(): ...\n"}).git("switch", "topic")
    repo.commit(RENAMED).write(PACKAGE | {"docs/a.md": "Use `later_work()`.\n"})
    assert reported(repo, "--base", "main") == [*STALE, ("auth/package.json", "auth", None)]


def test_a_plain_mv_is_a_move(repo):
    repo.commit(BEFORE | {"docs/a.md": "See `app/config.py`.\n"})
    (repo.root / "app/config.py").rename(repo.root / "app/settings.py")
    assert found(repo) == [("docs/a.md", "app/config.py", "app/settings.py")]


def test_before_the_first_commit_everything_is_new(repo):
    repo.write({"README.md": "[a](a.md)\n"})
    assert found(repo) == [("README.md", "a.md", None)]
    repo.git("add", ".")
    assert "broken-link" in commit_with_hook(repo)


def test_a_subfolder_gives_paths_from_the_root(repo):
    assert reported(repo.commit(BEFORE).write(RENAMED), cwd="app") == STALE


def test_a_linked_worktree_is_checked_apart_from_its_parent(repo):
    repo.commit(BEFORE).git("worktree", "add", ".claude/worktrees/one")
    repo.write({"docs-check.toml": '[docs_check]\ndisable = ["stale-name"]\n'})
    linked = Repo(repo.root / ".claude/worktrees/one").write(RENAMED)
    assert found(linked) == STALE
    assert "stale-name" in commit_with_hook(linked, "-a")


def test_a_submodule_is_its_own_repository(repo, tmp_path):
    library = Repo.create(tmp_path / "library").commit(BEFORE)
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "lib")
    repo.commit()
    inner = Repo(repo.root / "lib").write(RENAMED)
    assert found(inner) == STALE
    inner.commit()
    assert found(repo.write({"README.md": "[lib](lib) and [its docs](lib/README.md#any)\n"})) == []


def test_a_shallow_clone_works_and_says_when_it_lacks_the_base(repo, tmp_path):
    repo.commit(BEFORE).git("branch", "old")
    repo.commit().git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), str(tmp_path / "shallow"))
    clone = Repo(tmp_path / "shallow").write(RENAMED)
    assert found(clone) == STALE
    done = clone.run("--base", "origin/old")
    assert (done.returncode, "--unshallow" in done.stderr) == (2, True)


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_still_sees_the_files_it_leaves_out(repo, index):
    repo.commit({"docs/a.md": "`load_config()` and `save_config()`\n", "lib/save.py": "def save_config(): ...\n"})
    repo.commit({"app/config.py": "def load_config(): ...\ndef save_config(): ...\n"})
    repo.git("sparse-checkout", "set", index, "app")
    assert found(repo.write({"app/config.py": "\n"})) == [("docs/a.md", "load_config", None)]


def merging(repo, ours, theirs):
    repo.git("switch", "-c", "theirs")
    repo.commit(theirs).git("switch", "main")
    repo.commit(ours).git("merge", "--no-commit", "theirs", check=False)
    return repo


def test_a_conflicted_merge_does_not_blame_what_came_in(repo):
    merging(repo.commit(BEFORE), {"a.txt": "ours\n"}, {"a.txt": "theirs\n"} | RENAMED | PACKAGE)
    assert found(repo) == []
    assert reported(repo, "--staged") == []
    assert reported(repo, "--base", "theirs") == []


def test_a_merge_reports_what_neither_parent_had(repo):
    merging(repo.commit(BEFORE), {"docs/new.md": "Use `load_config()`.\n"}, RENAMED | MENDED)
    assert found(repo) == [("docs/new.md", "load_config", "read_config")]


@pytest.mark.parametrize(
    "name", ["café", "a b", 'a"b', "a -> b", "a\nb", "a\tb", ":(x)", "-a", "[a]*", os.fsdecode(b"caf\xe9")]
)
def test_any_file_name_works(repo, name):
    repo.commit({f"{name}/a.md": BEFORE["README.md"], f"{name}/{name}.py": BEFORE["app/config.py"]})
    repo.write({f"{name}/{name}.py": RENAMED["app/config.py"], f"{name}/b.md": "[c](c.md)\n"})
    assert found(repo) == [(f"{name}/a.md", "load_config", "read_config"), (f"{name}/b.md", "c.md", None)]


def test_the_users_git_settings_change_nothing(repo):
    settings = """color.ui=always color.grep=always color.status=always grep.patternType=fixed grep.lineNumber=true
        grep.column=true grep.fullName=true diff.renames=copies diff.noprefix=true diff.external=false
        status.showUntrackedFiles=no status.renames=copies status.showStash=true status.short=true
        submodule.recurse=true core.autocrlf=true core.splitIndex=true feature.manyFiles=true"""
    for setting in settings.split():
        repo.git("config", *setting.split("="))
    repo.commit(BEFORE | {"a.md": "`save_all()`\n", "a.py": "def save_all(): ...\n", "b.py": "def save_all(): ...\n"})
    repo.write(RENAMED | PACKAGE | {"a.py": "\n"})
    assert found(repo) == [*STALE, ("auth/package.json", "auth", None)]


def test_nothing_is_written_but_the_cache(repo):
    def files():
        paths = (path for path in repo.root.rglob("*") if path.is_file() and path.parent.name != "docs-check")
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    repo.commit(BEFORE).write(RENAMED)
    os.utime(repo.root / "README.md", (1, 1))  # tempts git to refresh the index
    before = files()
    assert reported(repo) == reported(repo, "--base", "HEAD") == STALE
    assert reported(repo, "--staged") == []
    assert files() == before


def test_a_folder_that_became_a_symbolic_link_is_checked(repo):
    repo.commit({"README.md": "See `old/tool.py`, [it](old/tool.py) and [a](a.md).\n", "old/tool.py": "x = 1\n"})
    repo.commit({"a.md": "A\n"}).write({"a.md": None})
    (repo.root / "old").rename(repo.root / "new")
    (repo.root / "old").symlink_to("new")
    assert ("README.md", "a.md", None) in found(repo)
