"""The plan of `docs-check uninstall`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from docs_check.config import CONFIG_FILE, load_config
from docs_check.errors import DocsCheckError
from docs_check.harnesses import HARNESS_NAMES
from docs_check.install.config_file import plan_config_removal
from docs_check.install.folders import plan_folders_removal, plan_ignore_removal
from docs_check.install.git_hook import plan_git_hook_removal
from docs_check.install.journal import STATE_FOLDER, read_journal
from docs_check.install.launcher import HINTED
from docs_check.install.plan import Note, Remove, RemoveFolder, Step, apply, changes
from docs_check.install.project import Project
from docs_check.install.skills import plan_skills_removal
from docs_check.install.wiring import plan_unwiring

_STATE = "state and caches"


def plan_uninstall(project: Project) -> list[Step]:
    """A file that is as init left it goes back to what it was. From any other, only our part is taken out."""
    journal = read_journal(project)
    removals = [step for planner in _planners(project) for step in planner()] + _plan_folders(project)
    settled = journal.files.keys() | journal.kept_folders
    plan: list[Step] = [step for step in removals if isinstance(step, Note) or step.path not in settled]
    plan += journal.restorations()
    config = project.root / CONFIG_FILE
    if config.exists() and not any(isinstance(step, Remove) and step.path == config for step in plan):
        plan.append(Note(f"Kept {CONFIG_FILE}: it holds your settings."))
    return plan + _plan_state_removal(project)


def uninstall(project: Project, plan: list[Step]) -> None:
    apply(plan, read_journal(project).kept_folders)


def files_holding_ours(project: Project) -> set[Path]:
    paths: set[Path] = set()
    for planner in _planners(project):
        with suppress(DocsCheckError):  # init writes to no file that it cannot read
            paths.update(step.path for step in changes(planner()))
    return paths


def _planners(project: Project) -> list[Callable[[], list[Step]]]:
    parts = (plan_git_hook_removal, plan_skills_removal, plan_ignore_removal, plan_config_removal)
    return [*(partial(plan_unwiring, project, name) for name in HARNESS_NAMES), *(partial(p, project) for p in parts)]


def _plan_folders(project: Project) -> list[Step]:
    try:
        config = load_config(str(project.root))
    except DocsCheckError as error:
        return [Note(f"Kept the suites and results folders, since the settings that name them are broken: {error}")]
    return plan_folders_removal(project, config)


def _plan_state_removal(project: Project) -> list[Step]:
    git_dirs = [*sorted(project.git_dir.glob("worktrees/*")), project.git_dir]
    folders = [git_dir / STATE_FOLDER for git_dir in git_dirs]
    plan: list[Step] = [Remove(hinted, _STATE)] if (hinted := project.git_dir / HINTED).exists() else []
    return plan + [RemoveFolder(folder, _STATE, with_contents=True) for folder in folders if folder.is_dir()]
