"""`bench generate`: fills each suite, and tells what it did."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docs_bench.files.snapshots import PlainFiles
from docs_bench.files.sources import LINK, work_tree_source
from docs_bench.generate.derive import derive_questions
from docs_bench.generate.suite_file import append_questions, new_among
from docs_bench.generate.survey import Survey
from docs_bench.records import Question
from docs_bench.suites import read_suite
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.output.text import count

DEFAULT_SUITE = "code"


class Suite(NamedTuple):
    path: Path
    roots: tuple[str, ...]
    questions: list[Question]

    @property
    def shown(self) -> str:
        return os.path.relpath(self.path)


def suites_to_fill(config: Config, names: list[str] | None) -> list[Suite]:
    """Read now, so that a broken one shows before anything is written or spent."""
    suites = []
    for name in dict.fromkeys(names or config.suites or [DEFAULT_SUITE]):
        if not re.fullmatch(r"\w[\w. -]*", name):
            raise DocsCheckError(f"{name!r} cannot name a suite's file. Use letters, digits, - and _.")
        path = Path(config.suites_dir, f"{name}.json")
        suites.append(Suite(path, config.suites.get(name, ()), read_suite(path) if path.exists() else []))
    return suites


def fill_from_facts(config: Config, suites: list[Suite], limit: int, dry_run: bool) -> Iterator[str]:
    source = work_tree_source(config)
    survey = Survey(PlainFiles((path for path, file in source.files.items() if file.mode != LINK), source.read))
    for suite in suites:
        derived = derive_questions(survey, suite.roots)[:limit]
        if derived:
            yield from add_questions(suite, derived, dry_run)
        else:
            place = ", ".join(suite.roots) or "the code"
            yield f"{suite.shown}: found no fact to ask about in {place}. With --agent, a model drafts questions."


def add_questions(suite: Suite, questions: list[Question], dry_run: bool) -> Iterator[str]:
    new = new_among(questions, suite.questions)
    if not new:
        yield f"{suite.shown}: nothing new. A higher --limit may give more."
        return
    if not dry_run:
        append_questions(suite.path, new)
    for question in new:
        yield f"  {question.question}  -> {', '.join(question.expect) or question.ground_truth}"
    yield f"{suite.shown}: {'would add' if dry_run else 'added'} {count(len(new), 'question')}, not yet reviewed."
