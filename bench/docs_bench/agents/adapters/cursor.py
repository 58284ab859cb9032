from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type
from docs_bench.agents.adapters.claude_code import starting_model
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens

_CALL_SUFFIX = "ToolCall"


class Cursor(Adapter):
    """Written from Cursor's documentation, which gives no way to turn off hooks or tools."""

    program = "cursor-agent"
    note = "never run by our tests"

    def launch(self, request: Request, scratch: Path) -> Launch:
        mode = ["--force"] if request.access == "write" else ["--mode", "ask"]
        return Launch(["-p", "--output-format", "stream-json", "--trust", *mode])

    def read(self, output: Output) -> Transcript:
        events = output.events()
        result = last(events, "result")
        usage = result.get("usage") or {}
        return Transcript(
            answer=result.get("result"),
            error=str(result.get("result") or result.get("subtype")) if result.get("is_error") else None,
            calls=[
                tool_call(name.removesuffix(_CALL_SUFFIX), call.get("args"), "success" not in call.get("result", {}))
                for event in of_type(events, "tool_call")
                for name, call in event["tool_call"].items()
                if event["subtype"] == "completed" and name.endswith(_CALL_SUFFIX)
            ],
            model=starting_model(events),
            tokens=[_tokens(usage)] if usage else [],
            raw_usage=usage,
        )


def _tokens(usage: Event) -> Tokens:
    read, written = usage.get("cacheReadTokens"), usage.get("cacheWriteTokens")
    return Tokens(None, usage["inputTokens"] + (read or 0) + (written or 0), usage["outputTokens"], read, written)
