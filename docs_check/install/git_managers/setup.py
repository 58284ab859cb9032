"""Finds out what a repository runs before a commit."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from docs_check.install.git_managers.config import Config
from docs_check.install.git_managers.managers import MANAGERS
from docs_check.install.git_managers.scripts import read_script
from docs_check.install.project import Project

_CONFIG_OPTION = re.compile(rb"hook-impl.*--config=['\"]?([^\s'\"]+)")


class Setup(NamedTuple):
    """At most one of `husky_script` and `config` is set."""

    hook: Path  # the file that git starts
    husky_script: Path | None = None
    config: Config | None = None
    is_manager_installed: bool = False

    @property
    def install_command(self) -> str:
        return f"{self.config.manager.name} install" if self.config else "npx husky"


def find_setup(project: Project) -> Setup:
    """The manager that git starts; else one that the repository is set up for."""
    hook = project.hooks_dir / "pre-commit"
    is_on = os.access(hook, os.X_OK)
    if _is_husky_folder(project):
        return Setup(hook, husky_script=project.hooks_dir.parent / hook.name, is_manager_installed=is_on)
    configs = find_configs(project)
    for config in configs:
        if is_on and config.manager.signature.search(read_script(hook)):
            return Setup(hook, config=config, is_manager_installed=True)
    if project.hooks_dir != default_hooks_dir(project):
        return Setup(hook)
    if (husky_script := default_husky_script(project)).parent.is_dir():
        return Setup(hook, husky_script=project.own_file(".husky") / husky_script.name)
    return Setup(hook, config=next(iter(configs), None))


def find_configs(project: Project) -> list[Config]:
    """Each manager's configs, the one that it reads first."""
    script = read_script(project.hooks_dir / "pre-commit")
    option = _CONFIG_OPTION.search(script)
    configs = []
    for manager in MANAGERS:
        chosen = [os.fsdecode(option[1])] if option and manager.signature.search(script) else []
        paths = dict.fromkeys(project.root / name for name in (*chosen, *manager.config_names))
        configs += [Config(project, manager, path) for path in paths if path.is_file()]
    return configs


def own_scripts(project: Project) -> list[Path]:
    """Where our hook may lie: managers rename it, or point git at another folder."""
    folders = dict.fromkeys([project.hooks_dir, default_hooks_dir(project)])
    return [
        folder / f"pre-commit{suffix}"
        for folder in folders
        if folder.is_relative_to(project.git_dir) or (folder == project.hooks_dir and not project.has_shared_hooks)
        for suffix in ("", ".legacy", ".old")
    ]


def default_hooks_dir(project: Project) -> Path:
    return (project.git_dir / "hooks").resolve()


def default_husky_script(project: Project) -> Path:
    return project.root / ".husky/pre-commit"


def _is_husky_folder(project: Project) -> bool:
    """husky 9 points git at `_`, a folder that it generates beside the user's scripts."""
    folder = project.hooks_dir
    is_husky = folder.parent.name == ".husky" or (folder / "h").is_file()
    return folder.name == "_" and is_husky and not project.has_shared_hooks
