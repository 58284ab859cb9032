import os

import pytest
from docs_bench.files.exports import open_exports
from docs_bench.files.sources import changed_paths, doc_diff, source_with_docs_of, work_tree_source

from docs_check.config import load_config
from docs_check.errors import DocsCheckError
from tests.repo import Repo


@pytest.fixture
def export_of():
    with open_exports(f"test{os.getpid()}") as exports:

        def export(source):
            exports.add(source)
            with exports.borrow(source.digest) as borrowed:
                return borrowed

        yield export


def today(repo):
    return work_tree_source(load_config(str(repo.root)))


def with_old_docs(repo, ref="HEAD"):
    return source_with_docs_of(load_config(str(repo.root)), ref)


def files_in(export):
    paths = (path.relative_to(export.folder) for path in export.folder.rglob("*") if not path.is_dir())
    return {path.as_posix() for path in paths if path.parts[0] != ".git"}


def test_an_export_has_the_files_on_disk_but_no_secret_or_answer_key(repo, export_of):
    repo.commit({".gitignore": ".env\n", "a.py": "old", "gone.py": "", "docs-check.toml": 'suites_dir = "exam"'})
    repo.commit({"exam/db.json": "[]", "example.py": "", ".docs-check/tasks/t.toml": ""})
    repo.write({"a.py": "new", "gone.py": None, "é new.md": "", ".env": "KEY", ".docs-check/results/1/a.json": ""})
    (repo.root / "a.py").chmod(0o755)
    Repo.create(repo.root / "other checkout").commit({"exam/db.json": "[]"})

    export = export_of(today(repo))

    assert files_in(export) == {".gitignore", "a.py", "docs-check.toml", "example.py", "é new.md"}
    assert (export.folder / "a.py").read_text() == "new"
    assert os.access(export.folder / "a.py", os.X_OK)
    assert (export.folder / "a.py").stat().st_nlink == 1


def test_only_links_that_stay_inside_are_exported(repo, export_of, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/key").write_text("secret")
    repo.commit({"AGENTS.md": "Notes", "was/key": ""}).write({"was/key": None})
    (repo.root / "was").rmdir()
    links = {"CLAUDE.md": "AGENTS.md", "up": "../outside", "home": repo.root, "was": tmp_path / "outside"}
    for name, target in {**links, "here": ".", "chain": "here/.."}.items():
        (repo.root / name).symlink_to(target)

    export = export_of(today(repo))

    assert set(os.listdir(export.folder)) == {".git", "AGENTS.md", "CLAUDE.md", "here"}


def test_a_submodule_is_exported_as_plain_files(repo, export_of):
    Repo.create(repo.root / "lib").commit({"lib.py": "", ".gitignore": ".env"}).write({".env": ""})
    repo.commit()
    assert files_in(export_of(today(repo))) == {"lib/lib.py", "lib/.gitignore"}


def test_the_one_commit_tells_nothing_of_the_arm_or_the_user(repo, export_of, monkeypatch, tmp_path):
    repo.commit({"README.md": "Old\n", ".gitattributes": "* text=auto\n"}).write({"README.md": b"New\r\n"})
    (tmp_path / "gitconfig").write_text("[commit]\ngpgsign = true\n[gpg]\nprogram = false\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    index = (repo.root / ".git/index").read_bytes()
    monkeypatch.setenv("GIT_DIR", str(repo.root / ".git"))

    exports = [Repo(export_of(source).folder) for source in (with_old_docs(repo), today(repo))]

    logs = {export.git("log", "--all", "--format=%an %ae %at %cn %ct %s %D") for export in exports}
    assert logs == {"Developer developer@example.com 1704067200 Developer 1704067200 Initial commit HEAD -> main"}
    assert [export.git("status", "--porcelain") for export in exports] == ["", ""]
    assert not (exports[0].root / ".git/hooks").exists()
    assert (repo.root / ".git/index").read_bytes() == index


def test_a_changed_export_is_remade(repo, export_of):
    export = export_of(today(repo.commit({".gitignore": "*.log", "a.py": "17", "b.py": ""})))
    before = (export.folder / "a.py").stat()
    Repo(export.folder).write({"a.py": "18", "b.py": None, "notes/run.log": ""})
    os.utime(export.folder / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    (export.folder / "notes").chmod(0o555)

    assert export.restore() == ["a.py", "b.py", "notes/run.log"]
    assert files_in(export) == {".gitignore", "a.py", "b.py"}
    assert (export.folder / "a.py").read_text() == "17"
    assert export.restore() == []


def test_what_an_agent_leaves_in_git_is_undone_but_not_reported(repo, export_of):
    export = export_of(today(repo.commit({"a.py": ""})))
    Repo(export.folder).git("branch", "hint")
    assert export.restore() == []
    assert Repo(export.folder).git("branch") == "* main"


def test_a_file_that_changes_before_the_export_is_made_is_an_error(repo, export_of):
    source = today(repo.commit({"a.py": "17"}))
    repo.write({"a.py": "18"})
    with pytest.raises(DocsCheckError, match=r"a\.py changed"):
        export_of(source)


def test_the_earlier_arm_has_todays_code_and_the_commits_docs(repo):
    repo.commit({"a.py": "old", "README.md": "Old\n", "gone.md": "Gone\n", "same.md": "Same\n"})
    repo.commit({"README.md": "New\n"}).write({"a.py": "new", "gone.md": None, "added.md": "Added\n"})

    before, after = with_old_docs(repo, "HEAD~"), today(repo)

    assert changed_paths(before, after) == ["README.md", "added.md", "gone.md"]
    assert before.read("a.py") == b"new"
    assert doc_diff(before, after).startswith("--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-Old\n+New\n")


def test_converted_line_ends_are_no_doc_edit(repo):
    repo.commit({".gitattributes": "*.md text eol=crlf\n", "README.md": b"Same\r\n"}).write({"a.py": "new"})
    assert with_old_docs(repo).digest == today(repo).digest


def test_the_target_may_be_a_folder_of_a_repository(repo):
    repo.commit({"docs-check.toml": 'target_repo = "app"', "app/README.md": "Old", "README.md": "Old"})
    repo.write({"app/README.md": "New", "README.md": "New"})
    assert list(today(repo).files) == changed_paths(with_old_docs(repo), today(repo)) == ["README.md"]


def test_results_cannot_lie_at_the_root(repo):
    with pytest.raises(DocsCheckError, match="results_dir"):
        today(repo.commit({"docs-check.toml": 'results_dir = "."'}))
