"""Gemini CLI."""

from docs_check.harnesses import Event, Settings, Traits, blocking_reply, common_event

TRAITS = Traits(
    programs=("gemini",),
    markers=(".gemini", "GEMINI.md"),
    skills_folder=".agents/skills",
    trust_step="start `gemini` here once and trust the folder",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".gemini/settings.json",
    events={"BeforeAgent": "prompt", "AfterAgent": "stop"},
    # The timeout is in milliseconds. Without a name, the terminal shows the whole command.
    options={"name": "docs-check", "type": "command", "timeout": 30_000},
    allows_comments=True,
    allows_byte_order_mark=False,
)


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    return common_event(SETTINGS, event, payload)


reply = blocking_reply
