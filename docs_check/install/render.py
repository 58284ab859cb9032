"""Fills the Jinja files in hooks/ and templates/."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from docs_check.data import data_folder

_ENVIRONMENT = Environment(
    loader=FileSystemLoader([data_folder("hooks"), data_folder("templates")]),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def render(name: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(f"{name}.jinja").render(values)
