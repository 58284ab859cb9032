"""The real opencode and Cline, with the plugin that init installs."""

import json
import os
import sys
from pathlib import Path

import pytest

from docs_check.harnesses import NUDGE_OPENING
from tests.programs.agents import MODEL
from tests.programs.model.script import Reply
from tests.repo import Repo

pytestmark = pytest.mark.programs
both = pytest.mark.parametrize("agent", ["opencode", "cline"], indirect=True)
opencode = pytest.mark.parametrize("agent", ["opencode"], indirect=True)

CODE = "def load_config(path):\n    return path\n\n\ndef save_config(path):\n    return path\n"
README = "# App\n\nCall `load_config(path)` at start-up.\n\nCall `save_config(path)` at the end.\n"
PROMPT = "Rename the function."


@pytest.fixture(autouse=True)
def wired_repo(rig, agent, repo):
    repo.commit({"app/config.py": CODE, "README.md": README})
    init = rig.run(["docs-check", "init", "--agent", agent.name, "--no-git-hook"])
    assert init.returncode == 0, init.stderr
    repo.commit()


def rename(agent, verb="load", path="app/config.py"):
    return agent.shell(f"perl -pi -e s/{verb}_config/{verb}_settings/ {path}")


def break_and_decline(agent, path="app/config.py"):
    return [rename(agent, path=path), agent.finish(), agent.finish("I leave the README as it is.")]


def nudged(run):
    assert run.returncode == 0, run.stdout + run.stderr
    return [NUDGE_OPENING in request.news for request in run.requests]


@both
def test_the_agent_is_nudged_once_and_mends_the_doc(rig, agent, repo):
    run = rig.prompt(PROMPT, [rename(agent), agent.finish(), rename(agent, path="README.md"), agent.finish()])

    assert nudged(run) == [False, False, True, False]
    assert "README.md:3" in run.requests[2].news
    assert repo.git("status", "--porcelain").split() == ["M", "README.md", "M", "app/config.py"]
    assert repo.report()["findings"] == []


@both
def test_an_agent_that_declines_and_breaks_more_is_not_nudged_again(rig, agent, repo):
    run = rig.prompt(PROMPT, [rename(agent), agent.finish(), rename(agent, "save"), agent.finish("I decline.")])

    assert nudged(run) == [False, False, True, False]
    assert len(repo.report()["findings"]) == 2


@both
def test_dirt_from_before_the_prompt_is_not_blamed(rig, agent, repo):
    repo.write({"app/config.py": CODE.replace("save_config", "save_settings")})
    run = rig.prompt(PROMPT, break_and_decline(agent))

    assert nudged(run) == [False, False, True]
    assert "load_config" in run.requests[2].news
    assert "save_config" not in run.requests[2].news


@both
def test_it_fires_in_a_subfolder_of_a_worktree_with_spaces_and_off_the_path(rig, agent, repo, tmp_path_factory):
    rig.repo = Repo(tmp_path_factory.mktemp("trees") / "a work tree")
    repo.git("worktree", "add", "--detach", str(rig.repo.root))
    take_off_the_path(rig)
    run = rig.prompt(PROMPT, break_and_decline(agent, "config.py"), cwd="app")

    assert nudged(run) == [False, False, True]


@both
def test_a_teammate_without_the_program_gets_one_hint(rig, agent, repo):
    (repo.root / ".git/docs-check/program").unlink()
    take_off_the_path(rig)
    run = rig.prompt(PROMPT, [rename(agent), agent.finish()])

    assert nudged(run) == [False, False]
    assert run.stderr.count("docs-check, which was not found") == 1


def take_off_the_path(rig):
    folders = rig.environment["PATH"].split(os.pathsep)
    folders.remove(str(Path(sys.executable).parent))
    rig.environment["PATH"] = os.pathsep.join(folders)


@pytest.mark.parametrize("agent", ["cline"], indirect=True)
def test_a_headless_run_in_act_mode_is_nudged_once(rig, agent):
    script = [rename(agent), agent.finish(), rename(agent, "save"), agent.finish("I decline.")]

    assert nudged(rig.prompt(PROMPT, script, "--act")) == [False, False, True, False]


@opencode
def test_the_session_keeps_its_agent_and_model(rig, agent):
    path = rig.home / ".config/opencode/opencode.json"
    config = json.loads(path.read_text())
    config["provider"]["scripted"]["models"][f"other-{MODEL}"] = {}
    path.write_text(json.dumps(config))
    run = rig.prompt(PROMPT, break_and_decline(agent), "--agent", "plan", "--model", f"scripted/other-{MODEL}")

    assert nudged(run) == [False, False, True]
    assert run.requests[2].model == f"other-{MODEL}"
    session = json.loads(run.stdout.splitlines()[0])["sessionID"]
    messages = json.loads(rig.run(["opencode", "export", session]).stdout)["messages"]
    assert {message["info"]["agent"] for message in messages} == {"plan"}


@opencode
def test_a_subagents_work_is_told_to_its_parent(rig, agent):
    task = Reply(tool="task", arguments={"description": "Rename", "prompt": PROMPT, "subagent_type": "general"})
    run = rig.prompt("Delegate it.", [task, rename(agent), agent.finish(), agent.finish(), agent.finish()])

    assert nudged(run) == [False, False, False, False, True]
    assert "Delegate it." in run.requests[4].text


@opencode
def test_the_next_prompt_tells_only_what_is_new(rig, agent):
    rig.prompt(PROMPT, break_and_decline(agent))
    run = rig.prompt("And the other.", [rename(agent, "save"), agent.finish(), agent.finish()], "--continue")

    assert nudged(run) == [False, False, True]
    assert "save_config" in run.requests[2].news
    assert "load_config" not in run.requests[2].news
