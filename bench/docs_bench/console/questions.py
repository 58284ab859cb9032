"""The pages that list and edit the questions. A suite and an id travel in the query, where any text is safe."""

import shlex
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from docs_bench.console import editing
from docs_bench.console.drafts import Draft, version_of
from docs_bench.console.pages import render
from docs_bench.records import Question
from docs_bench.suites import read_suite, suite_files
from docs_check.config import Config
from docs_check.errors import DocsCheckError

_DIFFICULTIES = ("easy", "medium", "hard")
_FAILURES = (DocsCheckError, OSError)
Form = dict[str, str]


class View(NamedTuple):
    """The query: a suite, its filters, and the question that is being edited."""

    suite: str = ""
    search: str = ""
    difficulty: str = ""
    tag: str = ""
    reviewed: str = ""  # "yes", "no", or either
    id: str = ""

    def url(self, action: str = "", question_id: str = "") -> str:
        query = {name: value for name, value in self._replace(id=question_id)._asdict().items() if value}
        return f"/questions{action and '/'}{action}?{urlencode(query)}"

    def only_suite(self, name: str) -> "View":
        return View(name)

    def shows(self, question: Question) -> bool:
        text = "\n".join([question.id, question.question, question.ground_truth, *question.expect, *question.tags])
        return (
            all(word in text.casefold() for word in self.search.casefold().split())
            and self.difficulty in ("", question.difficulty)
            and self.tag in ("", *question.tags)
            and self.reviewed in ("", "yes" if question.reviewed else "no")
        )


class Suite(NamedTuple):
    questions: list[Question]
    problem: str = ""


def routes(config: Config) -> list[Route]:
    def route(method: str, path: str, handle: Callable[[Config, View, Form], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            view = View(*(request.query_params.get(name, "") for name in View._fields))
            form = dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
            return await run_in_threadpool(handle, config, view, form)

        return Route(f"/questions{path}", endpoint, methods=[method])

    return [
        route("GET", "", _list),
        route("GET", "/edit", _edit),
        route("POST", "/edit", _save),
        route("POST", "/review", _review),
        route("POST", "/delete", _delete),
        route("POST", "/suites", _create_suite),
    ]


def _load(config: Config, name: str) -> Suite:
    try:
        return Suite(read_suite(editing.suite_path(config, name)))
    except _FAILURES as error:
        return Suite([], str(error))


def _list(config: Config, view: View, form: Form, refusal: Exception | None = None) -> Response:
    suites = {name: _load(config, name) for name in suite_files(config)}
    view = view._replace(suite=view.suite or min(suites, key=lambda name: bool(suites[name].problem), default=""))
    suite = suites.get(view.suite) or _load(config, view.suite)
    page = render(
        "questions.html",
        view=view,
        suites=suites,
        suite=suite,
        shown=[(question, version_of(question)) for question in suite.questions if view.shows(question)],
        difficulties=_difficulties(suite),
        tags=sorted({tag for question in suite.questions for tag in question.tags}),
        refusal=refusal,
        new_name=form.get("name", ""),
        quote=shlex.quote,
    )
    return HTMLResponse(page, _status(refusal) if refusal else 404 if view.suite and view.suite not in suites else 200)


def _edit(config: Config, view: View, form: Form) -> Response:
    suite = _load(config, view.suite)
    question = next((each for each in suite.questions if each.id == view.id), None)
    if suite.problem:
        return _list(config, view, form)
    if question:
        return _form(config, view, Draft.of(question), version_of(question))
    return _list(config, view, form, editing.Changed(view.id, None)) if view.id else _form(config, view, Draft(), "")


def _form(config: Config, view: View, draft: Draft, version: str, refusal: Exception | None = None) -> Response:
    values: dict[str, Any] = {"is_conflict": isinstance(refusal, editing.Changed), "current": None}
    if isinstance(refusal, editing.Changed):
        # The user now sees both, so the next save goes through: over the new version, or as a new question.
        if refusal.current:
            values["current"], version = refusal.current, version_of(refusal.current)
        else:
            view = view._replace(id="")
    values["difficulties"] = _difficulties(_load(config, view.suite), draft.difficulty)
    page = render("question_form.html", view=view, draft=draft, version=version, refusal=refusal, **values)
    return HTMLResponse(page, _status(refusal) if refusal else 200)


def _save(config: Config, view: View, form: Form) -> Response:
    draft, version = Draft.sent(form), form.get("version", "")
    try:
        path = editing.suite_path(config, view.suite)
        if view.id:
            editing.update(path, view.id, version, draft.changes_to)
        else:
            editing.add(path, draft)
    except _FAILURES as error:
        return _form(config, view, draft, version, error)
    # A filter could hide a new question.
    return RedirectResponse(view.url() if view.id else View(view.suite).url() + "#end", 303)


def _review(config: Config, view: View, form: Form) -> Response:
    try:
        path = editing.suite_path(config, view.suite)
        editing.update(path, view.id, form.get("version", ""), lambda question: {"reviewed": not question.reviewed})
    except _FAILURES as error:
        return _list(config, view, form, error)
    return RedirectResponse(view.url(), 303)


def _delete(config: Config, view: View, form: Form) -> Response:
    try:
        editing.delete(editing.suite_path(config, view.suite), view.id, form.get("version", ""))
    except _FAILURES as error:
        return _list(config, view, form, error)
    return RedirectResponse(view.url(), 303)


def _create_suite(config: Config, view: View, form: Form) -> Response:
    name = form.get("name", "").strip()
    try:
        editing.create_suite(config, name)
    except _FAILURES as error:
        return _list(config, view, form, error)
    return RedirectResponse(View(name).url(), 303)


def _difficulties(suite: Suite, *more: str) -> list[str]:
    return list(dict.fromkeys([*_DIFFICULTIES, *(question.difficulty for question in suite.questions), *more]))


def _status(refusal: Exception) -> int:
    return 409 if isinstance(refusal, editing.Changed) else 400
