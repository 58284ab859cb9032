"""Puts the console's pages together, behind the guard."""

import os

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from docs_bench.console import docs, questions, results
from docs_bench.console.guards import Guard
from docs_bench.console.pages import FOLDER
from docs_check.config import Config


def build_console(config: Config) -> ASGIApp:
    routes = [route for pages in (results, questions, docs) for route in pages.routes(config)]
    static = Mount("/static", StaticFiles(directory=os.path.join(FOLDER, "static")))
    return Guard(Starlette(routes=[*routes, static]))
