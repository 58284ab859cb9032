"""Claude Code. Cursor and Copilot run its hooks too, and Codex runs its plugin's."""

from docs_check.harnesses import Event, Settings, Traits, common_event, load_harness, text_field

TRAITS = Traits(
    programs=("claude",),
    markers=(".claude", "CLAUDE.md"),
    skills_folder=".claude/skills",
    trust_step="",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".claude/settings.json",
    events={"UserPromptSubmit": "prompt", "Stop": "stop"},
    options={"type": "command", "timeout": 30},
    local_path=".claude/settings.local.json",
    project_variable="CLAUDE_PROJECT_DIR",
)

# A payload field that gives away another harness. None of them obeys Claude Code's neutral reply.
_GUESTS = {"cursor_version": "cursor", "conversation_id": "cursor", "turn_id": "codex", "stop_reason": "copilot"}


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    found = common_event(SETTINGS, event, payload)
    if guest := next((name for field, name in _GUESTS.items() if text_field(payload, field)), None):
        kind = event if found.kind == "other" else found.kind
        return load_harness(guest).read_event(kind, payload)._replace(guest=guest)
    is_notification = text_field(payload, "prompt").lstrip().startswith("<task-notification>")
    return found._replace(kind="other") if is_notification or _awaits_subagent(payload) else found


def _awaits_subagent(payload: dict[str, object]) -> bool:
    """Its work is half done, and its end brings another stop. A background command may never end."""
    tasks = payload.get("background_tasks")
    return isinstance(tasks, list) and any(
        isinstance(task, dict) and (task.get("type"), task.get("status")) == ("subagent", "running") for task in tasks
    )


def reply(nudge: str) -> dict[str, object]:
    # `"decision": "block"` also continues the turn, but the terminal shows it as a hook problem.
    return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": nudge}}
