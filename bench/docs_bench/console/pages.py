"""Turns a template into a page. Every value is escaped."""

import os

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from docs_bench.reports import figures
from docs_check.data import data_folder
from docs_check.output.text import count

FOLDER = os.path.join(data_folder("templates"), "console")

environment = Environment(
    loader=FileSystemLoader(FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
environment.globals.update(figures=figures, count=count, stylesheet=None)


def render(name: str, **values: object) -> str:
    return environment.get_template(name).render(values)
