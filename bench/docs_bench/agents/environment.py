"""The environment of an agent program: the user's own, so that their login works."""

import os
from pathlib import Path

# Git's and ours may point at the user's checkout.
_DROPPED_PREFIXES = ("GIT_", "DOCS_CHECK_")
# Set by an agent that runs the benchmark. They would make each call a part of that agent's session.
_PARENT_SESSION = (
    "CLAUDECODE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SESSION_ID CLAUDE_CODE_SSE_PORT CLAUDE_PROJECT_DIR CODEX_THREAD_ID "
    "CURSOR_AGENT CURSOR_PROJECT_DIR OPENCODE OPENCODE_PID GEMINI_CLI GEMINI_PROJECT_DIR QWEN_CODE QWEN_PROJECT_DIR "
    "COPILOT_CLI COPILOT_PROJECT_DIR"
).split()
# These trust any folder, which turns on the project's hooks.
_BLANKET_TRUST = ("COPILOT_ALLOW_ALL", "GEMINI_CLI_TRUST_WORKSPACE")
_DROPPED = {*_PARENT_SESSION, *_BLANKET_TRUST, "OLDPWD"}


def agent_environment(folder: Path) -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in _DROPPED and not name.startswith(_DROPPED_PREFIXES)
    }
    return {**kept, "PWD": str(folder), "DOCS_CHECK_HOOKS": "off"}
