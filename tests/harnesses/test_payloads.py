"""The harnesses that take their hooks from settings, each with payloads in its own dialect."""

import json

import pytest

from docs_check.harnesses import NUDGE_OPENING, Event, load_harness

NAMES = ["claude-code", "codex", "cursor", "gemini", "qwen", "copilot"]
CURSOR = {"conversation_id": "c1", "cursor_version": "3.0", "workspace_roots": ["/repo"]}
SUBAGENT = {"type": "subagent", "status": "running"}


@pytest.mark.parametrize("name", NAMES)
def test_our_own_nudge_is_no_user_prompt(name):
    def kind(text):
        return load_harness(name).read_event("prompt", {"prompt": text}).kind

    assert kind("Rename it.") == "prompt"
    assert kind(f"<hook_context>x</hook_context>\n{NUDGE_OPENING}\nREADME.md:3") == "other"


@pytest.mark.parametrize(
    ("name", "argument", "payload", "kind"),
    [
        ("claude-code", "prompt", {"prompt": "<task-notification>\n<task-id>1</task-id>"}, "other"),
        ("claude-code", "stop", {"background_tasks": [SUBAGENT]}, "other"),
        ("claude-code", "stop", {"background_tasks": [{**SUBAGENT, "type": "shell"}]}, "stop"),
        ("claude-code", "stop", {**CURSOR, "status": "aborted"}, "other"),
        ("claude-code", "prompt", {**CURSOR, "prompt": NUDGE_OPENING}, "other"),
        ("claude-code", None, {**CURSOR, "hook_event_name": "beforeSubmitPrompt"}, "prompt"),
        ("claude-code", None, {"hook_event_name": "Stop", "stop_reason": "end_turn"}, "stop"),
        ("codex", "prompt", {"prompt": "Look into it.", "agent_id": "a1"}, "other"),
        ("cursor", "stop", {"status": "error"}, "other"),
        ("cursor", None, {"hook_event_name": "sessionStart"}, "start"),
        ("gemini", None, {"hook_event_name": "AfterAgent", "prompt": NUDGE_OPENING}, "stop"),
        ("qwen", "prompt", {"prompt": ""}, "other"),
        ("copilot", "start", {"source": "resume"}, "other"),
    ],
)
def test_only_a_real_prompt_or_a_finished_turn_counts(name, argument, payload, kind):
    assert load_harness(name).read_event(argument, payload).kind == kind


def test_a_late_turn_in_cursor_is_no_continuation():
    payload = {**CURSOR, "status": "completed", "loop_count": 5}
    assert load_harness("cursor").read_event("stop", payload) == Event("stop", "c1", "/repo", False)


def test_of_several_workspaces_cursor_checks_the_one_that_the_hook_runs_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_harness("cursor").read_event("stop", {"workspace_roots": ["/a", str(tmp_path)]}).cwd == str(tmp_path)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("odd", [None, 1, [], [1], {"a": 1}, ""])
def test_fields_of_the_wrong_type_count_as_absent(name, odd):
    fields = "session_id sessionId conversation_id cwd workspace_roots status prompt background_tasks stop_hook_active"
    for field in fields.split():
        assert load_harness(name).read_event("stop", {field: odd}) == Event("stop", "", None, False)


@pytest.mark.parametrize("is_own_hook_first", [True, False])
@pytest.mark.parametrize(
    ("name", "own", "through_claude", "keys"),
    [
        ("cursor", {"conversation_id": "c1"}, {"conversation_id": "c1", "session_id": "s"}, {"followup_message"}),
        ("copilot", {"sessionId": "c1"}, {"session_id": "c1", "stop_reason": "end_turn"}, {"decision", "reason"}),
        ("codex", {"session_id": "c1"}, {"session_id": "c1", "turn_id": "t1"}, {"decision", "reason"}),
    ],
)
def test_whichever_hook_wins_gives_one_nudge_in_the_callers_form(
    repo, name, own, through_claude, keys, is_own_hook_first
):
    repo.commit({"app.py": "def load_config():\n    pass\n", "README.md": "Call `load_config()` first.\n"})
    repo.write({"app.py": "def read_config():\n    pass\n"})
    hooks = [(name, own), ("claude-code", through_claude)][:: 1 if is_own_hook_first else -1]
    first, second = (repo.run("hook", hook, "stop", stdin=json.dumps(payload)).stdout for hook, payload in hooks)
    assert set(json.loads(first)) == keys
    assert second == ""
