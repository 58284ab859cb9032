"""Checks each workspace folder when it may have changed, and keeps the editor's diagnostics in step."""

import asyncio
import os
from contextlib import suppress
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from docs_check.findings import Finding
from docs_check.lsp.marks import diagnostic, quick_fix, still_in
from docs_check.lsp.worker import Outcome, check_apart
from docs_check.output.text import inert

_POLL_SECONDS = 1


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies partial edits to lines that it also splits at form feeds, which no editor does.
        whole_text = types.TextDocumentSyncKind.Full
        super().__init__("docs-check", version("docs-check"), text_document_sync_kind=whole_text)
        self._outcomes: list[Outcome] = []
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self.is_outdated = asyncio.Event()

    async def keep_checking(self) -> None:
        """One check runs at a time. Saves that arrive meanwhile void its outcome, and share the next one."""
        while True:
            self.is_outdated.clear()
            stamps = self._stamps()
            outcomes = [await check_apart(folder) for folder in self._folders()]
            if not self.is_outdated.is_set():
                self._accept(outcomes)
            while not self.is_outdated.is_set() and stamps == self._stamps():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.is_outdated.wait(), _POLL_SECONDS)

    def _folders(self) -> list[str]:
        folders = [path for uri in self.workspace.folders if (path := to_fs_path(uri))]
        return folders or [self.workspace.root_path or os.getcwd()]

    def _stamps(self) -> dict[str, int]:
        """No editor tells of a commit, or of an agent's edit."""
        stamps = {}
        for file in (file for outcome in self._outcomes for file in outcome.watched):
            with suppress(OSError):
                stamps[file] = os.lstat(file).st_mtime_ns
        return stamps

    def _accept(self, outcomes: list[Outcome]) -> None:
        told = {problem for outcome in self._outcomes for problem in outcome.problems}
        for outcome in outcomes:
            if news := [problem for problem in outcome.problems if problem not in told]:
                more = f" (and {len(news) - 1} more)" if news[1:] else ""
                text = inert(f"docs-check: {news[0]}{more}")
                self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, text))
        self._outcomes = outcomes
        self.publish()

    def _marked(self) -> dict[str, tuple[str, list[Finding]]]:
        """For each doc's URI, its repository and its findings."""
        buffers = {os.path.realpath(each.path): each for each in self.workspace.text_documents.values()}
        marked = {}
        for outcome in self._outcomes:
            for file, doc in outcome.docs.items():
                if buffer := buffers.get(file):
                    marked[buffer.uri] = outcome.root, still_in(buffer.source, doc)
                else:
                    marked[Path(file).as_uri()] = outcome.root, doc.findings
        return marked

    def publish(self, opened: str | None = None) -> None:
        """Send what differs from the last time, and all of a doc that was just opened."""
        codec = self.workspace.position_codec
        shown = {
            uri: [diagnostic(each, root, codec) for each in found] for uri, (root, found) in self._marked().items()
        }
        # Clear first: the editor may spell the same file's URI in another way than we did.
        for uri in [*(self._shown.keys() - shown.keys()), *shown]:
            if uri == opened or shown.get(uri, []) != self._shown.get(uri, []):
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, shown.get(uri, [])))
        self._shown = shown

    def quick_fixes(self, uri: str, lines: range) -> list[types.CodeAction]:
        root, findings = self._marked().get(uri, ("", []))
        fixable = (each for each in findings if each.is_fixable and each.line - 1 in lines)
        by_line = groupby(fixable, lambda each: each.line)
        return [quick_fix(list(on_line), uri, root, self.workspace.position_codec) for _, on_line in by_line]


def serve() -> None:
    server = Server()

    @server.feature(types.INITIALIZED)
    async def start(server: Server, _: object) -> None:
        with suppress(asyncio.CancelledError):  # at shutdown
            await server.keep_checking()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def check_again(server: Server, _: object) -> None:
        server.is_outdated.set()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.publish(params.text_document.uri)
        server.is_outdated.set()

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def follow_buffer(server: Server, _: object) -> None:
        server.publish()

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        return server.quick_fixes(params.text_document.uri, range(params.range.start.line, params.range.end.line + 1))

    server.start_io()
