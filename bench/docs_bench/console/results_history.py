"""The history page: the latest result, each suite's trends, and a card for each run."""

import math
from collections import defaultdict
from typing import NamedTuple

from docs_bench.console.charts import Reading
from docs_bench.console.results_run import RunView, render_results, view_of
from docs_bench.console.results_summaries import Summaries
from docs_bench.storing.store import Store
from docs_bench.storing.summary import ArmSummary, ComparisonSummary, Summary
from docs_bench.storing.totals import Totals
from docs_check.errors import DocsCheckError

CARDS_PER_PAGE = 24


class Series(NamedTuple):
    """Different agents, models and profiles are not joined by one line."""

    suite: str
    answerer: str
    is_informational: bool


class Trend(NamedTuple):
    series: Series
    accuracy: list[Reading]
    tokens: list[Reading]
    tokens_are_estimate: bool


def history_page(store: Store, summaries: Summaries, page: int) -> str:
    ids = store.ids()
    pages = max(math.ceil(len(ids) / CARDS_PER_PAGE), 1)
    page = min(max(page, 1), pages)
    with_card = ids[(page - 1) * CARDS_PER_PAGE : page * CARDS_PER_PAGE]
    found: dict[str, Summary] = {}
    cards: list[RunView] = []
    problems = []
    for run_id in ids:
        try:
            summary, unreadable = summaries.get(run_id, checks_each_trial=run_id in with_card)
            if run_id in with_card:
                cards.append(view_of(store.load(run_id), summary, unreadable))
            found[run_id] = summary
        except (DocsCheckError, OSError) as error:
            problems.append(str(error))
    # One run's tasks are seldom the next one's, so they make no trend.
    on_questions = {run_id: summary for run_id, summary in found.items() if summary.noun == "question"}
    values = {"cards": cards, "problems": problems, "page": page, "pages": pages, "runs": len(found)}
    return render_results(
        "history.html", trends=_trends(on_questions), has_tasks=len(on_questions) < len(found), **values
    )


def _trends(summaries: dict[str, Summary]) -> list[Trend]:
    """From runs that are newest first. The series that ran last comes first."""
    found: dict[Series, list[tuple[str, Totals, bool]]] = defaultdict(list)
    for run_id, summary in summaries.items():
        for arm in _current_arms(summary):
            for suite, totals in arm.suites.items():
                series = Series(suite, _answerer(arm), summary.is_informational)
                found[series].append((run_id, totals, _is_partial(summary, totals)))
    return [_trend(series, entries[::-1]) for series, entries in found.items()]


def _trend(series: Series, entries: list[tuple[str, Totals, bool]]) -> Trend:
    return Trend(
        series,
        [Reading(run, totals.accuracy, partial) for run, totals, partial in entries if totals.accuracy is not None],
        [Reading(run, totals.tokens, partial) for run, totals, partial in entries if totals.tokens is not None],
        any(totals.tokens_are_estimate for _, totals, _ in entries),
    )


def _current_arms(summary: Summary) -> list[ArmSummary]:
    """An arm with earlier docs is no part of a trend."""
    return [arm for arm in summary.arms if arm.docs == summary.arms[-1].docs]


def _answerer(arm: ArmSummary) -> str:
    name = None if arm.name in ("default", "after") else arm.name
    return ", ".join(dict.fromkeys(filter(None, (name, arm.agent, arm.model))))


def _is_partial(summary: Summary, totals: Totals) -> bool:
    is_targeted = isinstance(summary, ComparisonSummary) and summary.questions < summary.suite_size
    return is_targeted or totals.judged < totals.planned
