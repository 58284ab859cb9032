"""The git pre-commit hook, under whatever manages the repository's hooks."""

import os
from pathlib import Path

from docs_check.errors import DocsCheckError
from docs_check.install.git_managers.config import Config
from docs_check.install.git_managers.managers import LEFTHOOK, NAME
from docs_check.install.git_managers.scripts import (
    left_to_user,
    plan_hook_script,
    plan_husky_script,
    plan_script_removal,
    runs_us,
)
from docs_check.install.git_managers.setup import Setup, default_husky_script, find_configs, find_setup, own_scripts
from docs_check.install.git_managers.shell import stand_in_block
from docs_check.install.health import Health, probe
from docs_check.install.launcher import git_block
from docs_check.install.plan import Note, Step, Write
from docs_check.install.project import Project

_MEND = "run `docs-check init --git-hook`"


def plan_git_hook(project: Project) -> list[Step]:
    setup = find_setup(project)
    if setup.config:
        plan = _plan_config(setup.config)
    elif setup.husky_script:
        plan = plan_husky_script(project, setup.husky_script, git_block())
    else:
        plan = []
    if setup.is_manager_installed:
        return plan + (_plan_leftovers(project, keep=None) if _is_complete(plan) else [])
    if setup.husky_script and setup.husky_script.parent == project.hooks_dir.parent:
        return [*plan, Note(f"git runs no hook in this work tree until you run: {setup.install_command}")]
    return plan + _plan_direct(project, setup, is_stand_in=bool(plan) and _is_complete(plan))


def plan_git_hook_removal(project: Project) -> list[Step]:
    plan = [step for path in _scripts(project) for step in plan_script_removal(path)]
    configs = {config.name: config for config in reversed(find_configs(project))}
    return plan + [step for config in configs.values() for step in config.plan_removal()]


def git_hook_health(project: Project) -> Health | None:
    try:
        return _health(project, find_setup(project))
    except DocsCheckError as error:
        return Health("git", False, str(error).partition(". Mend")[0])


def _plan_config(config: Config) -> list[Step]:
    plan = config.plan_entry()
    if config.manager is not LEFTHOOK and any(isinstance(step, Write) and not step.is_done for step in plan):
        plan.append(Note(f"{config.manager.name} stops a commit while its config is unstaged: git add {config.name}"))
    return plan


def _is_complete(plan: list[Step]) -> bool:
    """A plan of nothing but notes installs nothing."""
    return not plan or not all(isinstance(step, Note) for step in plan)


def _plan_direct(project: Project, setup: Setup, is_stand_in: bool) -> list[Step]:
    """A hook that git starts itself. Installing a manager would switch on other checks, which is not ours to do."""
    if project.has_shared_hooks:
        reason = f"git takes its hooks from {project.hooks_dir}, which is not this repository's own"
        return [] if runs_us(setup.hook) else [left_to_user(reason)]
    plan = plan_hook_script(project, setup.hook, stand_in_block() if is_stand_in else git_block())
    return plan + (_plan_leftovers(project, keep=setup.hook) if _is_complete(plan) else [])


def _plan_leftovers(project: Project, keep: Path | None) -> list[Step]:
    return [step for path in own_scripts(project) if path != keep for step in plan_script_removal(path)]


def _scripts(project: Project) -> list[Path]:
    paths = [*own_scripts(project), find_setup(project).husky_script, default_husky_script(project)]
    return [path for path in dict.fromkeys(paths) if path and path.parent == path.parent.resolve()]


def _health(project: Project, setup: Setup) -> Health | None:
    if runs_us(setup.hook):
        return _script_health(project, setup.hook, shown=setup.hook)
    if setup.is_manager_installed:
        if setup.husky_script and runs_us(setup.husky_script):
            return _script_health(project, setup.hook, shown=setup.husky_script)
        if setup.config and setup.config.entry():
            return _config_health(setup.config)
        legacy = setup.hook.with_suffix(".legacy")  # pre-commit and prek run the hook that they replaced
        if setup.config and setup.config.manager is not LEFTHOOK and runs_us(legacy):
            return _script_health(project, legacy, shown=legacy)
    problem = _why_unreached(project, setup)
    return Health("git", False, problem) if problem else None


def _why_unreached(project: Project, setup: Setup) -> str | None:
    """None where there is nothing of ours to reach."""
    if (setup.config and setup.config.entry()) or (setup.husky_script and runs_us(setup.husky_script)):
        return f"the hook manager is not installed in this work tree; run `{setup.install_command}`"
    names = [project.show(path) for path in _scripts(project) if runs_us(path)]
    names += [config.name for config in find_configs(project) if config.entry()]
    if not names:
        return None
    advice = "have that run `docs-check hook git`" if project.has_shared_hooks else _MEND
    return f"it is in {names[0]}, but git runs {project.show(setup.hook)}, which does not lead there; {advice}"


def _script_health(project: Project, hook: Path, shown: Path) -> Health:
    if not os.access(hook, os.X_OK):
        return Health("git", False, f"{project.show(hook)} is not executable; {_MEND}")
    if shown != hook and os.environ.get("HUSKY") == "0":
        return Health("git", False, "HUSKY=0 is set, which switches husky off")
    # Like git, sh also starts a script that has no `#!` line.
    problem = probe(["sh", "-c", '"$0"', str(hook)], project.root)
    return Health("git", problem is None, problem or project.show(shown))


def _config_health(config: Config) -> Health:
    """Runs the entry without its manager, which would set unstaged work aside and may download other hooks."""
    place = f"{config.name}, run by {config.manager.name}"
    if switch := _switch_that_skips(config):
        return Health("git", False, f"{switch} switches it off")
    if not config.command():
        return Health("git", True, f"{place} from its own copy of docs-check (not tried)")
    problem = probe(config.command(), config.project.root)
    return Health("git", problem is None, problem or place)


def _switch_that_skips(config: Config) -> str | None:
    is_lefthook = config.manager is LEFTHOOK
    if is_lefthook and os.environ.get("LEFTHOOK") in ("0", "false"):
        return "the variable LEFTHOOK"
    variable = "LEFTHOOK_EXCLUDE" if is_lefthook else "SKIP"
    if NAME in map(str.strip, os.environ.get(variable, "").split(",")):
        return f"the variable {variable}"
    return f"`skip` or `stages` in {config.name}" if config.is_skipped() else None
