from pathlib import Path

from docs_bench.agents.adapter import Adapter, Launch, Output, Transcript
from docs_bench.agents.request import Request


class Plain(Adapter):
    """Any command whose output is the answer."""

    note = "a plain command: not kept read-only"
    writes_unsandboxed = False  # it gets no flag, so nothing is approved on the user's behalf
    reports_delegation = False

    def launch(self, request: Request, scratch: Path) -> Launch:
        return Launch()

    def read(self, output: Output) -> Transcript:
        return Transcript(answer=output.stdout)
