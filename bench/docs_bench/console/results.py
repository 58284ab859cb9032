"""The routes that show results. What a request names is looked up among the stored names, and never used as a path."""

from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from docs_bench.console.results_history import history_page
from docs_bench.console.results_run import RunView, render_results, run_page, view_of
from docs_bench.console.results_summaries import Summaries
from docs_bench.records import Case
from docs_bench.storing.store import Store
from docs_bench.tasks.results import Result, collect
from docs_check.config import Config
from docs_check.errors import DocsCheckError

_Found = TypeVar("_Found")


class _NotFound(DocsCheckError):
    pass


def routes(config: Config) -> list[Route]:
    pages = _Pages(Store(config.results_dir))
    paths = {
        "/": pages.history,
        "/tasks": pages.tasks,
        "/runs/{run}": pages.run,
        "/runs/{run}/suite": pages.suite,
        "/runs/{run}/case": pages.case,
        "/runs/{run}/trial": pages.trial,
    }
    return [_route(path, page) for path, page in paths.items()]


def _route(path: str, page: Callable[[Request], str]) -> Route:
    def respond(request: Request) -> HTMLResponse:
        try:
            return HTMLResponse(page(request))
        except (DocsCheckError, OSError) as error:
            status = 404 if isinstance(error, _NotFound) else 500
            return HTMLResponse(render_results("problem.html", problem=error), status)

    return Route(path, respond)


class _Pages:
    def __init__(self, store: Store) -> None:
        self._store, self._summaries = store, Summaries(store)

    def history(self, request: Request) -> str:
        return history_page(self._store, self._summaries, _number(request, "page"))

    def tasks(self, request: Request) -> str:
        report = collect(Store(self._store.folder))
        rows: dict[str, dict[str, Result]] = {}
        for result in report.results:
            rows.setdefault(result.task, {})[result.tool] = result
        return render_results("tasks.html", report=report, rows=rows)

    def run(self, request: Request) -> str:
        return run_page(self._view(request))

    def suite(self, request: Request) -> str:
        view, suite = self._view(request), request.query_params.get("suite")
        cases = _found([case for case in view.run.cases if case.suite == suite], "suite in this run")
        return render_results("suite.html", view=view, suite=suite, cases=cases)

    def case(self, request: Request) -> str:
        view = self._view(request)
        return render_results("case.html", view=view, case=_case(view, request))

    def trial(self, request: Request) -> str:
        view = self._view(request)
        case, arms = _case(view, request), {arm.name: arm for arm in view.run.arms}
        arm = _found(arms.get(request.query_params.get("arm", "")), "arm in this run")
        slot = view.slot(case, arm.name, _number(request, "round"))
        _found(slot.trial or slot.problem, "trial in this run")
        return render_results("trial.html", view=view, case=case, slot=slot)

    def _view(self, request: Request) -> RunView:
        run_id = request.path_params["run"]
        _found(run_id in self._store.ids(), "run")
        return view_of(self._store.load(run_id), *self._summaries.get(run_id))


def _case(view: RunView, request: Request) -> Case:
    query = request.query_params
    return _found(view.cases.get((query.get("suite", ""), query.get("case", ""))), "case in this run")


def _number(request: Request, name: str) -> int:
    try:
        return int(request.query_params.get(name, "1"))
    except ValueError:
        raise _NotFound(f"There is no such {name}.") from None


def _found(value: _Found | None, what: str) -> _Found:
    if not value:
        raise _NotFound(f"There is no such {what}.")
    return value
