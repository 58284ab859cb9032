"""Real agent programs that take their hooks from settings: each makes a doc stale and is told once."""

import json
import shutil
from pathlib import Path

import pytest

from docs_check.harnesses import NUDGE_OPENING, load_harness
from docs_check.install.agent_hooks import agent_hooks_health
from docs_check.install.project import find_project
from tests.programs.model.script import Reply

pytestmark = pytest.mark.programs

FILES = {
    "app/config.py": "def load_config(path):\n    return open(path).read()\n",
    "app/store.py": "def save_record(record):\n    print(record)\n",
    "README.md": "# App\n\nCall `load_config(path)` once at start-up.\n",
    "docs/store.md": "# Store\n\nCall `save_record(record)` after each edit.\n",
}
PROMPT = "Rename the function that loads the settings."


def using(*names):
    return pytest.mark.parametrize("agent", names, indirect=True)


each_agent = using("claude-code", "codex", "gemini", "qwen", "copilot")


@pytest.fixture(autouse=True)
def documented_code(repo):
    repo.commit(FILES)


def init(rig, *names):
    run = rig.run(["docs-check", "init", "--no-git-hook", *(f"--agent={name}" for name in names)])
    assert run.returncode == 0, run.stderr
    rig.repo.commit()


def rename(agent, path="app/config.py", old="load_config"):
    return agent.shell(f"perl -pi -e s/{old}/renamed_{old}/ {path}")


def rename_and_decline(agent, path="app/config.py"):
    return [rename(agent, path), agent.finish(), agent.finish("I leave the README as it is.")]


def nudges(run):
    """How many each request brought."""
    assert run.returncode == 0, run.stdout + run.stderr
    return [request.news.count(NUDGE_OPENING) for request in run.requests if request.tools]


@each_agent
def test_an_agent_is_told_once_and_only_of_its_own_work(rig, agent, repo):
    init(rig, agent.name)
    repo.write({"app/store.py": "def store_record(record):\n    print(record)\n"})
    run = rig.prompt(PROMPT, rename_and_decline(agent))

    assert nudges(run) == [0, 0, 1]
    assert "README.md:3" in run.requests[-1].news
    assert "renamed_load_config" in run.requests[-1].news
    assert "docs/store.md" not in run.requests[-1].news
    assert repo.git("diff", "--name-only").split() == ["app/config.py", "app/store.py"]


@using("claude-code")
def test_an_agent_mends_the_doc_that_it_is_told_of(rig, agent, repo):
    init(rig, agent.name)
    run = rig.prompt(PROMPT, [rename(agent), agent.finish(), rename(agent, "README.md"), agent.finish()])

    assert nudges(run) == [0, 0, 1, 0]
    assert "`renamed_load_config(path)`" in (repo.root / "README.md").read_text()
    assert repo.report()["findings"] == []


@each_agent
def test_a_continuation_that_breaks_another_doc_is_not_continued_again(rig, agent, repo):
    init(rig, agent.name)
    script = [rename(agent), agent.finish(), rename(agent, "app/store.py", "save_record"), agent.finish()]

    assert nudges(rig.prompt(PROMPT, script)) == [0, 0, 1, 0]
    assert len(repo.findings()) == 2


@using("claude-code")
def test_a_turn_that_keeps_the_docs_true_ends_in_silence(rig, agent, repo):
    init(rig, agent.name)
    assert nudges(rig.prompt(PROMPT, [rename(agent, "app/config.py README.md"), agent.finish()])) == [0, 0]
    assert "renamed_load_config" in (repo.root / "README.md").read_text()


@using("claude-code", "codex", "copilot")
@pytest.mark.parametrize("is_worktree", [False, True])
def test_an_agent_that_starts_in_a_subfolder_is_told(rig, agent, repo, is_worktree):
    init(rig, agent.name)
    if is_worktree:
        repo.git("worktree", "add", "-q", "--detach", "other tree")
    folder = "other tree/app" if is_worktree else "app"
    assert nudges(rig.prompt(PROMPT, rename_and_decline(agent, "config.py"), cwd=folder)) == [0, 0, 1]


@using("gemini", "qwen")
def test_hooks_copied_into_the_user_settings_reach_a_subfolder(rig, agent, repo):
    init(rig, agent.name)
    name = load_harness(agent.name).SETTINGS.path
    user, project = (json.loads((folder / name).read_text()) for folder in (rig.home, repo.root))
    rig.write_home({name: json.dumps({**user, "hooks": project["hooks"]})})
    assert nudges(rig.prompt(PROMPT, rename_and_decline(agent, "config.py"), cwd="app")) == [0, 0, 1]


@using("claude-code")
def test_claude_code_runs_the_hook_of_its_two_files_once(rig, agent, repo, tmp_path):
    init(rig, agent.name)
    counter = tmp_path / "counter"
    counter.write_text('#!/bin/sh\necho "$3" >>"$0.log"\n')
    counter.chmod(0o755)
    repo.write({".git/docs-check/program": f"{counter}\n"})
    rig.prompt("Say hello.", [agent.finish()])
    assert (tmp_path / "counter.log").read_text().split() == ["prompt", "stop"]


@using("claude-code")
def test_the_notification_of_a_subagent_does_not_begin_a_turn(rig, agent):
    init(rig, agent.name)
    task = {"description": "Rename", "prompt": "SUBTASK", "run_in_background": True}
    subagent = iter([rename(agent)._replace(delay=2), agent.finish()])
    main = iter([Reply(tool="Agent", arguments=task), agent.finish("Waiting.")])

    def script(request):
        return next(subagent if "SUBTASK" in request.messages[0].text else main, agent.finish())

    run = rig.prompt(PROMPT, script)
    assert any("<task-notification>" in request.news for request in run.requests)
    assert sum(nudges(run)) == 1


@using("copilot")
@pytest.mark.parametrize("wired", [["claude-code"], ["claude-code", "copilot"]], ids="+".join)
def test_copilot_is_told_once_through_the_hooks_of_claude_code(rig, agent, wired):
    init(rig, *wired)
    script = [rename(agent), agent.finish(), rename(agent, "app/store.py", "save_record"), agent.finish()]
    assert nudges(rig.prompt(PROMPT, script)) == [0, 0, 1, 0]


@using("codex", "gemini", "copilot")
def test_a_hook_is_live_only_after_the_trust_step(rig, agent, repo, monkeypatch):
    init(rig, agent.name)
    monkeypatch.setenv("HOME", str(rig.home))
    assert "not trusted" in agent_hooks_health(find_project(repo.root), agent.name).detail
    agent.trust(rig)
    assert agent_hooks_health(find_project(repo.root), agent.name).is_live


@using("claude-code", "codex")
@pytest.mark.parametrize("has_project_hooks", [False, True])
def test_the_plugin_brings_the_skills_and_one_nudge(rig, agent, tmp_path, has_project_hooks):
    market = tmp_path / "market"
    for folder in (".claude-plugin", "hooks", "skills"):
        shutil.copytree(Path(__file__).parents[2] / folder, market / folder)
    commands = {
        "claude-code": [
            ["claude", "plugin", "validate", str(market)],
            ["claude", "plugin", "validate", str(market / ".claude-plugin/plugin.json")],
            ["claude", "plugin", "marketplace", "add", str(market)],
            ["claude", "plugin", "install", "docs-check@docs-check"],
        ],
        "codex": [
            ["codex", "plugin", "marketplace", "add", str(market)],
            ["codex", "plugin", "add", "docs-check@docs-check"],
        ],
    }
    for command in commands[agent.name]:
        done = rig.run(command)
        assert done.returncode == 0, done.stdout + done.stderr
    if has_project_hooks:
        init(rig, agent.name)
    # Codex does not take the listed hash as approval of a plugin's hook, as it does for a project's.
    flags = ["--dangerously-bypass-hook-trust"] if agent.name == "codex" else []
    run = rig.prompt(PROMPT, rename_and_decline(agent, "config.py"), *flags, cwd="app")

    assert nudges(run) == [0, 0, 1]
    assert "docs-check:refresh-docs" in run.requests[0].text


@each_agent
def test_settings_that_were_saved_with_a_byte_order_mark_work(rig, agent, repo):
    repo.commit({load_harness(agent.name).SETTINGS.path: b"\xef\xbb\xbf{}\r\n"})
    init(rig, agent.name)
    (repo.root / ".claude/settings.local.json").unlink(missing_ok=True)  # it would cover for the marked file
    assert nudges(rig.prompt(PROMPT, rename_and_decline(agent))) == [0, 0, 1]


@using("claude-code")
def test_an_agent_that_moves_into_a_worktree_is_told(rig, agent, repo):
    init(rig, agent.name)
    repo.git("worktree", "add", "-q", "--detach", ".claude/worktrees/other tree")
    script = [agent.shell("cd '.claude/worktrees/other tree/app'"), *rename_and_decline(agent, "config.py")]
    assert nudges(rig.prompt(PROMPT, script)) == [0, 0, 0, 1]
