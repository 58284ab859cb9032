"""Qwen Code."""

from docs_check.harnesses import Event, Settings, Traits, blocking_reply, common_event, text_field

TRAITS = Traits(
    programs=("qwen",),
    markers=(".qwen", "QWEN.md"),
    skills_folder=".agents/skills",
    trust_step="",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".qwen/settings.json",
    events={"UserPromptSubmit": "prompt", "Stop": "stop"},
    options={"name": "docs-check", "type": "command", "timeout": 30},
    version=("$version", 4),  # it rewrites a file that has none
    allows_comments=True,
)


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    found = common_event(SETTINGS, event, payload)
    # The prompt event also fires after every tool result, with no text. `submitted_prompt` cannot tell
    # the two apart: real prompts lack it in Vim mode and in some editors.
    is_tool_result = found.kind == "prompt" and not text_field(payload, "prompt").strip()
    return found._replace(kind="other") if is_tool_result else found


reply = blocking_reply
