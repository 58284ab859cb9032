"""One case under one arm in one round: first the answer, then its grade."""

from collections.abc import Callable
from pathlib import Path

from docs_bench.calls import Caller
from docs_bench.exports import Export
from docs_bench.grading import grade_by_expect, grade_by_judge
from docs_bench.prompts import question_prompt
from docs_bench.records import Arm, Attempt, Case, Grade, Question, Trial

Save = Callable[[Trial], None]
_NO_VERDICT_YET = "The run stopped before the judge gave a verdict."


def run_trial(
    export: Export, case: Case, arm: Arm, round: int, agent: Caller, save: Save, earlier: Trial | None = None
) -> Trial:
    """Saves the trial after each attempt, so that nothing paid for is lost. Adds to an `earlier` one that failed."""
    trial = earlier or Trial(suite=case.suite, case=case.question.id, arm=arm.name, round=round, attempts=[])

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
    answer = trial.attempts[-1].answer or ""
    if question.expect:
        trial.grade = grade_by_expect(question, answer)
    elif judge:
        attempts = list(trial.grade.attempts) if trial.grade else []
        is_again = bool(attempts)

        def keep(attempt: Attempt) -> None:
            attempts.append(attempt)
            trial.grade = Grade(by="judge", correct=None, why=_NO_VERDICT_YET, attempts=attempts)
            save(trial)

        grade = grade_by_judge(question, answer, lambda prompt: judge.ask(prompt, empty_folder, keep, is_again))
        trial.grade = grade.model_copy(update={"attempts": attempts})
    save(trial)


def is_answered(trial: Trial) -> bool:
    return bool(trial.attempts) and trial.attempts[-1].failure is None


def awaits_grade(trial: Trial, *, rejudge: bool) -> bool:
    """With `rejudge`, also one whose judge has replied in full, but with no verdict."""
    grade = trial.grade
    if not is_answered(trial) or (grade and grade.correct is not None):
        return False
    if rejudge or grade is None or grade.why == _NO_VERDICT_YET:
        return True
    return any(attempt.failure for attempt in grade.attempts[-1:])
