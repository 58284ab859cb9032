"""The benchmark's folders, and the entry that keeps its results out of git."""

import os
import re
from pathlib import Path

from docs_check.config import Config
from docs_check.errors import DocsCheckError
from docs_check.install.plan import MakeFolder, Note, Remove, RemoveFolder, Step, Write, is_empty_folder, read_file
from docs_check.install.project import Project
from docs_check.patterns import spec_of

_HEADING = b"# docs-check: benchmark results"
# After a last line without an end, our entry brings the line end and has none itself.
_ENTRY = re.compile(rb"(?m)^%s\r?\n[^\r\n]*\r?\n|(?:\r?\n|\A)%s\r?\n[^\r\n]*\Z" % (_HEADING, _HEADING))
_PURPOSE = "ignore entry"


def plan_folders(project: Project, config: Config) -> list[Step]:
    folders = _folders(project, config)
    for purpose, folder in folders.items():
        if os.path.lexists(folder) and not folder.is_dir():
            raise DocsCheckError(f"{project.show(folder)} is not a folder; move it, or set {purpose}_dir elsewhere")
    plan: list[Step] = [MakeFolder(folder, purpose) for purpose, folder in folders.items()]
    if "results" in folders and not Path(config.suites_dir).is_relative_to(folders["results"]):
        plan += _plan_ignore(project, project.show(folders["results"]))
    return plan


def plan_folders_removal(project: Project, config: Config) -> list[Step]:
    return [
        RemoveFolder(folder, purpose)
        if is_empty_folder(folder) and not folder.is_symlink()
        else Note(f"Kept {project.show(folder)}/: it holds your {purpose}.")
        for purpose, folder in _folders(project, config).items()
        if folder.is_dir()
    ]


def plan_ignore_removal(project: Project) -> list[Step]:
    path = project.root / ".gitignore"
    before = None if path.is_symlink() else read_file(path)
    if before is None or not _ENTRY.search(before):
        return []
    after = _ENTRY.sub(b"", before)
    return [Write(path, before, after, _PURPOSE) if after else Remove(path, _PURPOSE)]


def _folders(project: Project, config: Config) -> dict[str, Path]:
    folders = {"suites": Path(config.suites_dir), "results": Path(config.results_dir)}
    return {purpose: folder for purpose, folder in folders.items() if project.root in folder.parents}


def _plan_ignore(project: Project, folder: str) -> list[Step]:
    """The file is never decoded and written back, so any encoding and line end survive."""
    path = project.root / ".gitignore"
    before = read_file(path)
    content = before or b""
    pattern = re.sub(r"[][*?\\#!]", r"\\\g<0>", f"{folder}/" if "/" in folder else f"/{folder}/")
    if path.is_symlink() or b"\0" in content:
        return [Note(f"Git cannot read .gitignore, which is a link or UTF-16. Mend that, and add the line: {pattern}")]
    if _is_ignored(content, folder):
        return []
    newline = b"\r\n" if b"\r\n" in content else b"\n"
    entry = _HEADING + newline + os.fsencode(pattern)
    added = entry + newline if content[-1:] in (b"", b"\n") else newline + entry
    return [Write(path, before, content + added, _PURPOSE)]


def _is_ignored(content: bytes, folder: str) -> bool:
    lines = content.decode("utf-8-sig", "surrogateescape").splitlines()
    spec = spec_of(*filter(spec_of, lines))  # git skips a malformed pattern too
    return spec is not None and spec.match_file(f"{folder}/a-run/")
