import re
from pathlib import Path

import tomlkit

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens

_TOOLS = {"read": ("read_file", "list_directory", "grep_search", "glob"), "none": ()}


class Gemini(Adapter):
    program = "gemini"

    def launch(self, request: Request, scratch: Path) -> Launch:
        # --skip-trust starts in an untrusted folder, and leaves its settings and hooks unloaded.
        arguments = ["--output-format", "stream-json", "--skip-trust"]
        if request.access == "write":
            return Launch([*arguments, "--approval-mode", "yolo"])
        # A policy, since a model can leave plan mode by itself.
        rules = [{"toolName": "*", "decision": "deny", "priority": 998}]
        rules += [{"toolName": tool, "decision": "allow", "priority": 999} for tool in _TOOLS[request.access]]
        policy = scratch / "policy.toml"
        policy.write_text(tomlkit.dumps({"rule": rules}), encoding="utf-8")
        return Launch([*arguments, "--policy", str(policy)])

    def read(self, output: Output) -> Transcript:
        events = output.events()
        result = last(events, "result")
        models = result.get("stats", {}).get("models", {})
        done = {event["tool_id"] for event in of_type(events, "tool_result") if event["status"] == "success"}
        return Transcript(
            answer=_last_reply(events) if result else None,
            error=_error(result["error"], output.stderr) if "error" in result else None,
            calls=[
                tool_call(use["tool_name"], use.get("parameters"), use["tool_id"] not in done)
                for use in of_type(events, "tool_use")
            ],
            model=last(events, "init").get("model"),
            tokens=[_tokens(model, stats) for model, stats in models.items()],
            raw_usage=models,
        )

    def refusals(self, output: Output) -> list[str]:
        # It numbers the attempts of each request from 1.
        failed = re.findall(r"^Attempt (\d+) failed(.*)", output.stderr, re.MULTILINE)
        return [f"a request failed{why}" for _, why in failed[-int(failed[-1][0]) :]] if failed else []


def _error(error: Event, stderr: str) -> str:
    """Only stderr has the HTTP status."""
    statuses = re.findall(r'(?:"code"|status): ?(\d{3})\b', stderr)
    return " ".join([*statuses[-1:], error["message"]])


def _last_reply(events: list[Event]) -> str:
    reply = ""
    for event in events:
        if event["type"] == "tool_result":
            reply = ""
        elif event["type"] == "message" and event["role"] == "assistant":
            reply += event["content"]
    return reply


def _tokens(model: str, stats: Event) -> Tokens:
    output = stats["total_tokens"] - stats["input_tokens"]
    return Tokens(model, stats["input_tokens"], output, stats["cached"], reasoning=output - stats["output_tokens"])
