"""docs-check.toml: written once, and afterwards only edited in place."""

import os
from pathlib import Path

import tomlkit

from docs_check.config import CONFIG_FILE, CONFIG_VARIABLE, DEFAULT_README_DETAIL, README_DETAIL, load_config
from docs_check.errors import DocsCheckError
from docs_check.install.plan import Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.render import render
from docs_check.install.text import edit_text


def plan_config(project: Project, readme_detail: str | None) -> list[Step]:
    if readme_detail is not None and readme_detail not in README_DETAIL:
        levels = ", ".join(README_DETAIL)
        raise DocsCheckError(f"--readme-detail cannot be {readme_detail!r}; use one of: {levels}")
    load_config(str(project.root))  # with broken settings, the hooks would check nothing
    named = os.environ.get(CONFIG_VARIABLE)
    path = Path(named).resolve() if named else project.root / CONFIG_FILE
    budget = README_DETAIL[readme_detail or DEFAULT_README_DETAIL]
    after = before = read_file(path)
    if before is not None and readme_detail:
        path = path if named else project.own_file(CONFIG_FILE)
        after = edit_text(before, lambda text: _with_budget(text, budget))
    if after is None:
        after = render(CONFIG_FILE, budget=budget).encode()
    return [Write(path, before, after, "settings")]


def _with_budget(text: str, budget: dict[str, int]) -> str:
    document = tomlkit.parse(text)
    table = document.setdefault("docs_check", tomlkit.table())
    for key, value in budget.items():
        if table.get(key) != value:
            table[key] = value
    return tomlkit.dumps(document)
