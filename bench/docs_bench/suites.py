"""Reads and validates the suites: `<suites_dir>/<suite>.json`, each a list of questions."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from docs_bench.records import Case, Question, QuestionCase
from docs_check.config import Config
from docs_check.errors import DocsCheckError


def suite_files(config: Config) -> dict[str, Path]:
    paths = sorted(Path(config.suites_dir).glob("*.json"))
    return {path.stem: path for path in paths if not path.name.startswith(".")}


def load_suites(config: Config, names: Sequence[str] | None = None, limit: int | None = None) -> list[QuestionCase]:
    """The first `limit` cases of each named suite. No name means every suite."""
    files = suite_files(config)
    if not files:
        raise DocsCheckError(f"There is no suite in {config.suites_dir}. `docs-check bench generate` makes one.")
    chosen = list(dict.fromkeys(names or files))
    for name in chosen:
        if name not in files:
            raise DocsCheckError(f"There is no suite {name!r} in {config.suites_dir}. Use one of: {', '.join(files)}.")
    cases = [
        QuestionCase(suite=name, question=question, roots=list(config.suites.get(name, ())))
        for name in chosen
        for question in read_suite(files[name])[:limit]
    ]
    if not cases:
        raise DocsCheckError(f"There is no question in {', '.join(chosen)}. `docs-check bench generate` writes some.")
    return cases


def read_suite(path: Path) -> list[Question]:
    return parse_suite(path.read_bytes(), path)


def parse_suite(content: bytes, path: Path) -> list[Question]:
    questions: dict[str, Question] = {}
    for number, item in enumerate(_parse_list(content, path), 1):
        question = _validated(item, f"{path}: question {number}")
        if question.id in questions:
            raise DocsCheckError(f"{path}: question {number} repeats the id {question.id!r}; give each its own")
        questions[question.id] = question
    return list(questions.values())


def suite_digest(cases: Sequence[Case]) -> str:
    """Of what is asked and how it is graded, so that a new tag or a review leaves it alone."""
    rows = [
        (case.suite, case.roots, case.question.model_dump(include={"id", "question", "ground_truth", "expect"}))
        if isinstance(case, QuestionCase)
        else case.task.model_dump()
        for case in cases
    ]
    return hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()


def _parse_list(content: bytes, path: Path) -> list[Any]:
    try:
        items = json.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise DocsCheckError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise DocsCheckError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(items, list):
        raise DocsCheckError(f"{path}: a suite must be a list of questions, in square brackets")
    return items


def _validated(item: Any, where: str) -> Question:
    if not isinstance(item, dict):
        raise DocsCheckError(f"{where} must be an object with an id, a question and a ground_truth")
    if "id" in item:
        where += f" ({item['id']!r})"
    try:
        question = Question.model_validate_json(json.dumps(item))
    except ValidationError as error:
        problem = error.errors()[0]
        raise DocsCheckError(": ".join([where, *map(str, problem["loc"][:1]), problem["msg"].lower()])) from None
    # A question with `expect` can do without a ground truth's text.
    required = [("id", question.id), ("question", question.question)]
    required += [("expect", text) for text in question.expect] or [("ground_truth", question.ground_truth)]
    for field, text in required:
        if not text.strip():
            raise DocsCheckError(f"{where}: {field}: must not be blank")
    return question
