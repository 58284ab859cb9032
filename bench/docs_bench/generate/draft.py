"""Has a model draft deeper questions, in an export without docs, and keeps those that hold up."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from docs_bench.files.exports import open_exports
from docs_bench.files.snapshots import PlainFiles
from docs_bench.files.sources import Source
from docs_bench.generate.derive import question_id
from docs_bench.generate.lead import looks_secret
from docs_bench.grading import stands_in
from docs_bench.prompts import built_in_prompt
from docs_bench.records import Question
from docs_bench.replies import json_objects
from docs_bench.running.budget import Stopped
from docs_bench.running.calls import Caller
from docs_check.errors import DocsCheckError
from docs_check.mentions.docs import Docs


class _Draft(BaseModel):
    model_config = ConfigDict(strict=True, str_strip_whitespace=True, str_min_length=1)

    question: str
    ground_truth: str
    path: str
    expect: list[str] = []


class Drafted(NamedTuple):
    questions: list[Question]
    rejections: list[str]  # why, for each draft that was left out


def draft_questions(
    source: Source, roots: Sequence[str], existing: Sequence[Question], count: int, drafter: Caller
) -> Drafted:
    docs = Docs(PlainFiles(source.files, source.read), is_excluded=lambda _: False).paths
    code = replace(source, files={path: file for path, file in source.files.items() if path not in docs})
    prompt = built_in_prompt("draft", count=count, roots=roots, existing=[each.question for each in existing])
    reply = _ask(drafter, prompt, code)
    outcomes = [_checked(item, code) for item in json_objects(reply, with_key="question")]
    if not outcomes:
        raise DocsCheckError(f"{drafter.label} drafted no question. It replied: {reply[:200]!r}")
    questions = [each for each in outcomes if isinstance(each, Question)]
    return Drafted(questions[:count], [each for each in outcomes if isinstance(each, str)])


def _ask(drafter: Caller, prompt: str, code: Source) -> str:
    with open_exports(uuid.uuid4().hex[:8]) as exports:
        exports.add(code)
        with exports.borrow(code.digest) as export:
            try:
                attempt = drafter.ask(prompt, export.folder, keep=lambda _: None)
            except Stopped:
                ending = drafter.budget.ending
                raise DocsCheckError(f"Drafting stopped: {ending.reason if ending else 'interrupted'}.") from None
    if attempt.failure:
        raise DocsCheckError(f"{drafter.label} failed: {attempt.failure.message}")
    return attempt.answer or ""


def _checked(item: dict[str, Any], code: Source) -> Question | str:
    """The question, or why there is none."""
    try:
        draft = _Draft.model_validate(item)
    except ValidationError as error:
        return f"its {error.errors()[0]['loc'][0]} is missing or malformed"
    path = draft.path.removeprefix("./")
    if path not in code.files:
        return "it cites a file that the code does not have"
    if any(map(looks_secret, (draft.question, draft.ground_truth))):
        return "it may hold a secret"
    proof = f"{path}\n{code.read(path).decode(errors='replace')}"
    for expected in draft.expect:
        if stands_in(expected, draft.question):
            return "it gives its answer away"
        if not (stands_in(expected, proof) and stands_in(expected, draft.ground_truth)):
            return "it expects something that its file or its ground truth lacks"
    return Question(
        id=question_id("draft", draft.question),
        question=draft.question,
        ground_truth=f"{draft.ground_truth} See `{path}`.",
        expect=draft.expect,
        tags=["generated", "drafted"],
        reviewed=False,
    )
