"""docs-check.toml: written once, and afterwards only edited in place."""

import os
from pathlib import Path

import tomlkit

from docs_check.config import CONFIG_FILE, CONFIG_VARIABLE, DEFAULT_README_DETAIL, README_DETAIL, Config, load_config
from docs_check.errors import DocsCheckError
from docs_check.install.plan import Remove, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.quetzal import QUETZAL_FILE, carry_over
from docs_check.install.render import render
from docs_check.install.text import edit_text

_PURPOSE = "settings"


def has_settings(project: Project) -> bool:
    return _path(project).exists() or (project.root / QUETZAL_FILE).exists()


def plan_config(project: Project, readme_detail: str | None) -> tuple[list[Step], Config]:
    """The plan, and the settings whose folders hold once it is applied."""
    if readme_detail is not None and readme_detail not in README_DETAIL:
        levels = ", ".join(README_DETAIL)
        raise DocsCheckError(f"--readme-detail cannot be {readme_detail!r}; use one of: {levels}")
    config = load_config(str(project.root))  # with broken settings, the hooks would check nothing
    path = _path(project)
    notes: list[Step] = []
    after = before = read_file(path)
    if before is None and (quetzal := read_file(project.root / QUETZAL_FILE)) is not None:
        after, config, notes = carry_over(project, quetzal)
    if after is None:
        after = _first_file(readme_detail or DEFAULT_README_DETAIL)
    elif readme_detail:
        path = project.own_file(CONFIG_FILE) if path.is_symlink() else path
        after = edit_text(after, lambda text: _with_budget(text, README_DETAIL[readme_detail]))
    return [Write(path, before, after, _PURPOSE), *notes], config


def plan_config_removal(project: Project) -> list[Step]:
    """Only a file that holds nothing of the user's."""
    path = project.root / CONFIG_FILE
    content = b"" if path.is_symlink() else read_file(path) or b""
    return [Remove(path, _PURPOSE)] if content.replace(b"\r\n", b"\n") in map(_first_file, README_DETAIL) else []


def _path(project: Project) -> Path:
    named = os.environ.get(CONFIG_VARIABLE)
    return Path(named).resolve() if named else project.root / CONFIG_FILE


def _first_file(readme_detail: str) -> bytes:
    return render(CONFIG_FILE, budget=README_DETAIL[readme_detail]).encode()


def _with_budget(text: str, budget: dict[str, int]) -> str:
    document = tomlkit.parse(text)
    table = document.setdefault("docs_check", tomlkit.table())
    for key, value in budget.items():
        if table.get(key) != value:
            table[key] = value
    return tomlkit.dumps(document)
