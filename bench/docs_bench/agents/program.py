"""An agent that is a command, driven through an adapter."""

import re
import shutil
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from docs_bench.agents import process
from docs_bench.agents.adapter import Adapter, Output, Transcript
from docs_bench.agents.adapters.plain import Plain
from docs_bench.agents.environment import agent_environment
from docs_bench.agents.failures import find_failure
from docs_bench.agents.provision import Provision, placeholders_in
from docs_bench.agents.request import Request
from docs_bench.agents.tools import files_read
from docs_bench.agents.usage import estimate_cost, total_usage
from docs_bench.files.temporary import temporary_folder
from docs_bench.records import Attempt, Failure, Usage
from docs_check.errors import DocsCheckError

KEPT_CHARACTERS = 100_000  # of each stream
_MOST_REFUSALS = 3  # the runner retries too, and backs off
_VERSION_SECONDS = 30
_UNKNOWN_SHAPE = (AttributeError, LookupError, TypeError, ValueError)  # output that is half written, or new to us


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    adapter: Adapter
    provision: Provision = field(default_factory=Provision)

    def path(self) -> str | None:
        found = shutil.which(self.command[0])
        return found and str(Path(found).absolute())

    def preflight(self, model: str | None) -> None:
        if self.path() is None:
            raise DocsCheckError(
                f"agent {self.name!r} is not installed: there is no program {self.command[0]!r}; "
                "`docs-check bench agents` lists those that are"
            )
        if "model" in self._placeholders() and not model:
            raise DocsCheckError(
                f"the command of agent {self.name!r} holds {{model}}; "
                "name one with --model, or for a judge with --judge-model"
            )
        self.provision.check(self.command)

    def version(self) -> str | None:
        # A command that is not known to take --version might take it for a prompt.
        if isinstance(self.adapter, Plain) or placeholders_in(self.command) or not (path := self.path()):
            return None
        with temporary_folder("agent-") as name:
            folder = Path(name)
            command = process.Command([path, *self.command[1:], "--version"], folder, agent_environment(folder))
            try:
                finished = process.run(command, folder, _VERSION_SECONDS, threading.Event())
            except OSError:
                return None
        number = re.search(r"\d+(\.\d+)+(-[\w.]*\w)?", finished.stdout)
        return number[0] if number and finished.exit_code == 0 else None

    def ask(self, request: Request) -> Attempt:
        started = time.monotonic()
        with temporary_folder("agent-") as name:
            scratch = Path(name)

            def is_hopeless(stdout: str, stderr: str) -> bool:
                return len(self._refusals(Output(stdout, stderr, scratch))) >= _MOST_REFUSALS

            try:
                command = self._command(request, scratch)
                finished = process.run(command, scratch, request.timeout, request.stop, is_hopeless)
            except (OSError, ValueError) as error:
                failure = Failure(kind="crash", message=f"{self.command[0]} could not start: {error}")
                return Attempt(failure=failure, seconds=0, usage=Usage(harness=self.name, model=request.model))
            finished = finished._replace(stdout=self.redact(finished.stdout), stderr=self.redact(finished.stderr))
            return self._attempt(request, finished, scratch, time.monotonic() - started)

    def read_saved(self, stdout: str, folder: Path) -> Attempt:
        """What the program printed when somebody else started it in `folder`."""
        with temporary_folder("agent-") as name:
            finished = process.Finished("exited", 0, stdout, "")
            return self._attempt(Request("", folder), finished, Path(name), seconds=0)

    def redact(self, text: str) -> str:
        return self.provision.redact(text, self.command)

    def _placeholders(self) -> set[str]:
        return self.provision.placeholders(self.command)

    def _command(self, request: Request, scratch: Path) -> process.Command:
        placeholders = placeholders_in(self.command)
        values = {"model": request.model or "", "prompt": request.prompt}
        words = [self.provision.fill(word, values) for word in self.command[1:]]
        launch = self.adapter.launch(request, scratch)
        words += launch.arguments
        if request.model and "model" not in placeholders and not isinstance(self.adapter, Plain):
            words += ["--model", request.model]
        return process.Command(
            [self.path() or self.command[0], *words],
            request.folder,
            agent_environment(request.folder) | self.provision.variables(values) | dict(launch.variables),
            "" if "prompt" in placeholders else request.prompt,
        )

    def _refusals(self, output: Output) -> list[str]:
        try:
            return self.adapter.refusals(output)
        except _UNKNOWN_SHAPE:
            return []

    def _attempt(self, request: Request, finished: process.Finished, scratch: Path, seconds: float) -> Attempt:
        output = Output(finished.stdout, finished.stderr, scratch)
        try:
            transcript = self.adapter.read(output)
            attempt = self._from_transcript(request, transcript, seconds)
        except _UNKNOWN_SHAPE:
            transcript = Transcript()
            attempt = self._from_transcript(request, transcript, seconds)
        if finished.ending == "hopeless" and (refusals := self._refusals(output)):
            transcript.error = refusals[-1]
        if isinstance(self.adapter, Plain) and request.access == "write" and not finished.stdout.strip():
            transcript.answer = "(none)"  # its edits are its answer
        attempt.failure = find_failure(finished, transcript, request.timeout)
        if attempt.failure:
            attempt.answer = None
        attempt.stdout, attempt.stderr = _clipped(finished.stdout), _clipped(finished.stderr)
        return attempt

    def _from_transcript(self, request: Request, transcript: Transcript, seconds: float) -> Attempt:
        model = transcript.model or request.model
        # A program gives 0 for a model whose price it does not know.
        estimate = None if transcript.cost_usd else estimate_cost(model, transcript.tokens)
        return Attempt(
            answer=transcript.answer and transcript.answer.strip(),
            tool_calls=transcript.calls,
            files_read=None if isinstance(self.adapter, Plain) else files_read(transcript.calls, request.folder),
            seconds=seconds,
            usage=total_usage(self.name, model, transcript.tokens, transcript.raw_usage),
            cost_usd=transcript.cost_usd or estimate,
            cost_is_estimate=estimate is not None,
        )


def _clipped(text: str) -> str:
    if len(text) <= KEPT_CHARACTERS:
        return text
    half = KEPT_CHARACTERS // 2
    return f"{text[:half]}\n[{len(text) - KEPT_CHARACTERS} characters left out]\n{text[-half:]}"
