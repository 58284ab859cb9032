"""`report.json`: all that a report says, computed from a run's stored trials alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import BaseModel

from docs_bench.comparing.comparison import Outcome, find_outcome
from docs_bench.records import FORMAT_VERSION, Arm, Run, Trial
from docs_bench.storing.totals import Spend, Totals, agent_spend, has_errored, judge_spend, total


class ArmSummary(BaseModel):
    name: str
    agent: str
    agent_version: str | None
    model: str | None
    docs: str
    overall: Totals
    suites: dict[str, Totals]
    spend: Spend


class ErrorCount(BaseModel):
    kind: str
    trials: int
    example: str


class Miss(BaseModel):
    """A case that an arm got wrong at least once."""

    suite: str
    case: str
    arm: str
    wrong: int
    judged: int
    why: str


class Summary(BaseModel):
    format_version: int = FORMAT_VERSION
    id: str
    status: str
    commit: str | None
    is_informational: bool
    noun: str = "question"  # or "task", which `questions` then counts
    questions: int
    rounds: int  # at most
    calls: int  # of the agent, retries included
    errors: int
    error_kinds: list[ErrorCount]
    unreadable_files: int
    trials_that_wrote: int
    overall: Totals
    spend: Spend
    judge_spend: Spend
    arms: list[ArmSummary]
    missed: list[Miss]


class ComparisonSummary(Outcome, Summary):
    pass


def summarize(run: Run, trials: Sequence[Trial], unreadable_files: int = 0) -> Summary:
    outcome = find_outcome(run, run.comparison, trials) if run.comparison else None
    # A comparison that stopped because its answer was in owes no further rounds.
    rounds = run.rounds if not outcome or outcome.is_cut_short else max((trial.round for trial in trials), default=0)
    overall, spend = total(trials, len(run.cases) * len(run.arms) * rounds), agent_spend(trials)
    summary = Summary(
        id=run.id,
        status=run.status,
        commit=run.commit,
        is_informational=run.is_informational,
        noun=run.noun,
        questions=len(run.cases),
        rounds=run.rounds,
        calls=spend.calls,
        errors=overall.errored,
        error_kinds=_error_kinds(trials),
        unreadable_files=unreadable_files,
        trials_that_wrote=sum(bool(trial.changed_files) for trial in trials),
        overall=overall,
        spend=spend,
        judge_spend=judge_spend(trials),
        arms=[_summarize_arm(run, arm, [each for each in trials if each.arm == arm.name], rounds) for arm in run.arms],
        missed=_misses(trials),
    )
    return ComparisonSummary(**dict(summary), **dict(outcome)) if outcome else summary


def _summarize_arm(run: Run, arm: Arm, trials: Sequence[Trial], rounds: int) -> ArmSummary:
    by_suite = defaultdict(list)
    for trial in trials:
        by_suite[trial.suite].append(trial)
    sizes = Counter(case.suite for case in run.cases)
    return ArmSummary(
        **arm.model_dump(include={"name", "agent", "agent_version", "model", "docs"}),
        overall=total(trials, len(run.cases) * rounds),
        suites={suite: total(by_suite[suite], size * rounds) for suite, size in sizes.items()},
        spend=agent_spend(trials),
    )


def _misses(trials: Sequence[Trial]) -> list[Miss]:
    """Those that are most often wrong come first."""
    grades = defaultdict(list)
    for trial in trials:
        if trial.grade and trial.grade.correct is not None:
            grades[trial.suite, trial.case, trial.arm].append(trial.grade)
    misses = [
        Miss(suite=suite, case=case, arm=arm, wrong=len(reasons), judged=len(judged), why=min(reasons))
        for (suite, case, arm), judged in sorted(grades.items())
        if (reasons := [grade.why for grade in judged if not grade.correct])
    ]
    return sorted(misses, key=lambda miss: -miss.wrong / miss.judged)


def _error_kinds(trials: Sequence[Trial]) -> list[ErrorCount]:
    messages = defaultdict(list)
    for trial in filter(has_errored, trials):
        if failure := trial.attempts[-1].failure:
            messages[failure.kind].append(failure.message)
    return [ErrorCount(kind=kind, trials=len(found), example=min(found)) for kind, found in sorted(messages.items())]
