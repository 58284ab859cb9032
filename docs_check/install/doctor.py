"""What `docs-check doctor` finds."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from docs_check.config import load_config
from docs_check.errors import DocsCheckError
from docs_check.harnesses import HARNESS_NAMES
from docs_check.install.git_hook import git_hook_health, plan_git_hook
from docs_check.install.health import Health
from docs_check.install.plan import Note, Step, changes
from docs_check.install.project import Project
from docs_check.install.quetzal import note_quetzal_hooks
from docs_check.install.skills import plan_skills
from docs_check.install.wiring import plan_wiring, wiring_health


def examine(project: Project) -> list[Health]:
    """Run each installed hook."""
    checks = {name: partial(wiring_health, project, name) for name in HARNESS_NAMES}
    checks["git"] = partial(git_hook_health, project)
    installed = [health for hook, check in checks.items() if (health := _health(hook, check))]
    if obstacle := _obstacle_to_all(project):
        return [Health(health.hook, False, obstacle) if health.is_live else health for health in installed]
    return installed


def remarks(project: Project, hooks: list[Health]) -> list[str]:
    """What is worth mending, though it stops no hook."""
    renewals = plan_skills(project, [], force=False)
    for hook in (health.hook for health in hooks if health.is_live):
        with suppress(DocsCheckError):  # what init would refuse, it cannot renew
            renewals += _plan_renewal(project, hook)
    outdated = dict.fromkeys(project.show(step.path) for step in changes(renewals))
    lines = [f"{name} is out of date; `docs-check init` renews it." for name in outdated]
    if not hooks:
        lines += filter(None, [_obstacle_to_all(project), "No hook is installed. Run: docs-check init"])
    return lines + [step.text for step in note_quetzal_hooks(project) if isinstance(step, Note)]


def _plan_renewal(project: Project, hook: str) -> list[Step]:
    return plan_git_hook(project) if hook == "git" else plan_wiring(project, hook, force=False)


def _health(hook: str, check: Callable[[], Health | None]) -> Health | None:
    try:
        return check()
    except DocsCheckError as error:
        return Health(hook, False, str(error))


def _obstacle_to_all(project: Project) -> str | None:
    if os.environ.get("DOCS_CHECK_HOOKS", "").lower() == "off":
        return "DOCS_CHECK_HOOKS=off silences every hook; unset it"
    try:
        load_config(str(project.root))
    except DocsCheckError as error:
        return f"nothing is checked while the settings are broken: {error}"
    return None
