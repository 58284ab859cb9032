"""The page of today's audit."""

from itertools import groupby

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from docs_bench.console.auditing import Audit, Auditor
from docs_bench.console.pages import render
from docs_check.config import Config
from docs_check.output.text import summary_of

_PATIENCE_SECONDS = 0.2


def routes(config: Config) -> list[Route]:
    auditor = Auditor(config.target_repo)

    def start(request: Request) -> Response:
        auditor.start()
        return follow(request)

    def follow(request: Request) -> Response:
        is_running = not auditor.idle.wait(_PATIENCE_SECONDS)
        page = _page(auditor.outcome, auditor.progress if is_running else None)
        return HTMLResponse(page.encode(errors="replace"))  # a path need not be UTF-8

    return [Route("/docs", start), Route("/docs/progress", follow)]


def _page(outcome: Audit | str | None, progress: tuple[str, float] | None) -> str:
    if not isinstance(outcome, Audit):
        return render("docs.html", progress=progress, audit=None, problem=outcome)
    findings = sorted(outcome.report.findings, key=lambda finding: (finding.path, finding.line, finding.column))
    return render(
        "docs.html",
        progress=progress,
        audit=outcome,
        problem=None,
        summary=summary_of(outcome.report, "docs-check --all"),
        files={path: list(group) for path, group in groupby(findings, lambda finding: finding.path)},
    )
