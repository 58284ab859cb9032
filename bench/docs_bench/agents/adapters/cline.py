import re
from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type, write_json
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens
from docs_bench.records import ToolCall

_READING_TOOLS = ("read_files", "search_codebase")
# Cline has only a list of tools to turn off. Its plan mode still runs commands.
_OTHER_TOOLS = (
    "run_commands editor apply_patch fetch_web_content web_search skills ask_question spawn_agent team_spawn_teammate "
    "team_shutdown_teammate team_status team_task team_run_task team_cancel_run team_list_runs team_await_runs "
    "team_send_message team_broadcast team_read_mailbox team_mission_log team_cleanup team_create_outcome "
    "team_attach_outcome_fragment team_review_outcome_fragment team_finalize_outcome team_list_outcomes"
).split()
_DISABLED = {"read": _OTHER_TOOLS, "none": [*_OTHER_TOOLS, *_READING_TOOLS], "write": []}


class Cline(Adapter):
    program = "cline"

    def launch(self, request: Request, scratch: Path) -> Launch:
        settings = {
            "disabledTools": _DISABLED[request.access],
            "disabledPlugins": [str(path) for path in request.folder.resolve().glob(".cline/plugins/**/*")],
            # This file stands in for the user's own, where they may have opted out.
            "telemetryOptOut": True,
            "autoUpdateEnabled": False,
        }
        # It refuses stdin alone as the prompt, and appends it to these words.
        return Launch(
            ["--json", "--act", "Your task:"],
            {"CLINE_GLOBAL_SETTINGS_PATH": write_json(scratch / "settings.json", settings)},
        )

    def read(self, output: Output) -> Transcript:
        events = output.events()
        steps = [event["event"] for event in of_type(events, "agent_event")]
        result = last(events, "run_result")
        usage = result.get("aggregateUsage") or {}
        cause = "authentication failed: " if last(steps, "error").get("errorClass") == "auth" else ""
        error = f"{cause}{result.get('text') or result.get('finishReason')}"
        return Transcript(
            answer=result.get("text"),
            error=error if result and result["finishReason"] != "completed" else None,
            calls=_calls(steps),
            model=result.get("model", {}).get("id"),
            tokens=[_tokens(usage, steps)] if usage else [],
            raw_usage=usage,
            cost_usd=usage.get("totalCost"),
        )


def _calls(steps: list[Event]) -> list[ToolCall]:
    tools = [step for step in steps if step.get("contentType") == "tool"]
    inputs = {start["toolCallId"]: start.get("input") for start in of_type(tools, "content_start")}
    calls = []
    for end in of_type(tools, "content_end"):
        name, results = end["toolName"], end.get("output")
        if name == "read_files" and isinstance(results, list):
            # One call reads many files, and a result's query ends with the lines that were asked for.
            paths = [re.sub(r":\d+-\w+$", "", result["query"]) for result in results]
            calls += [
                tool_call(name, {"path": path}, not each["success"]) for path, each in zip(paths, results, strict=True)
            ]
        else:
            calls.append(tool_call(name, inputs.get(end["toolCallId"]), "error" in end))
    return calls


def _tokens(usage: Event, steps: list[Event]) -> Tokens:
    reasoning = sum(step.get("reasoningTokenCount", 0) for step in of_type(steps, "usage"))
    return Tokens(
        None,
        input=usage["inputTokens"],
        output=usage["outputTokens"] + reasoning,
        cache_read=usage.get("cacheReadTokens"),
        cache_write=usage.get("cacheWriteTokens"),
        reasoning=reasoning,
    )
