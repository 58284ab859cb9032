"""One case under one arm in one round: first the answer, then its grade."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from docs_bench.grading import grade_by_expect, grade_by_judge
from docs_bench.prompts import question_prompt
from docs_bench.records import Arm, Attempt, Grade, Question, QuestionCase, Trial
from docs_bench.running.calls import Caller
from docs_bench.storing.totals import answer_of

Save = Callable[[Trial], None]


class Restorable(Protocol):
    """An export, here or on a cluster."""

    folder: Path

    def restore(self) -> list[str]: ...


def run_trial(
    export: Restorable,
    case: QuestionCase,
    arm: Arm,
    round: int,
    agent: Caller,
    save: Save,
    earlier: Trial | None = None,
) -> Trial:
    """Saves the trial after each attempt, so that nothing paid for is lost. Adds to an `earlier` one that failed."""
    trial = earlier or Trial(suite=case.suite, case=case.id, arm=arm.name, round=round, attempts=[])

    def keep(attempt: Attempt) -> None:
        trial.attempts.append(attempt)
        save(trial)
        if changed := export.restore():
            trial.changed_files = sorted({*trial.changed_files, *changed})
            save(trial)

    prompt = question_prompt(case.question, case.roots, arm.template)
    agent.ask(prompt, export.folder, keep, has_failed_before=earlier is not None)
    return trial


def grade_trial(trial: Trial, question: Question, judge: Caller | None, empty_folder: Path, save: Save) -> None:
    """Without a judge, only a question with `expect` gets a grade."""
    if question.expect:
        trial.grade = grade_by_expect(question, trial.attempts[-1].answer or "")
    elif judge:
        trial.grade = _judged(trial, question, judge, empty_folder, save)
    else:
        return
    save(trial)


def _judged(trial: Trial, question: Question, judge: Caller, folder: Path, save: Save) -> Grade:
    attempts = list(trial.grade.attempts) if trial.grade else []
    has_failed_before = any(attempt.failure for attempt in attempts)
    was_cut_off = trial.grade and trial.grade.is_pending
    paid_for = [attempt for attempt in attempts[-1:] if was_cut_off and not attempt.failure]

    def keep(attempt: Attempt) -> None:
        attempts.append(attempt)
        trial.grade = Grade(by="judge", correct=None, attempts=attempts, is_pending=True)
        save(trial)

    def ask(prompt: str) -> Attempt:
        return paid_for.pop() if paid_for else judge.ask(prompt, folder, keep, has_failed_before)

    grade = grade_by_judge(question, trial.attempts[-1].answer or "", ask)
    return grade.model_copy(update={"attempts": attempts})


def awaits_grade(trial: Trial, *, rejudge: bool) -> bool:
    """With `rejudge`, also one whose judge has replied in full, but with no verdict."""
    grade = trial.grade
    if not answer_of(trial) or (grade and grade.correct is not None):
        return False
    if rejudge or grade is None or grade.is_pending:
        return True
    return any(attempt.failure for attempt in grade.attempts[-1:])
