"""Install, removal and health, for each harness that takes its hooks from settings."""

import json
import shutil
import subprocess

import pytest

from docs_check.errors import DocsCheckError
from docs_check.harnesses import load_harness
from docs_check.install.agent_hooks import agent_hooks_health, plan_agent_hooks, plan_agent_hooks_removal
from docs_check.install.launcher import agent_command, plan_record
from docs_check.install.plan import apply
from docs_check.install.project import find_project

each_harness = pytest.mark.parametrize("name", ["claude-code", "codex", "cursor", "gemini", "qwen", "copilot"])


@pytest.fixture
def project(repo):
    return find_project(repo.root)


def install(project, name):
    apply(plan_agent_hooks(project, name, force=False) + plan_record(project))
    return project.root / load_harness(name).SETTINGS.path


@each_harness
def test_a_second_install_changes_nothing_and_removal_leaves_nothing(repo, project, name):
    exclude = (repo.root / ".git/info/exclude").read_bytes()
    install(project, name)
    assert all(step.is_done for step in plan_agent_hooks(project, name, force=True))
    apply(plan_agent_hooks_removal(project, name))
    assert [path.name for path in repo.root.iterdir()] == [".git"]
    assert (repo.root / ".git/info/exclude").read_bytes() == exclude
    assert agent_hooks_health(project, name) is None


@each_harness
def test_removal_keeps_the_hooks_of_others_as_they_were_typed(repo, project, name):
    settings = load_harness(name).SETTINGS
    entry = {settings.command_key: "quetzal docs-check --format é"}
    hooks = {list(settings.events)[-1]: [{"hooks": [entry]} if settings.is_grouped else entry]}
    text = json.dumps({"description": "ours", "hooks": hooks}, indent="\t", ensure_ascii=False)
    before = (f"// why\n{text}" if settings.allows_comments else text).replace("\n", "\r\n").encode()
    repo.write({settings.path: before})
    path = install(project, name)
    assert path.read_bytes().count(f"hook {name}".encode()) == 2
    apply(plan_agent_hooks_removal(project, name))
    assert path.read_bytes() == before


def test_removal_keeps_a_hook_that_was_added_to_our_group(project):
    path = install(project, "codex")
    document = json.loads(path.read_text())
    document["hooks"]["Stop"][0]["hooks"].append({"command": "make"})
    path.write_text(json.dumps(document))
    apply(plan_agent_hooks_removal(project, "codex"))
    assert json.loads(path.read_text()) == {"hooks": {"Stop": [{"hooks": [{"command": "make"}]}]}}


@each_harness
def test_the_command_nudges_from_a_subfolder_of_a_path_with_spaces(repo, project, name):
    repo.commit({"app/a.py": "def load_config():\n    pass\n", "README.md": "Call `load_config()` first.\n"})
    install(project, name)
    repo.write({"app/a.py": "def read_config():\n    pass\n"})
    command = ["sh", "-c", agent_command(name, "stop")]
    done = subprocess.run(command, cwd=repo.root / "app", input="{}", capture_output=True, text=True)
    assert "README.md:1" in str(json.loads(done.stdout))


def test_personal_settings_stay_out_of_git_and_repeat_the_users_own_command(repo, project):
    own = [{"hooks": [{"command": "make && docs-check hook claude-code"}]}]
    repo.commit({".claude/settings.json": json.dumps({"hooks": {"Stop": own}})})
    install(project, "claude-code")
    assert repo.git("status", "--porcelain") == "M .claude/settings.json"
    assert json.loads((repo.root / ".claude/settings.local.json").read_text())["hooks"]["Stop"] == own


def test_qwen_gets_a_version_unless_it_has_settings_to_convert(repo, project):
    assert json.loads(install(project, "qwen").read_text())["$version"] == 4
    repo.write({".qwen/settings.json": '{"theme": "dark"}'})
    assert "$version" not in json.loads(install(project, "qwen").read_text())


def test_a_key_that_voids_the_codex_file_stops_init(repo, project):
    repo.write({".codex/hooks.json": '{"version": 1}'})
    with pytest.raises(DocsCheckError, match=r"'version' makes the agent program ignore.*paste in"):
        install(project, "codex")


@pytest.mark.parametrize(
    ("name", "files", "reason"),
    [
        ("claude-code", {".claude/settings.local.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
        ("claude-code", {".claude/settings.json": '{"docs-check'}, "settings.json:1:2: not valid JSON"),
        ("cursor", {".cursor/hooks.json": '{"hooks": {"stop": [{"command": "docs-check hook cursor"}]}}'}, "lacks"),
        ("codex", {".codex/config.toml": "[features]\nhooks = false\n"}, "features.hooks"),
        ("copilot", {".github/copilot/settings.local.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
        ("codex", {".codex/hooks.json": '\ufeff{"description": "docs-check"}'}, "byte-order mark"),
        ("gemini", {}, "not trusted"),
    ],
)
def test_health_says_why_a_hook_is_not_live(repo, project, name, files, reason):
    install(project, name)
    repo.write(files)
    health = agent_hooks_health(project, name)
    assert not health.is_live
    assert reason in health.detail


@pytest.mark.parametrize("name", ["claude-code", "cursor", "qwen"])
def test_health_runs_the_command_and_leaves_the_hint_unspent(repo, project, name, monkeypatch, tmp_path):
    install(project, name)
    assert agent_hooks_health(project, name).is_live
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sh").symlink_to(shutil.which("sh"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (repo.root / ".git/docs-check/program").unlink()
    assert "not found" in agent_hooks_health(project, name).detail
    assert not (repo.root / ".git/docs-check-hinted").exists()
