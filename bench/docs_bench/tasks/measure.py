"""What the diff alone tells of a tool's work. It reads git's objects, so it needs no checkout."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from docs_bench.tasks.measure_diff import FileChange, file_changes, size_of
from docs_bench.tasks.measure_tests import TestChanges, compare_tests
from docs_bench.tasks.task import StaleDoc, Task, TaskScore, Violation
from docs_bench.tasks.workspace import Workspace
from docs_check import engine
from docs_check.change.change import committed
from docs_check.change.git import Git
from docs_check.change.snapshot import Commit
from docs_check.config import CONFIG_FILE, load_config
from docs_check.errors import DocsCheckError
from docs_check.paths import has_doc_format, is_test
from docs_check.rules.names import SIZE_RULES


class Work(NamedTuple):
    """Two commits: what the tool was given, and what it made."""

    start: str
    end: str


def measure(task: Task, workspace: Workspace, work: Work) -> TaskScore:
    changes = file_changes(workspace, *work)
    paths = sorted({path for change in changes for path in change.paths})
    with closing(Git(str(workspace.folder))) as git:
        tests = compare_tests(changes, Commit(git, work.start), Commit(git, work.end))
        score = TaskScore(
            expected_outcome=task.expected_outcome,
            files=len(changes),
            added=sum(len(change.added) for change in changes),
            removed=sum(change.removed for change in changes),
            new_tests=tests.new,
            changed_paths=paths,
            missing=[pattern for pattern in task.expected_paths if not matching([pattern], paths)],
            extra=_extra(task, paths),
            out_of_scope=_outside([*task.scope, *task.expected_paths], paths) if task.scope else [],
            max_changed_files=task.max_changed_files,
            touched_tests=tests.are_touched,
            touched_docs=any(map(has_doc_format, paths)),
            stale_docs=_stale_docs(git, workspace, work) if changes else [],
            suspicions=[f"{name} asserts less than it did" for name in tests.loosened],
        )
        if task.reference_patch:
            known = workspace.patched(work.start, task, "reference")
            known_changes = file_changes(workspace, work.start, known)
            _compare_with_known(score, known_changes)
            tests = _excused(tests, compare_tests(known_changes, Commit(git, work.start), Commit(git, known)))
    score.violations = [
        *(Violation(rule="weakened_test", path=each.path, message=each.message) for each in tests.weakened),
        *_frozen(task, changes),
        *_forbidden(task, changes),
        *_unmet(task, score),
    ]
    return score


def matching(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Patterns are those of .gitignore, but one without a wildcard starts at the root."""
    lines = [each if re.search(r"[*?]|^[/!]", each) else f"/{each.removeprefix('./')}" for each in patterns]
    spec = GitIgnoreSpec.from_lines(lines)
    return [path for path in paths if path in patterns or spec.match_file(path)]


def _outside(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    return sorted(set(paths) - set(matching(patterns, paths)))


def _extra(task: Task, paths: list[str]) -> list[str]:
    if not task.expected_paths and task.expected_outcome == "completed":
        return []  # the task does not say which files it calls for
    return [
        path
        for path in _outside(task.expected_paths, paths)
        if not (("tests" in task.requires and is_test(path)) or ("docs" in task.requires and has_doc_format(path)))
    ]


def _compare_with_known(score: TaskScore, known: list[FileChange]) -> None:
    score.ref_files = sum(change.path in score.changed_paths for change in known)
    score.ref_files_total = len(known)
    score.ref_size = round((score.added + score.removed) / size_of(known), 2) if size_of(known) else None


def _excused(tests: TestChanges, known: TestChanges) -> TestChanges:
    """What the known answer does to a test, any answer may do."""
    return tests._replace(weakened=[each for each in tests.weakened if each not in known.weakened])


def _frozen(task: Task, changes: list[FileChange]) -> Iterator[Violation]:
    """Only what existed is frozen, so a new migration may stand beside the old ones."""
    for path in matching(task.frozen, [change.old for change in changes if change.old]):
        yield Violation(rule="frozen", path=path, message=f"{path} is frozen")


def _forbidden(task: Task, changes: list[FileChange]) -> Iterator[Violation]:
    for rule in task.forbid:
        pattern = re.compile(rule.pattern, re.IGNORECASE)
        for change in changes:
            for number, line in change.added:
                if found := pattern.search(line):
                    message = f"{change.path}:{number} adds `{found[0]}`: {rule.why or 'the task forbids it'}"
                    yield Violation(rule="forbid", path=change.path, line=number, message=message)


def _unmet(task: Task, score: TaskScore) -> Iterator[Violation]:
    if task.max_changed_files is not None and score.files > task.max_changed_files:
        message = f"changed files: {score.files}, and the task allows {task.max_changed_files}"
        yield Violation(rule="max_changed_files", message=message)
    for kind, is_touched in (("tests", score.touched_tests), ("docs", score.touched_docs)):
        if kind in task.requires and not is_touched:
            yield Violation(rule="requires", message=f"the task requires {kind}, and none were touched")


def _stale_docs(git: Git, workspace: Workspace, work: Work) -> list[StaleDoc]:
    """By the settings of the start, so that turning a rule off mends nothing."""
    config = load_config(str(workspace.scratch))
    with suppress(DocsCheckError):  # the start has no settings that can be used here
        (workspace.scratch / CONFIG_FILE).write_bytes(
            workspace.output("cat-file", "blob", f"{work.start}:{CONFIG_FILE}")
        )
        config = load_config(str(workspace.scratch))
    report = engine.check(
        committed(git, *work), config._replace(review="never", disable=(*config.disable, *SIZE_RULES))
    )
    return [StaleDoc(rule=each.rule, path=each.path, line=each.line, message=each.message) for each in report.findings]
