import subprocess
import sys
from pathlib import Path

import pytest

from docs_check.config import KEYS, README_DETAIL, Bench, CustomAgent, Profile, load_config
from docs_check.errors import DocsCheckError

EVERY_KEY = """\
target_repo = "app"
suites_dir = "qa/suites"
tasks_dir = "qa/tasks"
results_dir = "../results"

[suites]
auth = ["services/auth", "café"]

[docs_check]
manifests = ["*.nimble"]
readme_base_lines = 1
readme_lines_per_100_loc = 2
readme_max_lines = 3
agent_file_max_lines = 0
exclude = ["docs/archive/"]
disable = ["bloated-doc"]
review = "never"
git_hook = "block"

[bench]
agent = "codex"
max_cost_usd = 2.5
max_calls = 7

[agents.mine]
command = ["bin/agent", "{model}"]
like = "codex"
[profiles.small]
model = "haiku"
prompt = "prompts/small.md"
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "app").mkdir()

    def load(text, encoding="utf-8"):
        (tmp_path / "docs-check.toml").write_bytes(text.encode(encoding))
        return load_config(str(tmp_path))

    return load


def test_no_file_gives_the_balanced_defaults(tmp_path):
    config = load_config(str(tmp_path))
    assert {name: getattr(config, name) for name in README_DETAIL["balanced"]} == {
        "readme_base_lines": 40,
        "readme_lines_per_100_loc": 20,
        "readme_max_lines": 600,
        "agent_file_max_lines": 200,
    }
    assert config.target_repo == str(tmp_path)
    assert config.results_dir == str(tmp_path / ".docs-check/results")
    assert (config.review, config.git_hook) == ("with-findings", "warn")
    assert config.bench == Bench("claude-code", 10, 500)


def test_no_file_imports_no_parser(tmp_path):
    code = "import sys, docs_check.config as c; c.load_config('.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert not {"tomllib", "difflib", "dataclasses", "docs_check.rules.names"} & set(loaded)


def test_every_key_is_read(load, tmp_path):
    assert load(EVERY_KEY)._asdict() == {
        "target_repo": str(tmp_path / "app"),
        "suites_dir": str(tmp_path / "qa/suites"),
        "tasks_dir": str(tmp_path / "qa/tasks"),
        "results_dir": str(tmp_path.parent / "results"),
        "suites": {"auth": ("services/auth", "café")},
        "manifests": ("*.nimble",),
        "readme_base_lines": 1,
        "readme_lines_per_100_loc": 2,
        "readme_max_lines": 3,
        "agent_file_max_lines": 0,
        "exclude": ("docs/archive/",),
        "disable": ("bloated-doc",),
        "review": "never",
        "git_hook": "block",
        "bench": Bench("codex", 2.5, 7),
        "profiles": {"small": Profile(None, "haiku", str(tmp_path / "prompts/small.md"), None, None, (), None)},
        "agents": {"mine": CustomAgent((str(tmp_path / "bin/agent"), "{model}"), "codex")},
    }


def test_byte_order_mark_and_crlf_change_nothing(load):
    assert load(EVERY_KEY.strip().replace("\n", "\r\n"), "utf-8-sig") == load(EVERY_KEY)


def test_an_empty_manifest_list_stays_empty(load):
    assert load("[docs_check]\nmanifests = []").manifests == ()


def test_a_file_above_the_root_is_not_read(load, tmp_path):
    load(EVERY_KEY)
    assert load_config(str(tmp_path / "app")).git_hook == "warn"


def test_paths_in_a_named_file_start_at_that_file(tmp_path, monkeypatch):
    (tmp_path / "ci").mkdir()
    (tmp_path / "ci/other.toml").write_text('target_repo = ".."\nsuites_dir = "qa"')
    monkeypatch.setenv("DOCS_CHECK_CONFIG", str(tmp_path / "ci/other.toml"))
    config = load_config(str(tmp_path))
    assert (config.target_repo, config.suites_dir) == (str(tmp_path), str(tmp_path / "ci/qa"))


def test_a_named_file_must_exist(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCS_CHECK_CONFIG", str(tmp_path / "gone.toml"))
    with pytest.raises(DocsCheckError, match=r"gone\.toml: cannot be read .* unset DOCS_CHECK_CONFIG"):
        load_config(str(tmp_path))


def test_a_dead_link_is_not_taken_for_no_file(tmp_path):
    (tmp_path / "docs-check.toml").symlink_to("gone.toml")
    with pytest.raises(DocsCheckError, match="cannot be read"):
        load_config(str(tmp_path))


def test_another_encoding_is_named(load):
    with pytest.raises(DocsCheckError, match="save it as UTF-8"):
        load(EVERY_KEY, "utf-16")


def test_variables_win_over_the_file(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "app")
    variables = {"README_MAX_LINES": "90", "MAX_COST_USD": "0.5", "AGENT": "qwen", "TASKS_DIR": "t"}
    for name, value in {**variables, "REVIEW": "", "HOOKS": "off"}.items():
        monkeypatch.setenv(f"DOCS_CHECK_{name}", value)
    config = load(EVERY_KEY)
    assert (config.readme_max_lines, config.review) == (90, "never")
    assert config.tasks_dir == str(tmp_path / "app/t")
    assert config.bench == Bench("qwen", 0.5, 7)
    assert config.profiles["small"].agent is None


def test_each_variable_has_one_meaning():
    variables = [key.variable for key in KEYS if key.variable] + ["DOCS_CHECK_CONFIG", "DOCS_CHECK_HOOKS"]
    assert len(variables) == len(set(variables))


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("DOCS_CHECK_MAX_CALLS", "many", "must be a whole number, 0 or more, not 'many'"),
        ("DOCS_CHECK_MAX_COST_USD", "nan", "must be a number, 0 or more, not nan"),
        ("DOCS_CHECK_GIT_HOOK", "BLOCK", "cannot be 'BLOCK'; did you mean 'block'?"),
    ],
)
def test_a_bad_variable_is_named(load, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(DocsCheckError) as error:
        load("")
    assert str(error.value) == f"{variable} {message}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[docs_check]\nmanifest = []", "unknown key 'docs_check.manifest'; did you mean 'manifests'?"),
        ("[docs-check]", "unknown key 'docs-check'; did you mean 'docs_check'?"),
        ("[bench]\nzzz = 1", "use one of: agent, max_cost_usd, max_calls"),
        ('"a\\nb" = 1', "unknown key 'a\\nb'"),
        ("[profiles.a]\nmodle = 'x'", "unknown key 'profiles.a.modle'; did you mean 'model'?"),
        ("exclude = []", "'exclude' belongs under [docs_check]"),
        ("[bench]\nsuites_dir = 'x'", "'suites_dir' belongs at the top"),
        ("[bench]\nmodel = 'x'", "'model' belongs under [profiles.NAME]"),
        ("bench = 3", "'bench' must be a section"),
        ("[profiles]\nagent = 'x'", "'profiles.agent' must be a section"),
        ("[suites]\nauth = 'src'", "'suites.auth' must be a list of strings"),
        ("[docs_check]\nmanifests = 'go.mod'", "'docs_check.manifests' must be a list of strings"),
        ("[docs_check]\nexclude = ['a', 1]", "must be a list of strings"),
        ("[bench]\nmax_calls = true", "must be a whole number, 0 or more, not true"),
        ("[bench]\nmax_calls = 1.5", "not 1.5"),
        ("[bench]\nmax_calls = '5'", "not '5'"),
        ("[bench]\nmax_cost_usd = -1", "must be a number, 0 or more, not -1"),
        ("results_dir = ''", "'results_dir' must be a path"),
        ("[docs_check]\nreview = 'allways'", "did you mean 'always'?"),
        ("[docs_check]\ngit_hook = 'x'", "use one of: warn, block"),
        ("[docs_check]\ndisable = ['stale_name']", "did you mean 'stale-name'?"),
        ("target_repo = 'gone'", "'target_repo' must be a folder that exists"),
        ("\n[docs_check\n", "line 2, column 12"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_file(load, tmp_path, text, message):
    with pytest.raises(DocsCheckError) as error:
        load(text)
    [line] = str(error.value).splitlines()
    assert line.startswith(f"{tmp_path / 'docs-check.toml'}: ")
    assert message in line


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[1] / "docs/configuration.md").read_text(encoding="utf-8")
    assert [key.name for key in KEYS if f"`{key.name}`" not in manual] == []
