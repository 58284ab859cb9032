import pytest

from docs_check.errors import DocsCheckError
from docs_check.harnesses import Event, load_harness

claude = load_harness("claude-code")


def test_a_stop_payload_gives_the_conversation_and_the_folder():
    payload = {"session_id": "s1", "cwd": "/repo", "hook_event_name": "Stop", "stop_hook_active": True}
    assert claude.read_event(None, payload) == Event("stop", "s1", "/repo", True)


@pytest.mark.parametrize(
    ("argument", "payload", "kind"),
    [
        (None, {}, "stop"),
        ("prompt", {}, "prompt"),
        ("stop", {"hook_event_name": "UserPromptSubmit"}, "stop"),
        (None, {"hook_event_name": "UserPromptSubmit"}, "prompt"),
        (None, {"hook_event_name": "SessionStart", "source": "startup"}, "start"),
        (None, {"hook_event_name": "SessionStart", "source": "compact"}, "other"),
        (None, {"hook_event_name": "SubagentStop"}, "other"),
        ("--new-option", {}, "other"),
    ],
)
def test_the_argument_or_else_the_payload_names_the_event(argument, payload, kind):
    assert claude.read_event(argument, payload).kind == kind


@pytest.mark.parametrize("odd", [None, 1, [], {"a": 1}, ""])
def test_fields_of_the_wrong_type_count_as_absent(odd):
    payload = dict.fromkeys(["session_id", "cwd", "hook_event_name", "stop_hook_active", "source"], odd)
    assert claude.read_event(None, payload) == Event("stop", "", None, False)


def test_the_nudge_takes_the_neutral_form():
    claude.read_event("stop", {"session_id": "s1"})
    assert claude.reply("Mend it") == {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "Mend it"}}


def test_an_unknown_harness_is_answered_with_the_known_ones():
    with pytest.raises(DocsCheckError, match="claude-code"):
        load_harness("claude")
