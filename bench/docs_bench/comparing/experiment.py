"""Fixes a comparison before its first call: the two arms, the questions, and when to stop."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from docs_bench.agents import READER
from docs_bench.comparing.loading import loaded_by
from docs_bench.comparing.pairs import Pairs
from docs_bench.comparing.targeting import Target, target
from docs_bench.files.sources import Source, changed_paths, doc_diff, source_with_docs_of, work_tree_source
from docs_bench.records import Arm, Case, Comparison
from docs_bench.running.runner import KeepGoing
from docs_bench.suites import load_suites
from docs_bench.tasks.attempt_start import task_cases
from docs_bench.tasks.loading import load_tasks
from docs_check.change.git import Git
from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.paths import MARKDOWN_SUFFIXES, RST_SUFFIXES

BuildArm = Callable[[str, Source, str | None], Arm]  # from a name, a source and a profile
Side = tuple[Arm, Source]
_COMMITS_TRIED = 10


class Choice(NamedTuple):
    """The flags that choose cases."""

    suites: Sequence[str]
    asks_all: bool
    limit: int | None
    tasks: Sequence[str] = ()


def two_sides(config: Config, base: str | None, profiles: Sequence[str], build_arm: BuildArm) -> list[Side]:
    """Two profiles on the work tree, or else two versions of the docs."""
    if len(profiles) > 2:
        raise DocsCheckError("compare takes at most two profiles. `docs-check bench run --profile` takes more.")
    if len(profiles) == 2 and base:
        raise DocsCheckError("Compare either two profiles or, with --base, two versions of the docs.")
    today = work_tree_source(config)
    if len(profiles) == 2:
        first, second = (build_arm(name, today, name) for name in profiles)
        if _way_to_run(first, config) == _way_to_run(second, config):
            raise DocsCheckError(f"{first.name} and {second.name} would run the same agent, model and prompt.")
        return [(first, today), (second, today)]
    if today.commit is None:
        raise DocsCheckError("There is no commit yet, so there are no earlier docs. Commit, then edit a doc.")
    with closing(Git(str(today.root))) as repository:
        earlier = source_with_docs_of(config, repository.merge_base(base) if base else today.commit)
    profile = profiles[0] if profiles else None
    return [(build_arm(name, source, profile), source) for name, source in (("before", earlier), ("after", today))]


def _way_to_run(arm: Arm, config: Config) -> tuple[object, ...]:
    profile = config.profiles.get(arm.profile or "")
    own = (profile.command, profile.env or None) if profile else (None, None)
    return arm.agent, arm.model, arm.models, arm.template, *own


def base_of_last_edit(config: Config, today: Source) -> str | None:
    """The parent of the latest commit that changed docs."""
    endings = (*MARKDOWN_SUFFIXES, *RST_SUFFIXES, "readme", "rules", "docs/*.txt")
    with closing(Git(str(today.root))) as repository:
        walk = ("rev-list", "--first-parent", f"--max-count={_COMMITS_TRIED}", "HEAD", "--")
        edits = repository.run(*walk, *(f":(icase)*{ending}" for ending in endings)).split()
        parents = [parent for commit in edits if (parent := repository.commit_of(f"{commit}^"))]
    return next((commit for commit in parents if source_with_docs_of(config, commit).digest != today.digest), None)


def choose_questions(config: Config, sides: Sequence[Side], choice: Choice) -> tuple[Sequence[Case], Comparison]:
    (_, before), (arm, after) = sides
    everything = load_suites(config, choice.suites)
    changed = changed_paths(before, after)
    if choice.suites:
        found = Target(everything, f"The questions of {', '.join(choice.suites)} are asked, by --suite.")
    elif choice.asks_all or not changed:
        found = Target(everything, "Every question is asked.")
    else:
        found = target(everything, before, after)
    cases, scope = _limited(_gradable(found) if arm.agent == READER else found, choice.limit)
    return cases, _comparison(config, sides, scope, len(everything))


def choose_tasks(config: Config, sides: Sequence[Side], choice: Choice) -> tuple[Sequence[Case], Comparison]:
    cases = task_cases(config, load_tasks(config, choice.tasks)[: choice.limit])
    scope = "Each task runs from its own start in both arms."
    if sides[0][0].docs != sides[1][0].docs:
        scope += " Only the changed docs differ."
    return cases, _comparison(config, sides, scope, len(load_tasks(config)))


def _comparison(config: Config, sides: Sequence[Side], scope: str, suite_size: int) -> Comparison:
    (_, before), (arm, after) = sides
    changed = changed_paths(before, after)
    custom = config.agents.get(arm.agent)
    program = (custom and custom.like) or arm.agent
    loaded = [loaded_by(program, source) for source in (before, after)]
    return Comparison(
        scope=scope,
        suite_size=suite_size,
        changed_docs=changed,
        doc_diff=doc_diff(before, after),
        loaded_docs=[path for path in changed if any(path in each for each in loaded)],
    )


def stopping_rule(cases: Sequence[Case], arms: Sequence[Arm], cap: int) -> KeepGoing:
    return lambda trials, rounds: Pairs(cases, arms, trials, rounds).need_another_round(cap)


def _gradable(found: Target) -> Target:
    """The built-in reader runs without a judge."""
    cases = [case for case in found.cases if case.question.expect]
    if not cases:
        raise DocsCheckError("--scaffold has no judge, and none of these questions has `expect`. Try --all.")
    left_out = len(found.cases) - len(cases)
    return Target(cases, f"{found.scope} Those without `expect` ({left_out}) are left out.") if left_out else found


def _limited(found: Target, limit: int | None) -> Target:
    """After targeting, which may pick questions from anywhere in a suite."""
    seen: Counter[str] = Counter()
    cases = []
    for case in found.cases:
        seen[case.suite] += 1
        if limit is None or seen[case.suite] <= limit:
            cases.append(case)
    return found if cases == found.cases else Target(cases, f"{found.scope} --limit keeps {len(cases)} of them.")
