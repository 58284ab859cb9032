import os

import pytest

from docs_check.rules.names import RULE_NAMES
from tests.repo import Repo


@pytest.fixture
def stale(repo):
    repo.commit({"README.md": "Call `load_config()` once.\n", "docs/a.md": "A\n", "app.py": "def load_config(): ...\n"})
    return repo.write({"app.py": "def read_config(): ...\n"})


def assert_refused(done, *words):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert all(word in done.stderr for word in words), done.stderr


def test_text_reads_like_a_compilers(stale):
    done = stale.run()
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "README.md:1:7  stale-name  `load_config` was renamed to `read_config` (app.py:1)",
        "    1 | Call `load_config()` once.",
        "1 stale reference in 1 of 2 docs. `docs-check --fix` mends it.",
    ]


def test_json_has_every_public_field(stale):
    report = stale.write({"auth/go.mod": "module auth\n"}).report()
    assert "README.md:1" in report.pop("reason")
    assert report.pop("findings")[0] == {
        "rule": "stale-name",
        "path": "README.md",
        "line": 1,
        "column": 7,
        "reference": "load_config",
        "replacement": "read_config",
        "message": "`load_config` was renamed to `read_config`",
        "cause": {"path": "app.py", "line": 1, "commit": None},
    }
    assert report == {"nudge": True, "dirs": ["auth"], "review": [], "skipped": []}


def test_paths_narrow_the_report_and_the_exit_code(stale):
    assert stale.run(".", cwd="docs").returncode == 0
    assert stale.run("../README.md", cwd="docs").returncode == 1


@pytest.mark.parametrize("setting", ['exclude = ["README.*"]', 'disable = ["stale-name"]'])
def test_a_setting_silences_a_doc_or_a_rule(stale, setting):
    assert stale.write({"docs-check.toml": f"[docs_check]\n{setting}\n"}).findings() == []


def test_files_that_cannot_be_read_are_listed(stale):
    stale.commit({"a.md": "é\n".encode("latin-1"), "b.md": "é\n".encode("utf-16"), "c.md": b"x" * 5_000_001})
    assert stale.write({"app.py": "\n"}).report()["skipped"] == [
        {"path": "a.md", "why": "line 1 is not UTF-8 text: save it as UTF-8"},
        {"path": "b.md", "why": "not UTF-8 text: save it as UTF-8"},
        {"path": "c.md", "why": "larger than 5 MB"},
    ]


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["--base", "nope"], "nope"),
        (["--staged", "--base", "main"], "one of"),
        (["doctr"], "doctr"),
        ([".."], "outside"),
    ],
)
def test_bad_arguments_get_one_line(repo, args, word):
    assert_refused(repo.run(*args), word)


def test_outside_a_repository_is_not_clean(tmp_path):
    assert_refused(Repo(tmp_path).run(), "not in a git repository", "git init")


def test_without_git_is_not_clean(repo):
    assert_refused(repo.run(env=os.environ | {"PATH": str(repo.root)}), "git was not found")


def test_a_broken_config_stops_the_check_but_not_a_commit(repo):
    done = repo.write({"docs-check.toml": "[docs_check\n"}).run()
    assert_refused(done, "docs-check.toml")
    hook = repo.run("hook", "git")
    assert (hook.returncode, hook.stderr) == (0, done.stderr)


def test_rules_are_listed_and_explained(repo):
    assert [line.split()[0] for line in repo.run("rules").stdout.splitlines()] == list(RULE_NAMES)
    assert "To mend it" in repo.run("rules", "broken-link").stdout
    assert_refused(repo.run("rules", "links"), "broken-link")


def test_the_skills_that_init_installs_are_not_the_users_docs(repo):
    repo.commit({"a.py": "def load_all():\n    pass\n", "README.md": "`load_all`"}).run(
        "init", "--agent", "claude-code"
    )
    assert "in 1 of 1 doc." in repo.commit().write({"a.py": ""}).run().stdout
