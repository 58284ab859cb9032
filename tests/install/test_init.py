import sys

import pytest

from docs_check.config import README_DETAIL, load_config
from docs_check.errors import DocsCheckError

SETTINGS = ".claude/settings.json"


def test_init_in_a_subfolder_writes_at_the_root_without_machine_paths(repo, init, tmp_path):
    repo.commit({"src/a.py": ""})
    init(repo.root / "src")
    written = repo.git("ls-files", "--others").splitlines()
    assert written == [SETTINGS, "docs-check.toml"]
    text = "".join((repo.root / name).read_text() for name in written)
    assert str(tmp_path) not in text
    assert sys.prefix not in text


def test_a_second_run_changes_nothing(init, files):
    init(readme_detail="concise")
    before = files()
    init()
    init(readme_detail="concise", force=True)
    assert files() == before


def test_the_first_settings_file_holds_the_defaults(repo, init):
    defaults = load_config(str(repo.root))
    init()
    assert load_config(str(repo.root)) == defaults


def test_hooks_can_be_left_out(repo, init):
    init(hooks=False)
    assert repo.git("ls-files", "--others") == "docs-check.toml"
    init(git_hook=False)
    assert (repo.root / SETTINGS).exists()
    assert not (repo.root / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize(
    "config",
    [
        b'\xef\xbb\xbf[docs_check]\r\nreadme_base_lines = 5 # ours\r\n\r\n[suites]\r\na = ["x"]\r\n',
        b'# ours\n[suites]\na = ["x"]',
        b'docs_check.readme_base_lines = 5 # ours\nsuites.a = ["x"]\n',
        b'docs_check = {review = "never"} # ours\nsuites = {a = ["x"]}\n',
    ],
)
def test_a_detail_level_changes_only_the_budgets(repo, init, config):
    repo.write({"docs-check.toml": config})
    expected = load_config(str(repo.root))._replace(**README_DETAIL["thorough"])
    init(readme_detail="thorough", force=True)
    assert load_config(str(repo.root)) == expected
    after = (repo.root / "docs-check.toml").read_bytes()
    assert b"# ours" in after
    assert after[:3] == config[:3]
    assert after.count(b"\r\n") == (after.count(b"\n") if b"\r" in config else 0)


@pytest.mark.parametrize(
    ("given", "choices", "message"),
    [
        ({"docs-check.toml": "[docs_check"}, {}, "not valid TOML"),
        ({".claude": "a file"}, {}, "cannot be read"),
        ({}, {"agents": ["all", "clod"]}, "'clod' is not a known"),
        ({}, {"readme_detail": "long"}, "concise, balanced, thorough"),
    ],
)
def test_bad_input_stops_init_before_any_write(repo, init, files, given, choices, message):
    repo.write(given)
    before = files()
    with pytest.raises(DocsCheckError, match=message):
        init(**choices)
    assert files() == before


def test_outside_a_repository_the_error_names_the_fix(init, tmp_path):
    with pytest.raises(DocsCheckError, match="git init"):
        init(tmp_path)


def test_without_git_the_error_names_the_fix(init, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DocsCheckError, match="git was not found"):
        init()


def test_a_dry_run_shows_the_diff_and_writes_nothing(repo, files):
    before = files()
    done = repo.run("init", "--dry-run", "--readme-detail", "concise")
    assert done.returncode == 0, done.stderr
    assert "+readme_base_lines = 25" in done.stdout
    assert files() == before
