from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type, write_json
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens
from docs_bench.records import ToolCall

# --tools removes all others, whatever the settings allow. --allowedTools does not.
_TOOLS = {"read": "Read,Grep,Glob", "none": ""}


class ClaudeCode(Adapter):
    program = "claude"

    def launch(self, request: Request, scratch: Path) -> Launch:
        # The user's additional directories stay readable unless they are denied by name.
        denied = [f"Read(/{path.as_posix()}{below})" for path in request.deniable for below in ("", "/**")]
        settings = {
            "disableAllHooks": True,
            "autoMemoryEnabled": False,
            "permissions": {"blockReadsOutsideWorkingDirectories": True, "deny": denied},
        }
        arguments = [
            *("-p", "--output-format", "stream-json", "--verbose"),
            *("--tools", _TOOLS[request.access], "--permission-mode", "dontAsk"),
            *("--strict-mcp-config", "--no-session-persistence"),
            *("--settings", write_json(scratch / "settings.json", settings)),
        ]
        if request.access == "none":
            arguments.append("--safe-mode")  # no instruction files, skills or plugins
        return Launch(arguments, {"CLAUDE_CODE_MAX_RETRIES": "2"})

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
