"""Adds questions to a suite's file, and leaves every byte of those that it has."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from docs_bench.records import Question
from docs_bench.storing.store import write_atomically
from docs_check.install import json_text
from docs_check.install.text import edit_text


def new_among(questions: Iterable[Question], existing: Sequence[Question]) -> list[Question]:
    """Those whose id and wording are both new."""
    taken = {mark for question in existing for mark in (question.id, question.question)}
    new = []
    for question in questions:
        if taken.isdisjoint((question.id, question.question)):
            taken.update((question.id, question.question))
            new.append(question)
    return new


def append_questions(path: Path, questions: Sequence[Question]) -> None:
    """The file is absent, or a valid suite."""
    content = path.read_bytes() if path.exists() else b"[]\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path.resolve(), edit_text(content, lambda text: with_questions(text, questions)).decode())


def with_questions(text: str, questions: Sequence[Question]) -> str:
    for question in questions:
        text = json_text.append(text, (), question.model_dump(exclude_none=True))
    return text
