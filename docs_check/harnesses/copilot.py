"""GitHub Copilot CLI."""

from docs_check.harnesses import Event, Settings, Traits, blocking_reply, common_event, text_field

TRAITS = Traits(
    programs=("copilot",),
    markers=(".github/copilot-instructions.md", ".github/copilot", ".github/hooks", ".github/instructions"),
    skills_folder=".agents/skills",
    trust_step="start `copilot` here once and trust the folder for future sessions",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".github/hooks/docs-check.json",
    events={"userPromptSubmitted": "prompt", "agentStop": "stop"},
    options={"type": "command", "timeoutSec": 30},
    command_key="bash",
    is_grouped=False,
    version=("version", 1),
    allows_byte_order_mark=False,
    notice_key=None,
)


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    found = common_event(SETTINGS, event, payload)
    # Its own hooks get camelCase fields, and Claude Code's hooks get snake_case ones.
    return found._replace(conversation=text_field(payload, "sessionId") or found.conversation)


reply = blocking_reply
