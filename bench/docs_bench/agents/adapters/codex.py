from pathlib import Path

import tomlkit

from docs_bench.agents.adapter import Adapter, Event, Launch, Output, Transcript, last, of_type
from docs_bench.agents.request import Request
from docs_bench.agents.tools import tool_call
from docs_bench.agents.usage import Tokens

_SETTINGS = ('approval_policy="never"', "agents.enabled=false", 'web_search="disabled"', 'default_permissions="bench"')
_FEATURES_OFF = ("hooks", "unbounded_connection_retries")
_TOOL_FEATURES = ("shell_tool", "view_image")


class Codex(Adapter):
    program = "codex"
    writes_unsandboxed = False
    reports_delegation = False

    def launch(self, request: Request, scratch: Path) -> Launch:
        # A permission profile, since `--sandbox read-only` can hide nothing. Given both, Codex drops the profile.
        filesystem = tomlkit.inline_table()
        filesystem.update({":root": "read"} | {str(path): "deny" for path in request.deniable})
        variables = {}
        if request.access == "write":
            # Tests need a temporary folder, and the shared one holds other trials' workspaces.
            (temporary := scratch.resolve() / "tmp").mkdir()
            filesystem.update({":workspace_roots": "write", str(temporary): "write"})
            variables["TMPDIR"] = str(temporary)
        # A command that the user's rules allow would run outside the sandbox.
        arguments = ["exec", "--json", "--ignore-rules", "--ephemeral", "--skip-git-repo-check"]
        for setting in (*_SETTINGS, f"permissions.bench.filesystem={filesystem.as_string()}"):
            arguments += ["-c", setting]
        for feature in _FEATURES_OFF + (_TOOL_FEATURES if request.access == "none" else ()):
            arguments += ["--disable", feature]
        return Launch([*arguments, "-"], variables)

    def read(self, output: Output) -> Transcript:
        events = output.events()
        items = [event["item"] for event in of_type(events, "item.completed")]
        completed = last(events, "turn.completed")
        usage = completed.get("usage") or {}
        return Transcript(
            answer=last(items, "agent_message").get("text") if completed else None,
            # Events named `error` are warnings and retries, also in a call that succeeds.
            error=last(events, "turn.failed").get("error", {}).get("message"),
            calls=[
                tool_call(item["type"], item, item.get("status") != "completed")
                for item in items
                if item["type"] in ("command_execution", "file_change", "mcp_tool_call")
            ],
            tokens=[_tokens(usage)] if usage else [],
            raw_usage=usage,
        )


def _tokens(usage: Event) -> Tokens:
    return Tokens(
        None,
        input=usage["input_tokens"],
        output=usage["output_tokens"],
        cache_read=usage.get("cached_input_tokens"),
        cache_write=usage.get("cache_write_input_tokens"),
        reasoning=usage.get("reasoning_output_tokens"),
    )
