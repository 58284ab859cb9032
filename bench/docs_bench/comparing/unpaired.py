"""Two stored runs, joined into one comparison. Nothing is stored: the same two ids give it again."""

from collections.abc import Sequence

from docs_bench.records import Case, Comparison, Run, TaskCase, Trial
from docs_check.errors import DocsCheckError

_NAMES = ("before", "after")


def join_runs(runs: Sequence[Run], trials: Sequence[Sequence[Trial]]) -> tuple[Run, list[Trial]]:
    """Only the questions and the rounds that both have."""
    first, second = runs
    _check(first, second)
    in_second = set(map(_wording, second.cases))
    cases = [case for case in first.cases if _wording(case) in in_second]
    if not cases:
        raise DocsCheckError(f"runs {first.id} and {second.id} have no question in common")
    rounds, shared = min(first.rounds, second.rounds), {(case.suite, case.id) for case in cases}
    scope = f"Compared the questions that both runs asked in the same words, with {first.id} as before."
    if (first.judge, first.judge_model) != (second.judge, second.judge_model):
        scope += " Their judges differ."
    size = len({_wording(case) for run in runs for case in run.cases})
    joined = {
        "id": f"{first.id}..{second.id}",
        "status": "finished",
        "cases": cases,
        "rounds": rounds,
        "arms": [run.arms[0].model_copy(update={"name": name}) for run, name in zip(runs, _NAMES, strict=True)],
        "is_informational": first.is_informational or second.is_informational,
        "comparison": Comparison(scope=scope, suite_size=size, is_paired=False),
    }
    return second.model_copy(update=joined), [
        trial.model_copy(update={"arm": name})
        for side, name in zip(trials, _NAMES, strict=True)
        for trial in side
        if trial.round <= rounds and (trial.suite, trial.case) in shared
    ]


def _check(first: Run, second: Run) -> None:
    if first.id == second.id:
        raise DocsCheckError(f"both runs are {first.id}: name two different ones")
    for run in (first, second):
        if len(run.arms) != 1:
            raise DocsCheckError(
                f"run {run.id} has {len(run.arms)} arms: see it with `docs-check bench report {run.id}`"
            )


def _wording(case: Case) -> tuple[str, ...]:
    if isinstance(case, TaskCase):
        return case.suite, case.task.model_dump_json()
    question = case.question
    return case.suite, question.id, question.question, question.ground_truth, *question.expect
