import json
from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens

# An empty list would mean every tool, so a judge's list names one that does not exist.
_TOOLS = {"read": "view,grep,rg,glob", "none": "none"}
_USAGE_FILE = "usage.json"


class Copilot(Adapter):
    program = "copilot"

    def launch(self, request: Request, scratch: Path) -> Launch:
        # It runs no hooks of a folder that it was not told to trust.
        if request.access == "write":
            tools = ["--allow-all-tools"]
        else:
            tools = [f"--available-tools={_TOOLS[request.access]}", "--disallow-temp-dir"]
        return Launch(["--output-format", "json", "--usage-output-file", str(scratch / _USAGE_FILE), *tools])

    def read(self, output: Output) -> Transcript:
        events = output.events()
        usage_file = output.scratch / _USAGE_FILE
        report = json.loads(usage_file.read_bytes()) if usage_file.exists() else {}
        models = {model: metrics["usage"] for model, metrics in report.get("modelMetrics", {}).items()}
        done = {data["toolCallId"] for data in _data(events, "tool.execution_complete") if data["success"]}
        result, error = last(events, "result"), last(events, "session.error").get("data")
        return Transcript(
            answer=last(events, "assistant.message").get("data", {}).get("content") if result else None,
            error=f"{error.get('errorType')}: {error['message']}" if error and result.get("exitCode") != 0 else None,
            calls=[
                tool_call(data["toolName"], data.get("arguments"), data["toolCallId"] not in done)
                for data in _data(events, "tool.execution_start")
            ],
            model=report.get("currentModel"),
            tokens=[_tokens(model, usage) for model, usage in models.items()],
            raw_usage=models,
        )

    def refusals(self, output: Output) -> list[str]:
        since_reply: list[str] = []
        for event in output.events():
            if event["type"] == "assistant.message":
                since_reply = []
            elif event["type"] == "model.call_failure":
                data = event.get("data", {})
                since_reply.append(f"{data.get('statusCode', '')} {data.get('errorMessage')}")
        return since_reply


def _data(events: list[Event], name: str) -> list[Event]:
    return [event["data"] for event in of_type(events, name)]


def _tokens(model: str, usage: Event) -> Tokens:
    return Tokens(
        model,
        input=usage["inputTokens"],
        output=usage["outputTokens"],
        cache_read=usage.get("cacheReadTokens"),
        cache_write=usage.get("cacheWriteTokens"),
        reasoning=usage.get("reasoningTokens"),
    )
