"""Claude Code. Cursor and Copilot run its hooks too, and Codex runs its plugin's."""

from docs_check.harnesses import Event, Harness, Settings, Traits, common_event, load_harness, text_field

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
_guest: Harness | None = None  # who sent the one payload that a hook process reads


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    global _guest
    _guest = next((load_harness(name) for field, name in _GUESTS.items() if field in payload), None)
    found = common_event(SETTINGS, event, payload)
    if _guest:
        return _guest.read_event(event if found.kind == "other" else found.kind, payload)
    is_notification = text_field(payload, "prompt").lstrip().startswith("<task-notification>")
    return found._replace(kind="other") if is_notification or _awaits_subagent(payload) else found


def _awaits_subagent(payload: dict[str, object]) -> bool:
    """Its work is half done, and its end brings another stop. A background command may never end."""
    tasks = payload.get("background_tasks")
    return isinstance(tasks, list) and any(
        isinstance(task, dict) and (task.get("type"), task.get("status")) == ("subagent", "running") for task in tasks
    )


def reply(nudge: str) -> dict[str, object]:
    if _guest:
        return _guest.reply(nudge)
    # `"decision": "block"` also continues the turn, but the terminal shows it as a hook problem.
    return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": nudge}}
