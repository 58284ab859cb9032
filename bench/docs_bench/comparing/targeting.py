"""Which questions a doc edit touches. It is fixed before the first call, and no result has a say in it."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from docs_bench.comparing.loading import doc_in, loaded_by_any
from docs_bench.files.sources import Source, changed_paths
from docs_bench.records import QuestionCase
from docs_check.mentions.passages import passages_of
from docs_check.paths import folder_of, is_agent_file, is_readme, is_under
from docs_check.words import fold, is_code_shaped, parts_of, words_in

_FILE = re.compile(r"[\w./-]*\w\.[A-Za-z]\w+")
_QUOTED = re.compile(r"`([^`]+)`")
_FILLER = frozenset(
    "the and for are was has have does can not its this that with from into what which where when who why how"
    " many much you your use used uses".split()
)
_SHARED_WORDS = 2
_MOST_NAMED = 3


class Target(NamedTuple):
    cases: list[QuestionCase]
    scope: str


class _Terms(NamedTuple):
    names: set[str]  # one in common is enough
    words: set[str]


def target(cases: Sequence[QuestionCase], before: Source, after: Source) -> Target:
    changed = changed_paths(before, after)
    if reason := _reason_to_ask_all(changed, loaded_by_any(before) | loaded_by_any(after)):
        return Target(list(cases), f"Every question is asked, because {reason}.")
    subjects = _subjects(cases)
    touched = {path: _touched(path, cases, subjects, _changed_passages(path, before, after)) for path in changed}
    chosen = set().union(*touched.values())
    if len(chosen) in (0, len(cases)):
        reason = "touches all of them" if chosen else "maps to none in particular"
        return Target(list(cases), f"Every question is asked, because the edit {reason}.")
    scope = (
        f"Only the questions that the edit touches are asked, {len(chosen)} of {len(cases)}; --all asks the rest too."
    )
    if unmatched := [path for path in changed if not touched[path]]:
        more = " and more" if len(unmatched) > _MOST_NAMED else ""
        scope += f" No question matches {', '.join(unmatched[:_MOST_NAMED])}{more}."
    return Target([cases[index] for index in sorted(chosen)], scope)


def _reason_to_ask_all(changed: Sequence[str], loaded: set[str]) -> str | None:
    for path in changed:
        if path in loaded:
            return f"agent programs load {path} at the start of every run"
        if is_readme(path) and folder_of(path) in ("", ".github"):
            return f"{path} speaks of the whole repository"
    return None


def _touched(path: str, cases: Sequence[QuestionCase], subjects: Sequence[_Terms], passages: Sequence[str]) -> set[int]:
    said = [_Terms(_names(passage) | {path}, _words(passage)) for passage in passages]
    roots = {root for case in cases for root in case.roots if _covers(path, posixpath.normpath(root), passages)}
    return {
        index
        for index, (case, subject) in enumerate(zip(cases, subjects, strict=True))
        if roots.intersection(case.roots) or any(_speaks_of(terms, subject) for terms in said)
    }


def _covers(doc: str, root: str, passages: Sequence[str]) -> bool:
    """The doc lies in the root, introduces a folder that holds it, or names it."""
    if is_under(doc, root) or ((is_readme(doc) or is_agent_file(doc)) and is_under(root, folder_of(doc))):
        return True
    # A bare folder name such as `auth` is a word too, and is a path only with its slash.
    named = re.compile(rf"(?<![\w-]){re.escape(root)}" + (r"(?![\w-])" if "/" in root else "/"))
    return root != "." and any(map(named.search, passages))


def _speaks_of(passage: _Terms, subject: _Terms) -> bool:
    needed = min(_SHARED_WORDS, max(len(subject.words), 1))
    return bool(passage.names & subject.names) or len(passage.words & subject.words) >= needed


def _changed_passages(path: str, before: Source, after: Source) -> list[str]:
    """Whole sections, since the line that changed seldom names its own subject."""
    old, new = ({passage.text for passage in passages_of(doc_in(source, path))} for source in (before, after))
    return list(old ^ new)


def _subjects(cases: Sequence[QuestionCase]) -> list[_Terms]:
    """A word that most questions have tells none of them apart."""
    questions = [case.question for case in cases]
    words = [_words(question.question) for question in questions]
    counts = Counter(word for each in words for word in each)
    common = {word for word, count in counts.items() if count > max(len(cases) / 2, 2)}
    return [
        _Terms(_names(f"{question.question}\n{question.ground_truth}"), own - common)
        for question, own in zip(questions, words, strict=True)
    ]


def _names(text: str) -> set[str]:
    names = {*filter(is_code_shaped, words_in(text)), *_QUOTED.findall(text)}
    return {*map(fold, names), *map(posixpath.normpath, _FILE.findall(text))}


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in parts_of(text) if len(word) > 2 and word not in _FILLER}
