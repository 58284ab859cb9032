"""Which agent programs a repository is used with. No program is run to find out."""

import shutil
from typing import NamedTuple

from docs_check.harnesses import HARNESS_NAMES, load_harness
from docs_check.install.project import Project
from docs_check.install.wiring import is_wired

_SHARED_MARKER = "AGENTS.md"  # shows that agents work here, but not which


class Found(NamedTuple):
    harness: str
    is_wired: bool
    markers: list[str]
    is_on_path: bool

    @property
    def signs(self) -> str:
        return ", ".join((["wired"] if self.is_wired else self.markers) + (["on PATH"] if self.is_on_path else []))


def find_harnesses(project: Project) -> list[Found]:
    candidates = (_look_for(project, harness) for harness in HARNESS_NAMES)
    return [found for found in candidates if found.signs]


def in_use(project: Project, found: list[Found]) -> list[str]:
    """Hooks go into files that a team shares, so one person's PATH counts only where the repository leaves it open."""
    shown = [each.harness for each in found if each.is_wired or each.markers]
    is_open = not shown or (project.root / _SHARED_MARKER).exists()
    return [each.harness for each in found] if is_open and not any(each.is_wired for each in found) else shown


def _look_for(project: Project, harness: str) -> Found:
    traits = load_harness(harness).TRAITS
    return Found(
        harness,
        is_wired(project, harness),
        markers=[name for name in traits.markers if name != _SHARED_MARKER and (project.root / name).exists()],
        is_on_path=any(map(shutil.which, traits.programs)),
    )
