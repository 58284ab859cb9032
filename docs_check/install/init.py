"""The plan of `docs-check init`."""

from pathlib import Path
from typing import NamedTuple

from docs_check.errors import DocsCheckError
from docs_check.harnesses import HARNESS_NAMES, load_harness
from docs_check.install.config_file import plan_config
from docs_check.install.folders import plan_folders
from docs_check.install.git_hook import plan_git_hook
from docs_check.install.journal import plan_journal
from docs_check.install.launcher import plan_record
from docs_check.install.plan import Change, Note, Step, Write, apply, changes
from docs_check.install.project import Project
from docs_check.install.quetzal import note_quetzal_hooks
from docs_check.install.skills import SKILL_PURPOSE, plan_skills
from docs_check.install.uninstall import files_holding_ours
from docs_check.install.wiring import plan_wiring


class Choices(NamedTuple):
    agents: list[str]  # harness names, or "all"
    git_hook: bool
    hooks: bool
    readme_detail: str | None  # None keeps the budgets of an existing docs-check.toml
    force: bool


def plan_init(project: Project, choices: Choices) -> list[Step]:
    harnesses = named_harnesses(choices.agents)
    plan, config = plan_config(project, choices.readme_detail)
    plan += plan_folders(project, config)
    if choices.hooks:
        plan += _plan_hooks(project, harnesses, choices)
    plan += plan_skills(project, harnesses, choices.force)
    _check_one_write_each(project, plan)
    return plan + note_quetzal_hooks(project)


def install(project: Project, plan: list[Step]) -> None:
    # To put back a file that holds our part already would not remove it. And a skill stays or goes as a whole.
    left_out = files_holding_ours(project) | {step.path for step in changes(plan) if step.purpose == SKILL_PURPOSE}
    apply(plan_journal(project, plan, left_out) + plan)


def named_harnesses(agents: list[str]) -> list[str]:
    named = [name for name in dict.fromkeys(agents) if name != "all"]
    for name in named:
        load_harness(name)  # rejects an unknown name
    return list(HARNESS_NAMES) if "all" in agents else named


def files_to_commit(project: Project, applied: list[Change]) -> list[str]:
    """Without those that git ignores, which stay in this clone."""
    from git import Git

    paths = (step.path for step in applied if isinstance(step, Write))
    names = [
        project.show(path)
        for path in paths
        if path.is_relative_to(project.root) and not path.is_relative_to(project.git_dir)
    ]
    if not names:
        return []
    listing = Git(project.root)(literal_pathspecs=True).ls_files("-zco", "--exclude-standard", "--", *names)
    return [name for name in names if name in listing.split("\0")]


def _plan_hooks(project: Project, harnesses: list[str], choices: Choices) -> list[Step]:
    plan: list[Step] = []
    for harness in harnesses:
        plan += plan_wiring(project, harness, choices.force)
        if trust_step := load_harness(harness).TRAITS.trust_step:
            plan.append(Note(f"{harness}: {trust_step}"))
    if choices.git_hook:
        plan += plan_git_hook(project)
    return plan + plan_record(project)


def _check_one_write_each(project: Project, plan: list[Step]) -> None:
    """Links can make two programs' settings one file, where the second write would undo the first."""
    writes: dict[Path, Write] = {}
    for step in changes(plan):
        if isinstance(step, Write) and (first := writes.setdefault(step.path, step)).after != step.after:
            raise DocsCheckError(
                f"{project.show(step.path)} would hold both the {first.purpose} and the {step.purpose}. "
                "Nothing was written. Replace the link to it with a copy."
            )
