"""The plan of `docs-check init`."""

from typing import NamedTuple

from docs_check.harnesses import HARNESS_NAMES, load_harness
from docs_check.install.agent_hooks import plan_agent_hooks
from docs_check.install.config_file import plan_config
from docs_check.install.git_hook import plan_git_hook
from docs_check.install.launcher import plan_record
from docs_check.install.plan import Step
from docs_check.install.project import Project


class Choices(NamedTuple):
    agents: list[str]  # harness names or "all"; none means all
    git_hook: bool
    hooks: bool
    readme_detail: str | None  # None keeps the budgets of an existing docs-check.toml
    force: bool


def plan_init(project: Project, choices: Choices) -> list[Step]:
    harnesses = _harnesses(choices.agents)
    plan = plan_config(project, choices.readme_detail)
    if not choices.hooks:
        return plan
    for harness in harnesses:
        plan += plan_agent_hooks(project, harness, choices.force)
    if choices.git_hook:
        plan += plan_git_hook(project)
    return plan + plan_record(project)


def _harnesses(agents: list[str]) -> list[str]:
    named = [name for name in dict.fromkeys(agents) if name != "all"]
    for name in named:
        load_harness(name)  # rejects an unknown name
    return named if named and "all" not in agents else list(HARNESS_NAMES)
