"""Adds questions to a suite's file, and leaves every byte of those that it has."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from docs_bench.records import Question
from docs_bench.store import write_atomically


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
    text = path.read_bytes().decode() if path.exists() else "[]\n"
    head, _, tail = text.rpartition("]")
    head = head.rstrip()
    items = [question.model_dump(exclude_none=True) for question in questions]
    added = json.dumps(items, indent=2, ensure_ascii=False).removeprefix("[")
    if "\r\n" in text:
        added = added.replace("\n", "\r\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path.resolve(), f"{head}{'' if head.endswith('[') else ','}{added}{tail}")
