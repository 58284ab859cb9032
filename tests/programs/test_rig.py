"""The rig drives each real program: what the other tests here take for granted."""

import json

import pytest

from tests.programs.model.script import Reply, Usage

pytestmark = pytest.mark.programs
only_claude_code = pytest.mark.parametrize("agent", ["claude-code"], indirect=True)


def test_a_scripted_command_writes_what_the_agent_read(rig, agent, repo):
    repo.commit({"notes.txt": "The password is swordfish.\n"})

    def copy_password(request):
        return agent.shell(f"echo {'swordfish' if 'swordfish' in request.news else 'unread'} > copy.txt")

    run = rig.prompt("Copy the password.", [agent.read(repo.root / "notes.txt"), copy_password, agent.finish()])

    assert run.returncode == 0, run.stderr
    assert (repo.root / "copy.txt").read_text() == "swordfish\n"
    assert "Copy the password." in run.requests[0].news
    assert [request.replies_so_far for request in run.requests] == [0, 1, 2]


def test_a_scripted_http_error_fails_the_run(rig, repo):
    repo.commit()
    run = rig.prompt("Say hello.", lambda request: Reply("Scripted refusal", status=400))
    assert run.returncode != 0
    assert run.requests


STOP_HOOK = {"hooks": [{"type": "command", "command": "touch fired"}]}
HOOK_SETTINGS = {
    "codex": (".codex/hooks.json", {"hooks": {"Stop": [STOP_HOOK]}}),
    "gemini": (".gemini/settings.json", {"hooks": {"AfterAgent": [STOP_HOOK]}}),
    "copilot": (".claude/settings.json", {"hooks": {"Stop": [STOP_HOOK]}}),
}


@pytest.mark.parametrize("agent", HOOK_SETTINGS, indirect=True)
def test_the_trust_step_lets_project_hooks_run(rig, agent, repo):
    path, settings = HOOK_SETTINGS[agent.name]
    repo.commit({path: json.dumps(settings)})
    run = rig.prompt("Say hello.", [agent.finish()])
    assert (repo.root / "fired").exists(), run.stderr


@only_claude_code
def test_a_program_started_by_another_command_reports_the_scripted_usage(rig, agent, repo):
    step = agent.finish(usage=Usage(input=700, cache_read=50, cache_write=20, output=9))
    run = rig.run(["sh", "-c", "claude -p --output-format json"], [step], stdin="Say hello.")
    [usage] = json.loads(run.stdout)["modelUsage"].values()
    kinds = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens")
    assert [usage[kind] for kind in kinds] == [700, 50, 20, 9]


@only_claude_code
def test_a_slow_model_runs_into_the_time_limit(rig, agent):
    with pytest.raises(TimeoutError):
        rig.prompt("Say hello.", [agent.finish(delay=60)], time_limit=3)
