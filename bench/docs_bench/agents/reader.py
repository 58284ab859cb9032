"""The agent of `--scaffold`. It has no model: it searches the docs, and answers with the best passage."""

import os
import threading
import time
from functools import lru_cache
from pathlib import Path

from docs_bench.agents import READER
from docs_bench.agents.request import Request
from docs_bench.files.snapshots import PlainFiles
from docs_bench.prompts import QUESTION_LABEL
from docs_bench.records import Attempt, Failure, ToolCall, Usage
from docs_check.change.snapshot import is_regular_file, read_file
from docs_check.mentions.doc import Doc
from docs_check.mentions.docs import Docs
from docs_check.mentions.passages import PassageIndex, passages_of, terms_in


class Reader:
    name = READER

    def __init__(self) -> None:
        self._indexes: dict[Path, PassageIndex] = {}  # by export
        self._lock = threading.Lock()

    def preflight(self, model: str | None) -> None:
        """It needs no program and no login."""

    def version(self) -> str | None:
        return None

    def ask(self, request: Request) -> Attempt:
        if request.access == "none":
            failure = Failure(kind="crash", message="the built-in reader has no model, so it cannot judge")
            return Attempt(failure=failure, seconds=0, usage=Usage(harness=self.name))
        index = self._index_of(request.folder)
        started = time.monotonic()
        question = request.prompt.partition(QUESTION_LABEL)[2] or request.prompt
        best = next((passage for _, passage in index.rank(terms_in(question))), None)
        read = [best.path] if best else []
        answer = best.text if best else "The docs do not say."
        return Attempt(
            answer=answer,
            tool_calls=[
                ToolCall(name="search", kind="search", detail=question),
                *(ToolCall(name="read", kind="read", detail=path) for path in read),
            ],
            files_read=read,
            cost_usd=0,
            seconds=time.monotonic() - started,
            usage=self._usage(given=len(request.prompt.split()), answered=len(answer.split())),
        )

    def _index_of(self, folder: Path) -> PassageIndex:
        with self._lock:
            if folder not in self._indexes:
                docs = Docs(_files_in(folder), is_excluded=lambda _: False)
                texts = tuple((doc.path, doc.text) for path in sorted(docs.paths) if (doc := docs.get(path)))
                self._indexes[folder] = _index(texts)
            return self._indexes[folder]

    def _usage(self, given: int, answered: int) -> Usage:
        return Usage(
            harness=self.name,
            source="word_count",
            exact=False,
            input_tokens=given,
            output_tokens=answered,
            total_tokens=given + answered,
            notes="No model ran. These are the words of the prompt and of the passage.",
        )


@lru_cache(maxsize=4)
def _index(texts: tuple[tuple[str, str], ...]) -> PassageIndex:
    """Each worker has its own copy of an arm's docs, and all of them share one index."""
    return PassageIndex([passage for path, text in texts for passage in passages_of(Doc(path, text))])


def _files_in(root: Path) -> PlainFiles:
    paths: list[Path] = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name != ".git"]
        paths += [Path(folder, name) for name in names if is_regular_file(os.path.join(folder, name))]
    return PlainFiles((path.relative_to(root).as_posix() for path in paths), lambda path: read_file(f"{root}/{path}"))
