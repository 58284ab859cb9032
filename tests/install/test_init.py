import sys

import pytest

from docs_check.config import README_DETAIL, load_config
from docs_check.errors import DocsCheckError

SETTINGS = ".claude/settings.json"
SKILL_NAMES = ("document-module", "headless-evaluator", "refresh-docs", "write-suite")
SKILLS = [f".claude/skills/{name}/SKILL.md" for name in SKILL_NAMES]


def test_init_in_a_subfolder_writes_at_the_root_without_machine_paths(repo, init, tmp_path):
    repo.commit({"src/a.py": ""})
    init(repo.root / "src")
    written = repo.git("ls-files", "--others", "--exclude-standard").splitlines()
    assert written == [SETTINGS, *SKILLS, ".gitignore", "docs-check.toml"]
    assert (repo.root / ".docs-check/suites").is_dir()
    assert repo.git("check-ignore", ".docs-check/results")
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
    assert repo.git("ls-files", "--others").splitlines() == [*SKILLS, ".gitignore", "docs-check.toml"]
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
        ({".docs-check/suites": "a file"}, {}, "not a folder"),
        ({".docs-check": "a file"}, {}, "cannot be written"),
        ({"quetzal.toml": "[suites"}, {}, "^quetzal.toml: not valid TOML"),
        ({"quetzal.toml": "[suites]\na = 1"}, {}, "^quetzal.toml: 'suites.a' must be a list"),
        ({"quetzal.toml": b"# caf\xe9"}, {}, "^quetzal.toml: not UTF-8"),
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
    assert [path.name for path in repo.root.iterdir()] == [".git"]
    assert files() == before


@pytest.mark.parametrize("ignored", [b"", b"a\r\n", b"# caf\xe9\na", b"\xef\xbb\xbfa\r\nb", b"!\nb\\\n[z-a]\n"])
def test_the_ignore_entry_is_only_appended(repo, init, ignored):
    repo.write({".gitignore": ignored, "docs-check.toml": 'results_dir = "runs [1]"'})
    init()
    init()
    after = (repo.root / ".gitignore").read_bytes()
    assert after.startswith(ignored)
    assert after.count(b"runs") == 1
    assert after.count(b"\r\n") == (after.count(b"\n") if b"\r" in ignored else 0)
    assert repo.git("check-ignore", "runs [1]/a-run")


@pytest.mark.parametrize("config", ["", 'results_dir = "."', 'results_dir = "b"\nsuites_dir = "b/suites"'])
def test_no_ignore_entry_where_it_is_needless_or_would_hide_the_users_files(repo, init, config):
    repo.write({".gitignore": "results/\n", "docs-check.toml": config})
    init()
    assert (repo.root / ".gitignore").read_text() == "results/\n"


def test_settings_shared_through_a_link_are_not_written_twice(repo, init):
    repo.write({SETTINGS: "{}"})
    (repo.root / ".qwen").symlink_to(".claude")
    with pytest.raises(DocsCheckError, match="would hold both"):
        init(agents=["claude-code", "qwen"])


def test_init_names_the_trust_step_and_what_git_can_commit(repo):
    repo.write({".gitignore": ".agents/\n"})
    said = repo.run("init", "--agent", "codex").stdout
    assert "codex: start `codex`" in said
    assert "git add docs-check.toml .gitignore .codex/hooks.json\n" in said
    assert said.endswith("docs-check --all\n")
