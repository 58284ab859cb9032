import json
import os
import shlex
from pathlib import Path
from typing import Any

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type, write_json
from docs_bench.agents.request import Request
from docs_bench.agents.tools import simple_commands, tool_call
from docs_bench.agents.usage import Tokens
from docs_bench.records import ToolCall

# --tools removes all others, whatever the settings allow. --allowedTools does not.
_TOOLS = {
    "none": "",
    "read": "Read,Grep,Glob",
    "propose": "Read,Grep,Glob,Edit,Write",
    "write": "Read,Grep,Glob,Edit,Write,Bash",
}


class ClaudeCode(Adapter):
    program = "claude"
    writes_unsandboxed = False
    reports_refusals = True

    def launch(self, request: Request, scratch: Path) -> Launch:
        settings = {"disableAllHooks": True, "autoMemoryEnabled": False, "permissions": _permissions(request)}
        can_edit = request.access in ("write", "propose")
        if can_edit:
            settings = _users_settings() | settings
        arguments = [
            *("-p", "--output-format", "stream-json", "--verbose"),
            *("--tools", _TOOLS[request.access] + (",Agent" if request.may_delegate else "")),
            *("--permission-mode", "acceptEdits" if request.access == "write" else "dontAsk"),
            *("--strict-mcp-config", "--no-session-persistence"),
            *("--settings", write_json(scratch / "settings.json", settings)),
        ]
        if request.access == "none":
            arguments.append("--safe-mode")  # no instruction files, skills or plugins
        if can_edit:
            # Allow rules add up, so the user's must not load. Those of an untrusted project do not count.
            arguments += ["--setting-sources", "project"]
        return Launch(arguments, {"CLAUDE_CODE_MAX_RETRIES": "2", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"})

    def read(self, output: Output) -> Transcript:
        events = output.events()
        result = last(events, "result")
        # `usage` leaves out subagents, and `modelUsage` does not.
        models = result.get("modelUsage") or {}
        is_priced = all(usage.get("costBasis") != "unknown" for usage in models.values())
        return Transcript(
            answer=result.get("result"),
            error=_error(result) if result.get("is_error") else None,
            calls=message_calls(events),
            model=starting_model(events),
            tokens=[_tokens(model, usage) for model, usage in models.items()],
            raw_usage=models,
            cost_usd=result.get("total_cost_usd") if is_priced else None,
        )


def _permissions(request: Request) -> dict[str, Any]:
    # The user's additional directories stay readable unless they are denied by name.
    denied = [f"Read(/{path.as_posix()}{below})" for path in request.deniable for below in ("", "/**")]
    # It matches each part of `a && b` by itself.
    parts = [shlex.join(words) for command in request.commands for words in simple_commands(command)]
    allowed = [f"Bash({command}{rest})" for command in (*request.commands, *parts) for rest in ("", " *")]
    # The block also refuses `cd src && pytest`. With "write" no allow rule for reads is loaded, so it is not needed.
    return {"blockReadsOutsideWorkingDirectories": request.access != "write", "deny": denied, "allow": allowed}


def _users_settings() -> dict[str, Any]:
    """They may hold the login and the model."""
    path = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "settings.json")
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def starting_model(events: list[Event]) -> str | None:
    return next((event.get("model") for event in of_type(events, "system") if event.get("subtype") == "init"), None)


def message_calls(events: list[Event]) -> list[ToolCall]:
    contents = [event["message"]["content"] for event in events if event["type"] in ("assistant", "user")]
    blocks = [block for content in contents if isinstance(content, list) for block in content]
    done = {block["tool_use_id"] for block in of_type(blocks, "tool_result") if not block.get("is_error")}
    return [tool_call(use["name"], use.get("input"), use["id"] not in done) for use in of_type(blocks, "tool_use")]


def _error(result: Event) -> str:
    said = result.get("result") or result.get("errors") or result.get("subtype")
    return f"{result.get('api_error_status') or ''} {said}"


def _tokens(model: str, usage: Event) -> Tokens:
    read, written = usage.get("cacheReadInputTokens", 0), usage.get("cacheCreationInputTokens", 0)
    return Tokens(
        model,
        input=usage["inputTokens"] + read + written,
        output=usage["outputTokens"],
        cache_read=read,
        cache_write=written,
        cache_write_1h=usage.get("cacheCreationEphemeral1hInputTokens"),
        reasoning=usage.get("thinkingTokens"),
    )
