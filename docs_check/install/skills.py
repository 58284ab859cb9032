"""Copies each folder of skills/ to where the wired harnesses read it.

A copy ends in a stamp with the checksum of what was installed. In any clone, that tells
an old copy from an edited one, and both from somebody else's skill of the same name.
"""

import os
import re
from pathlib import Path

from docs_check.data import data_folder
from docs_check.harnesses import HARNESS_NAMES, load_harness
from docs_check.install.plan import Note, Remove, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.mentions.docs import SKILL_STAMP
from docs_check.turn.conversation import digest

Files = dict[str, bytes]  # by their path in a skill's folder

_MAIN = "SKILL.md"
SKILL_PURPOSE = "skill"
_STAMP = re.compile(rf"\n{SKILL_STAMP}(\w+) -->\n?".encode())
_ALSO_READ_CLAUDE_SKILLS = ("cursor", "opencode", "copilot", "cline")


def plan_skills(project: Project, harnesses: list[str], force: bool) -> list[Step]:
    """Copies that are there already are brought up to date, whichever harness reads them."""
    sources = {path.parent.name: path.parent for path in sorted(Path(data_folder("skills")).glob(f"*/{_MAIN}"))}
    wanted = [(name, project.root / folder / name) for folder in _fewest_folders(harnesses) for name in sources]
    present = [(copy.name, copy) for copy in _copies(project) if copy.name in sources]
    targets = {_real(folder): sources[name] for name, folder in wanted + present}
    return [step for folder, source in targets.items() for step in _plan_copy(project, source, folder, force)]


def plan_skills_removal(project: Project) -> list[Step]:
    plan: list[Step] = []
    for copy in _copies(project):
        files = _read(copy)
        if _is_edited(files):
            plan.append(Note(f"Kept {project.show(copy)}/: you have edited this skill."))
        else:
            plan += [Remove(copy / name, SKILL_PURPOSE) for name in files]
    return plan


def _fewest_folders(harnesses: list[str]) -> list[str]:
    if "claude-code" in harnesses:
        harnesses = [harness for harness in harnesses if harness not in _ALSO_READ_CLAUDE_SKILLS]
    return sorted({load_harness(harness).TRAITS.skills_folder for harness in harnesses})


def _copies(project: Project) -> list[Path]:
    folders = {project.root / load_harness(harness).TRAITS.skills_folder for harness in HARNESS_NAMES}
    stamped = (main for folder in folders for main in folder.glob(f"*/{_MAIN}") if _STAMP.search(_content(main)))
    return sorted(copy for copy in {_real(main.parent) for main in stamped} if copy.is_relative_to(project.root))


def _plan_copy(project: Project, source: Path, folder: Path, force: bool) -> list[Step]:
    if not folder.is_relative_to(project.root):
        return [Note(f"The skill {source.name} is not installed in {folder.parent}, which is outside this repository.")]
    present, shipped = _read(folder), _read(source)
    shipped[_MAIN] += f"\n{SKILL_STAMP}{_checksum(shipped)} -->\n".encode()
    outdated = {name: content for name, content in shipped.items() if present.get(name) != content}
    if present and not _STAMP.search(present.get(_MAIN, b"")):
        return [Note(f"Kept {project.show(folder)}/: that skill is not ours. Delete it and run init to get ours.")]
    is_edited = bool(present) and _is_edited(present)
    if outdated and is_edited and not force:
        return [Note(f"Kept {project.show(folder)}/: you have edited this skill. `init --force` resets it.")]
    plan: list[Step] = [
        Write(folder / name, read_file(folder / name), content, SKILL_PURPOSE, os.access(source / name, os.X_OK))
        for name, content in outdated.items()
    ]
    retired = [] if is_edited else [name for name in present if name not in shipped]
    return plan + [Remove(folder / name, SKILL_PURPOSE) for name in retired]


def _is_edited(files: Files) -> bool:
    return _STAMP.findall(files[_MAIN]) != [_checksum({**files, _MAIN: _STAMP.sub(b"", files[_MAIN])}).encode()]


def _checksum(files: Files) -> str:
    return digest(repr(sorted(files.items())))


def _read(folder: Path) -> Files:
    """Without what file managers and Python leave behind."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        name.as_posix(): _content(folder / name)
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _content(path: Path) -> bytes:
    """Git may check text out with CRLF, which is no edit."""
    content = read_file(path) or b""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
