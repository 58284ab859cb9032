"""Starts, resumes and scores runs. Whatever can be checked is checked before the first call."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from typing import TYPE_CHECKING

import typer

from docs_bench.agents import READER, load_agent
from docs_bench.agents.program import Program
from docs_bench.cli.options import Options
from docs_bench.cluster import agent_on, open_cluster
from docs_bench.files.sources import TASK_START, WORK_TREE, Source, no_source, source_with_docs_of, work_tree_source
from docs_bench.prompts import question_prompt, task_prompt
from docs_bench.records import Arm, Case, Comparison, Limits, QuestionCase, Run
from docs_bench.running.budget import Ending
from docs_bench.running.plan import planned_calls, render_plan
from docs_bench.running.progress import say
from docs_bench.storing.store import Store, StoredRun, new_run_id
from docs_bench.suites import load_suites, suite_digest
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.output.text import count

if TYPE_CHECKING:
    from docs_bench.cluster.driver import Cluster
    from docs_bench.running.runner import KeepGoing


def start_run(
    config: Config,
    options: Options,
    arms_with_sources: Sequence[tuple[Arm, Source]],
    cases: Sequence[Case],
    rounds: int,
    comparison: Comparison | None = None,
    keep_going: "KeepGoing | None" = None,
) -> StoredRun:
    """Exits in place of returning after `--plan`, an interrupt, or a fault that no retry mends."""
    arms, sources = zip(*arms_with_sources, strict=True)
    run = Run(
        id=new_run_id(),
        started_at=datetime.now(UTC),
        tool_version=version("docs-check"),
        commit=sources[0].commit,
        is_dirty=sources[0].is_dirty,
        suite_digest=suite_digest(cases),
        seed=secrets.randbits(32),
        cases=list(cases),
        arms=list(arms),
        rounds=rounds,
        limits=_limits(Limits(), options),
        is_scored=options.score,
        is_informational=all(arm.agent == READER for arm in arms),
        comparison=comparison,
        denies_writes=options.deny_writes,
        pack=options.pack,
    )
    if not run.is_informational and run.question_cases:
        run.judge, run.judge_model = _judge(run, options, config)
    _validate(run, config, options)
    with open_cluster(options.scheduler) as cluster:
        _preflight(run, config, cluster)
        if run.task_cases:
            _check_write_modes(run, config, options)
        programs = {(arm.agent, arm.profile) for arm in arms}
        versions = {(name, profile): agent_on(cluster, name, config, profile).version() for name, profile in programs}
        run.arms = [arm.model_copy(update={"agent_version": versions[arm.agent, arm.profile]}) for arm in arms]
        stored = Store(config.results_dir).create(run)
        with stored.locked():
            say(f"Run {run.id}. {planned_calls(run, config)}")
            _carry_out(stored, config, sources, keep_going, cluster)
    return stored


def resume_run(config: Config, options: Options, stored: StoredRun, keep_going: "KeepGoing | None" = None) -> StoredRun:
    """The cases, arms and judge are the run's own. Only the limits can change."""
    with stored.locked():
        sources = _unchanged_sources(stored.run, config)
        _check_cases_unchanged(stored.run, config)
        limits = _limits(stored.run.limits, options)
        _validate(stored.run.model_copy(update={"limits": limits}), config, options)
        with open_cluster(options.scheduler) as cluster:
            _preflight(stored.run, config, cluster)
            stored.update(limits=limits, status="started")
            say(f"Resuming run {stored.run.id}. {planned_calls(stored.run, config)} What is stored is not asked again.")
            _carry_out(stored, config, sources, keep_going, cluster)
    return stored


def score_run(config: Config, options: Options, stored: StoredRun) -> Ending | None:
    from docs_bench.running.runner import Runner

    with stored.locked():
        judge, model = _judge(stored.run, options, config)
        changes = {"judge": judge, "judge_model": model, "limits": _limits(stored.run.limits, options)}
        stored.run = stored.run.model_copy(update={**changes, "is_scored": True})
        runner = Runner(stored, config)
        waiting = runner.awaiting_grade()
        judged = sum(isinstance(slot.case, QuestionCase) and not slot.case.question.expect for slot in waiting)
        if judged and not judge:
            if judged == len(waiting):
                raise DocsCheckError("No model answered in this run, so it has no judge. Name one with --judge.")
            judged = 0
        if judge and judged:
            load_agent(judge, config, stored.run.judge_profile).preflight(model)
        say(f"Run {stored.run.id}. {count(len(waiting), 'answer')} to grade, with {count(judged, 'judge call')}.")
        if not waiting:
            return None
        stored.update()
        ending = runner.score()
    _announce(ending, f"docs-check bench score {stored.run.id}")
    return ending


def _carry_out(
    stored: StoredRun,
    config: Config,
    sources: Sequence[Source],
    keep_going: "KeepGoing | None",
    cluster: "Cluster | None",
) -> None:
    from docs_bench.running.runner import Runner  # late, since `--plan` needs none of it

    with _failed_on_error(stored):
        ending = Runner(stored, config, cluster).run(sources, keep_going)
    stored.update(status=ending.status if ending else "finished")
    _announce(ending, resume_command(stored.run))


def resume_command(run: Run) -> str:
    name = "compare" if run.comparison else "task run" if run.task_cases else "run"
    return f"docs-check bench {name} --resume {run.id}"


@contextmanager
def _failed_on_error(stored: StoredRun) -> Iterator[None]:
    try:
        yield
    except Exception:
        stored.update(status="failed")
        raise


def _announce(ending: Ending | None, command: str) -> None:
    if ending:
        say(f"The run stopped because {ending.reason}\nWhat was paid for is stored. To go on: {command}")
        if ending.exit_code:
            raise typer.Exit(ending.exit_code)


def _limits(earlier: Limits, options: Options) -> Limits:
    given = {name: value for name in Limits.model_fields if (value := getattr(options, name)) is not None}
    return earlier.model_copy(update=given)


def _judge(run: Run, options: Options, config: Config) -> tuple[str | None, str | None]:
    """By default the first arm's agent and model, which are known to work here. One judge serves all arms."""
    if options.judge == READER:
        raise DocsCheckError("The built-in reader cannot judge. Name an agent program with --judge.")
    known = [(run.judge, run.judge_model), *((arm.agent, arm.model) for arm in run.arms)]
    judge = options.judge or next((name for name, _ in known if name not in (None, READER)), None)
    if judge is None:
        return None, None
    if options.judge:
        load_agent(judge, config)
    return judge, options.judge_model or next((model for name, model in known if name == judge), None)


def _validate(run: Run, config: Config, options: Options) -> None:
    """With `--plan` it prints the plan and exits, whether or not the programs are installed."""
    for arm in run.arms:
        for case in run.cases:
            if isinstance(case, QuestionCase):
                question_prompt(case.question, case.roots, arm.template)
            else:
                task_prompt(case.text, arm.template)
    if options.plan:
        print(render_plan(run, config, options.output_format))
        raise typer.Exit


def _preflight(run: Run, config: Config, cluster: "Cluster | None") -> None:
    called = [(arm.agent, arm.model, arm.profile) for arm in run.arms]
    if run.judge and run.is_scored and not all(case.question.expect for case in run.question_cases):
        called.append((run.judge, run.judge_model, run.judge_profile))
    for name, model, profile in called:
        agent_on(cluster, name, config, profile).preflight(model)


def _check_write_modes(run: Run, config: Config, options: Options) -> None:
    for arm in run.arms:
        agent = load_agent(arm.agent, config, arm.profile)
        if not isinstance(agent, Program):
            continue
        if run.denies_writes and not agent.adapter.reports_refusals:
            raise DocsCheckError(f"{arm.agent} does not report refused edits. For --deny-writes, use claude-code.")
        if agent.adapter.writes_unsandboxed and not options.allow_unsandboxed:
            raise DocsCheckError(
                f"{arm.agent} writes here in a mode that approves every command, also outside its workspace."
                " To accept that, as in a container, add --allow-unsandboxed."
            )


def _unchanged_sources(run: Run, config: Config) -> list[Source]:
    makers = {WORK_TREE: work_tree_source, TASK_START: no_source}
    sources = {
        docs: makers[docs](config) if docs in makers else source_with_docs_of(config, docs)
        for docs in {arm.docs for arm in run.arms}
    }
    if any(sources[arm.docs].digest != arm.digest for arm in run.arms):
        raise _cannot_resume(run, "the repository's files")
    return list(sources.values())


def _check_cases_unchanged(run: Run, config: Config) -> None:
    if run.task_cases:
        return  # the run holds each task whole, and the commit of its start
    cases = load_suites(config, [case.suite for case in run.cases])
    today = {(case.suite, case.id): case for case in cases}
    kept = [today[key] for case in run.cases if (key := (case.suite, case.id)) in today]
    if suite_digest(kept) != run.suite_digest:
        raise _cannot_resume(run, "its questions")


def _cannot_resume(run: Run, what: str) -> DocsCheckError:
    return DocsCheckError(f"Run {run.id} cannot go on: {what} have changed. Put them back, or start a new run.")
