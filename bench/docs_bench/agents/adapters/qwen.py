import json
from itertools import takewhile
from pathlib import Path

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, write_json
from docs_bench.agents.adapters.claude_code import message_calls, starting_model
from docs_bench.agents.request import Request
from docs_bench.agents.usage import Tokens

_READING_TOOLS = ("read_file", "grep_search", "glob", "list_directory")
_OTHER_TOOLS = (
    "edit write_file notebook_edit run_shell_command monitor agent enter_worktree exit_worktree web_fetch web_search "
    "get_goal update_goal tool_call tool_search read_mcp_resource list_agents task_stop send_message skill zoom_image "
    "report_findings record_artifact cron_create cron_list cron_delete loop_wakeup todo_write"
).split()
_EXCLUDED = {"read": _OTHER_TOOLS, "none": [*_OTHER_TOOLS, *_READING_TOOLS]}
_REQUEST_LOGS = "requests"
_MEMORY = ("enableManagedAutoMemory", "enableManagedAutoDream", "enableAutoSkill")


class Qwen(Adapter):
    program = "qwen"

    def launch(self, request: Request, scratch: Path) -> Launch:
        settings = {
            "disableAllHooks": True,
            # Memory costs a request after each answer, and carries one trial into the next.
            "memory": dict.fromkeys(_MEMORY, False),
            "model": {"generationConfig": {"maxRetries": 0}},
            "permissions": {"deny": [f"Read(/{path.as_posix()}/**)" for path in request.deniable]},
        }
        if request.access == "write":
            mode = ["yolo"]
        else:
            mode = ["default", "--exclude-tools", ",".join(_EXCLUDED[request.access])]
        # It retries in silence, and only these logs show it.
        logs = ["--openai-logging", "--openai-logging-dir", str(scratch / _REQUEST_LOGS)]
        return Launch(
            ["--output-format", "stream-json", "--approval-mode", *mode, *logs],
            {"QWEN_CODE_SYSTEM_SETTINGS_PATH": write_json(scratch / "settings.json", settings)},
        )

    def read(self, output: Output) -> Transcript:
        events = output.events()
        result = last(events, "result")
        usage, answer = result.get("usage") or {}, result.get("result") or ""
        return Transcript(
            answer=answer,
            # Some versions report an HTTP error as a successful answer.
            error=answer if answer.startswith("[API Error:") else result.get("error", {}).get("message"),
            calls=message_calls(events),
            model=starting_model(events),
            tokens=[_tokens(usage)] if usage else [],
            raw_usage=usage,
        )

    def refusals(self, output: Output) -> list[str]:
        newest_first = sorted((output.scratch / _REQUEST_LOGS).glob("*.json"), reverse=True)
        errors = takewhile(bool, (json.loads(log.read_bytes()).get("error") for log in newest_first))
        return [error["message"] for error in errors][::-1]


def _tokens(usage: Event) -> Tokens:
    return Tokens(None, usage["input_tokens"], usage["output_tokens"], usage.get("cache_read_input_tokens"))
