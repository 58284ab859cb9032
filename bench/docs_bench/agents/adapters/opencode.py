import json
import os
import re
from datetime import datetime
from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens

_TOOLS = {"read": ("read", "grep", "glob"), "none": (), "write": ("*",)}
_AGENT = "docs-check"
_CONFIG_VARIABLE = "OPENCODE_CONFIG_CONTENT"
_LOGGED_ERROR = re.compile(r'^timestamp=(\S+Z) .*message="stream error".* error\.error="(.*)"', re.MULTILINE)


class Opencode(Adapter):
    program = "opencode"

    def launch(self, request: Request, scratch: Path) -> Launch:
        # An agent of our own: a project can grant the built-in ones more.
        permission = {"*": "deny"} | dict.fromkeys(_TOOLS[request.access], "allow")
        config = json.loads(os.environ.get(_CONFIG_VARIABLE) or "{}")
        config.setdefault("agent", {})[_AGENT] = {"mode": "primary", "permission": permission}
        config |= {"share": "disabled", "snapshot": False}
        # Without a title it pays for one, and does not report that.
        arguments = ["run", "--format", "json", "--pure", "--agent", _AGENT, "--title", "Question"]
        logs = ["--print-logs", "--log-level", "ERROR"]
        return Launch([*arguments, *logs, "--dir", str(request.folder)], {_CONFIG_VARIABLE: json.dumps(config)})

    def read(self, output: Output) -> Transcript:
        events = output.events()
        steps = [event["part"] for event in of_type(events, "step_finish")]
        texts = [event["part"] for event in of_type(events, "text")]
        uses = [event["part"] for event in of_type(events, "tool_use")]
        error = last(events, "error").get("error")
        return Transcript(
            answer="\n".join(text["text"] for text in texts if steps and text["messageID"] == steps[-1]["messageID"]),
            error=error and _error(error),
            calls=[
                tool_call(use["tool"], use["state"].get("input"), use["state"]["status"] != "completed") for use in uses
            ],
            tokens=[_tokens(step["tokens"]) for step in steps],
            raw_usage={"steps": [step["tokens"] for step in steps]},
            cost_usd=sum(step.get("cost", 0) for step in steps),
        )

    def refusals(self, output: Output) -> list[str]:
        replied = last(output.events(), "step_finish").get("timestamp", 0) / 1000
        return [
            why for at, why in _LOGGED_ERROR.findall(output.stderr) if datetime.fromisoformat(at).timestamp() > replied
        ]


def _error(error: Event) -> str:
    data = error.get("data", {})
    return f"{data.get('statusCode', '')} {error.get('name')}: {data.get('message', '')}"


def _tokens(tokens: Event) -> Tokens:
    cache = tokens["cache"]
    return Tokens(
        None,
        input=tokens["input"] + cache["read"] + cache["write"],
        output=tokens["output"] + tokens["reasoning"],
        cache_read=cache["read"],
        cache_write=cache["write"],
        reasoning=tokens["reasoning"],
    )
