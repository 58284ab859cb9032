"""Pair removed files with added ones by their content, so that a plain `mv` counts as a move."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from docs_check.change.snapshot import Snapshot, Unreadable

if TYPE_CHECKING:
    from docs_check.change.change import Change

_SHARED_LINES = 0.5  # git's own threshold
_SHARED_LINES_UNDER_SAME_NAME = 0.2
_COMMON_LINE = 20  # a line in more added files than this says nothing about which one is meant


def find_moves(change: "Change") -> dict[str, str]:
    old_files = _contents(change.before, change.removed)
    new_files = _contents(change.after, change.added)
    holders: defaultdict[int, list[str]] = defaultdict(list)
    for new, lines in new_files.items():
        for line in lines:
            holders[line].append(new)
    namesakes = defaultdict(list)
    for new in new_files:
        namesakes[posixpath.basename(new)].append(new)

    scored = []
    for old, lines in old_files.items():
        votes = Counter(new for line in lines if len(holders[line]) <= _COMMON_LINE for new in holders[line])
        same_name = sorted(namesakes[posixpath.basename(old)], key=lambda new: -_shared_parts(old, new))[:3]
        for new in {*same_name, *(new for new, _ in votes.most_common(5))}:
            shared = len(lines & new_files[new]) / max(len(lines), len(new_files[new]))
            if shared >= (_SHARED_LINES_UNDER_SAME_NAME if new in same_name else _SHARED_LINES):
                scored.append((shared, _shared_parts(old, new), old, new))

    moves: dict[str, str] = {}
    taken = set()
    for _, _, old, new in sorted(scored, reverse=True):
        if old not in moves and new not in taken:
            moves[old] = new
            taken.add(new)
    return moves


def _shared_parts(old: str, new: str) -> int:
    return len(set(old.split("/")) & set(new.split("/")))


def _contents(snapshot: Snapshot, paths: Iterable[str]) -> dict[str, frozenset[int]]:
    """Each file's distinct lines, as hashes. An empty file is like any other, so it is left out."""
    contents = {}
    for path in paths:
        try:
            lines = frozenset(hash(line.strip()) for line in snapshot.read(path).splitlines() if line.strip())
        except Unreadable:
            continue
        if lines:
            contents[path] = lines
    return contents
