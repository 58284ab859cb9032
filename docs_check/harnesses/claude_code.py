"""Claude Code."""

from docs_check.harnesses import Event, EventKind, Settings, text_field

SETTINGS = Settings(
    path=".claude/settings.json",
    allows_comments=False,  # one comment silently turns off every hook in the file
    events={"UserPromptSubmit": "prompt", "Stop": "stop"},
    options={"type": "command", "timeout": 30},
    project_variable="CLAUDE_PROJECT_DIR",
    notice_key="systemMessage",
)

_KINDS: dict[str, EventKind] = {
    **SETTINGS.events,
    "SessionStart": "start",
    "prompt": "prompt",
    "start": "start",
    "stop": "stop",
}
# SessionStart also fires in the middle of a conversation.
_LATER_STARTS = ("resume", "compact")


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    kind = _KINDS.get(event or text_field(payload, "hook_event_name") or "stop", "other")
    if kind == "start" and text_field(payload, "source") in _LATER_STARTS:
        kind = "other"
    return Event(
        kind=kind,
        conversation=text_field(payload, "session_id"),
        cwd=text_field(payload, "cwd") or None,
        is_continuation=payload.get("stop_hook_active") is True,
    )


def reply(nudge: str) -> dict[str, object]:
    # `"decision": "block"` also continues the turn, but the terminal shows it as a hook problem.
    return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": nudge}}
