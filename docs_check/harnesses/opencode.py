"""opencode, through the plugin in hooks/opencode.js.jinja."""

from docs_check.harnesses import Traits
from docs_check.harnesses.relay import read_event, reply

__all__ = ["TRAITS", "read_event", "reply"]

TRAITS = Traits(
    programs=("opencode",),
    markers=(".opencode", "opencode.json", "opencode.jsonc"),
    skills_folder=".agents/skills",
    trust_step="",
    is_plugin=True,
)
