"""One adapter for each agent program."""

from docs_bench.agents.adapter import Adapter
from docs_bench.agents.adapters import claude_code, cline, codex, copilot, cursor, gemini, opencode, qwen

ADAPTERS: dict[str, Adapter] = {
    "claude-code": claude_code.ClaudeCode(),
    "codex": codex.Codex(),
    "cursor": cursor.Cursor(),
    "opencode": opencode.Opencode(),
    "gemini": gemini.Gemini(),
    "qwen": qwen.Qwen(),
    "copilot": copilot.Copilot(),
    "cline": cline.Cline(),
}
