"""Grades an answer by asking a judge, which sees the question, the ground truth and the answer alone."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from docs_bench.prompts import built_in_prompt
from docs_bench.records import Attempt, Grade, Question
from docs_bench.replies import json_objects


class _Ruling(BaseModel):
    model_config = ConfigDict(strict=True)

    correct: bool
    score: int = Field(ge=1, le=5)
    why: str


def grade_by_judge(question: Question, answer: str, ask: Callable[[str], Attempt]) -> Grade:
    # As a JSON string the answer stays on one line, and nothing in it can end that string.
    texts = {"question": question.question, "ground_truth": question.ground_truth, "answer": answer}
    material = {name: json.dumps(text, ensure_ascii=False).translate(_LINE_BREAKS) for name, text in texts.items()}
    attempts = []
    for is_retry in (False, True):
        attempt = ask(built_in_prompt("judge", is_retry=is_retry, **material))
        attempts.append(attempt)
        if attempt.failure:
            return Grade(
                by="judge", correct=None, why=f"The judge failed: {attempt.failure.message}", attempts=attempts
            )
        if ruling := _ruling_in(attempt.answer or "", answer):
            return Grade(by="judge", **ruling.model_dump(), attempts=attempts)
    return Grade(by="judge", correct=None, why="The judge gave no verdict that parses.", attempts=attempts)


_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}  # those that JSON leaves as they are


def _ruling_in(reply: str, answer: str) -> _Ruling | None:
    """The judge's last word. If that is malformed, an earlier draft does not stand in for it."""
    own = [found for found in _rulings(reply) if not _is_quoted(found, answer)]
    try:
        return _Ruling.model_validate(own[-1]) if own else None
    except ValidationError:
        return None


def _rulings(text: str) -> Iterator[dict[str, Any]]:
    return json_objects(text, with_key="correct")


def _is_quoted(found: dict[str, Any], answer: str) -> bool:
    """The answer holds it, even if the judge has tidied its quotes, spaces or order."""
    letters = _letters(answer)
    return found in _rulings(answer) or all(_letters(f"{key}{value}") in letters for key, value in found.items())


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
