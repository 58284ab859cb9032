"""Changes one question of a suite's file, and leaves every other byte."""

import os
import re
import shutil
import threading
import uuid
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from docs_bench.console.drafts import Draft, version_of
from docs_bench.generate.fill import suites_to_fill
from docs_bench.generate.suite_file import append_questions, with_questions
from docs_bench.records import Question
from docs_bench.storing.store import write_atomically
from docs_bench.suites import parse_suite, suite_files
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.install import json_text
from docs_check.install.text import edit_text

_ID_WORDS = 6
_writing = threading.Lock()


class Changed(DocsCheckError):
    """The question is no longer what the page showed. `current` is None if it is gone."""

    def __init__(self, question_id: str, current: Question | None) -> None:
        super().__init__(f"The question {question_id!r} was {'changed in' if current else 'removed from'} the file.")
        self.current = current


def suite_path(config: Config, name: str) -> Path:
    """A request only picks among the files that are there: no path is built from it."""
    path = suite_files(config).get(name)
    if path is None:
        raise DocsCheckError(f"There is no suite {name!r} in {config.suites_dir}.")
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(config.suites_dir)):
        raise DocsCheckError(f"{path} is a link that leads out of the suites folder. Use your editor for it.")
    return path


def create_suite(config: Config, name: str) -> None:
    with _writing:
        if name.casefold() in map(str.casefold, suite_files(config)):
            raise DocsCheckError(f"There is already a suite {name!r}.")
        append_questions(suites_to_fill(config, [name])[0].path, [])


def add(path: Path, draft: Draft) -> None:
    def edit(text: str, questions: list[Question]) -> str:
        question = Question(**draft.values())
        question.id = question.id or _free_id(question.question, {each.id for each in questions})
        return with_questions(text, [question])

    _rewrite(path, edit)


def update(path: Path, question_id: str, version: str, changes: Callable[[Question], dict[str, Any]]) -> None:
    def edit(text: str, questions: list[Question]) -> str:
        index = _index_of(questions, question_id, version)
        for name, value in changes(questions[index]).items():
            if name in questions[index].model_fields_set:
                text = json_text.replace(text, (index, name), value)
            else:
                text = json_text.append(text, (index,), value, name)
        return text

    _rewrite(path, edit)


def delete(path: Path, question_id: str, version: str) -> None:
    _rewrite(path, lambda text, questions: json_text.remove(text, (_index_of(questions, question_id, version),)))


def _free_id(wording: str, taken: set[str]) -> str:
    stem = "-".join(re.findall(r"\w+", wording.lower())[:_ID_WORDS]) or "question"
    return next(each for n in count(1) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)


def _index_of(questions: list[Question], question_id: str, version: str) -> int:
    current = next((each for each in questions if each.id == question_id), None)
    if current is None or version_of(current) != version:
        raise Changed(question_id, current)
    return questions.index(current)


def _rewrite(path: Path, edit: Callable[[str, list[Question]], str]) -> None:
    with _writing:
        before = path.read_bytes()
        questions = parse_suite(before, Path(path.name))
        after = edit_text(before, lambda text: edit(text, questions))
        parse_suite(after, Path(path.name))
        if after != before:
            _replace(path.resolve(), before, after)


def _replace(path: Path, before: bytes, after: bytes) -> None:
    """An editor takes no lock, so the file is read again after the slow part, the writing."""
    if not os.access(path, os.W_OK):
        raise DocsCheckError(f"{path.name} is read-only.")
    staged = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        write_atomically(staged, after.decode())
        shutil.copymode(path, staged)
        if path.read_bytes() != before:
            raise DocsCheckError(f"Another program saved {path.name} at the same moment. Try again.")
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
