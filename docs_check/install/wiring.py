"""A harness is wired through its settings or through a plugin. From here on the two look alike."""

from docs_check.errors import DocsCheckError
from docs_check.harnesses import load_harness
from docs_check.install.agent_hooks import agent_hooks_health, plan_agent_hooks, plan_agent_hooks_removal
from docs_check.install.agent_plugins import agent_plugin_health, plan_agent_plugin, plan_agent_plugin_removal
from docs_check.install.health import Health
from docs_check.install.plan import Step, changes
from docs_check.install.project import Project


def plan_wiring(project: Project, harness: str, force: bool) -> list[Step]:
    return (plan_agent_plugin if _is_plugin(harness) else plan_agent_hooks)(project, harness, force)


def plan_unwiring(project: Project, harness: str) -> list[Step]:
    return (plan_agent_plugin_removal if _is_plugin(harness) else plan_agent_hooks_removal)(project, harness)


def wiring_health(project: Project, harness: str) -> Health | None:
    return (agent_plugin_health if _is_plugin(harness) else agent_hooks_health)(project, harness)


def is_wired(project: Project, harness: str) -> bool:
    try:
        return bool(changes(plan_unwiring(project, harness)))
    except DocsCheckError:
        return False  # whoever plans to change these settings reports them


def _is_plugin(harness: str) -> bool:
    return load_harness(harness).TRAITS.is_plugin
