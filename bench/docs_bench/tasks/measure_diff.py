"""The files and lines in which two trees differ."""

import os
import re
from typing import NamedTuple

from docs_bench.tasks.workspace import Workspace


class FileChange(NamedTuple):
    old: str | None  # None for a new file
    new: str | None  # None for a deleted one
    added: list[tuple[int, str]]  # each line, with its number
    removed: int

    @property
    def paths(self) -> list[str]:
        return [path for path in dict.fromkeys((self.old, self.new)) if path]

    @property
    def path(self) -> str:
        return self.paths[-1]


def file_changes(workspace: Workspace, old: str, new: str) -> list[FileChange]:
    # With --text, no attribute can hide a file's lines.
    flags = ("-r", "-z", "--raw", "--patch", "--unified=0", "--text", "--find-renames")
    listing, _, patch = workspace.output("diff-tree", *flags, old, new).partition(b"\0\0")
    fields = iter(os.fsdecode(listing).split("\0") if listing else ())
    sections = iter(re.split(rb"(?:\A|\n)diff --git ", patch)[1:])
    changes = []
    for meta in fields:
        status, path = meta.split()[-1][0], next(fields)
        added, removed = _lines(next(sections))
        if status == "T":  # a file that became a link is shown as deleted, then added
            added, _ = _lines(next(sections))
        new_path = next(fields) if status == "R" else None if status == "D" else path
        changes.append(FileChange(None if status == "A" else path, new_path, added, removed))
    return changes


def _lines(section: bytes) -> tuple[list[tuple[int, str]], int]:
    """A binary file has none."""
    added: list[tuple[int, str]] = []
    removed = 0
    for hunk in [] if b"\0" in section else section.decode(errors="replace").split("\n@@ ")[1:]:
        header, *lines = hunk.split("\n")
        first = int(header.split()[1].partition(",")[0])
        added += enumerate((line[1:].removesuffix("\r") for line in lines if line.startswith("+")), first)
        removed += sum(line.startswith("-") for line in lines)
    return added, removed


def size_of(changes: list[FileChange]) -> int:
    return sum(len(change.added) + change.removed for change in changes)
