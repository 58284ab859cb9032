"""The words and values that each commit took out of each code file.

Reading all patches is the slow part of an audit, so the result is kept in the git directory. Losing it costs time only.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import NamedTuple

from docs_check.audit import store
from docs_check.audit.history import UNCOMMITTED, History, Step
from docs_check.audit.tokens import count_tokens
from docs_check.errors import DocsCheckError
from docs_check.facts.code import NOT_SEARCHED, Code
from docs_check.paths import is_code
from docs_check.words import fold

_FILE = "losses-1.json.z"
_BATCH = 400  # commits for one git process
_PATCHES = ("diff-tree", "--stdin", "-r", "-p", "-U0", "-M", "--full-index", "--no-ext-diff", "--no-textconv")
_NOT_READ = [*NOT_SEARCHED, ":!*-lock.json", ":!*-lock.yaml", ":!*go.sum", ":!*.snap", ":!*.min.js", ":!*.ipynb"]
_LITERAL = re.compile(r"""\d[\d_.]*|\b[Tt]rue\b|\b[Ff]alse\b|["'][^\s"']+["'](?!:)""")
_LINES_COMPARED = 200  # a longer patch is a rewrite, in which no value can be followed

Notes = dict[str, dict[str, tuple[str, list[str]]]]  # commit -> the file's blob before it -> words, lines


class Loss(NamedTuple):
    step: Step
    words: str  # folded, with spaces between: those of which the file has fewer
    lines: list[str]  # those that were written again with another literal


class Losses:
    """git starts on the commits that are not known yet at once, and works on while the caller does."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._notes: Notes = store.load(history.git, _FILE)
        self._is_code = cache(is_code)
        self._incomplete: set[str] = set()
        new = [commit for commit in history.commits if commit and commit not in self._notes and self._steps(commit)]
        pool = ThreadPoolExecutor(2)
        batches = (new[start : start + _BATCH] for start in range(0, len(new), _BATCH))
        self._work = [pool.submit(self._read, batch) for batch in batches]
        pool.shutdown(wait=False)

    def finish(self, code: Code, advance: Callable[[int, int], None]) -> list[Loss]:
        """Newest first."""
        for done, work in enumerate(self._work):
            advance(done, len(self._work))
            self._notes |= work.result()
        if self._work:
            complete = {commit: each for commit, each in self._notes.items() if commit not in self._incomplete}
            store.save(self._history.git, _FILE, complete)
        notes = self._notes | {UNCOMMITTED: dict(self._uncommitted(code))}
        return [
            Loss(step, *note)
            for commit, steps in self._history.commits.items()
            if (files := notes.get(commit))
            for step in steps
            if step.old and (note := files.get(step.old.blob)) and self._is_code(step.path)
        ]

    def _steps(self, commit: str) -> list[Step]:
        return [step for step in self._history.commits[commit] if step.old and self._is_code(step.path)]

    def _uncommitted(self, code: Code) -> Iterator[tuple[str, tuple[str, list[str]]]]:
        for step in self._steps(UNCOMMITTED):
            assert step.old
            old = Counter(self._history.text_before(step).split("\n"))
            new = Counter(code.text(self._history.path_today(step.path) or step.path).split("\n"))
            yield step.old.blob, _note(list((old - new).elements()), list((new - old).elements()))

    def _read(self, commits: list[str]) -> Notes:
        try:
            return self._patches(commits, _NOT_READ)
        except DocsCheckError:
            if not self._missing_blobs:
                raise
        # git stops at the first blob that it lacks, so a commit with one is asked for its other files alone.
        lacking = {commit: paths for commit in commits if (paths := self._paths_lacking(commit))}
        notes = self._patches([commit for commit in commits if commit not in lacking], _NOT_READ)
        for commit, paths in lacking.items():
            for path in paths.intersection(step.path for step in self._steps(commit)):
                self._history.unreadable[path] = "some of its history is missing from this clone"
                self._incomplete.add(commit)
            if rest := [f":(literal){step.path}" for step in self._steps(commit) if step.path not in paths]:
                notes |= self._patches([commit], rest)
        return notes

    def _paths_lacking(self, commit: str) -> set[str]:
        steps = self._history.commits[commit]
        return {
            step.path for step in steps for each in (step.old, step.new) if each and each.blob in self._missing_blobs
        }

    @cached_property
    def _missing_blobs(self) -> set[str]:
        listed = self._history.git.run("rev-list", "--objects", "--quiet", "--missing=print", "HEAD", "--")
        return {line[1:] for line in listed.splitlines() if line.startswith("?")}

    def _patches(self, commits: list[str], paths: list[str]) -> Notes:
        listed = "".join(f"{commit}\n" for commit in commits)
        output = self._history.git.run(*_PATCHES, "--format=diff --commit %H", "--", *paths, stdin=listed)
        notes: Notes = {commit: {} for commit in commits}
        commit = ""
        for part in f"\n{output}".split("\ndiff --")[1:]:
            if part.startswith("commit "):
                commit = part.split()[1]
            elif blob := re.search(r"\nindex (\w*[1-9a-f]\w*)\.\.", part[:1000]):
                lines = part.partition("\n@@")[2].split("\n")
                removed, added = ([line[1:] for line in lines if line[:1] == sign] for sign in "-+")
                if removed:
                    notes[commit][blob[1]] = _note(removed, added)
        return notes


def _note(removed: list[str], added: list[str]) -> tuple[str, list[str]]:
    old, new = count_tokens("\n".join(removed)), count_tokens("\n".join(added))
    words = fold(" ".join([word for word, count in old.items() if count > new.get(word, 0)]))
    return words, _revalued(removed, added) if added and len(removed) + len(added) <= _LINES_COMPARED else []


def _revalued(removed: list[str], added: list[str]) -> list[str]:
    olds, news = ([line.strip() for line in lines if len(line) < 300] for lines in (removed, added))
    old_shapes, new_shapes = (_LITERAL.sub("\0", "\n".join(lines)).split("\n") for lines in (olds, news))
    shapes = set(new_shapes)
    return [line for line, shape in zip(olds, old_shapes, strict=False) if shape in shapes and line not in news]


def literals_in(line: str) -> list[str]:
    return [literal.strip("\"'.") for literal in _LITERAL.findall(line)]
