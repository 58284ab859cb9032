"""Codex."""

from docs_check.harnesses import Event, Settings, Traits, blocking_reply, common_event, text_field

TRAITS = Traits(
    programs=("codex",),
    markers=(".codex",),
    skills_folder=".agents/skills",
    trust_step="start `codex` here once, trust the folder, and approve the two docs-check hooks",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".codex/hooks.json",
    events={"UserPromptSubmit": "prompt", "Stop": "stop"},
    options={"type": "command", "timeout": 30},
    root_keys=("hooks", "description"),
    allows_byte_order_mark=False,
    uses_own_shell=True,
)


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    found = common_event(SETTINGS, event, payload)
    # The prompt that a subagent gets is not the user's.
    return found._replace(kind="other") if text_field(payload, "agent_id") else found


reply = blocking_reply
