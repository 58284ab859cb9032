"""Pair removed files with added ones by their content, so that a plain `mv` counts as a move."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from docs_check.change.snapshot import Snapshot, Unreadable

if TYPE_CHECKING:
    from docs_check.change.change import Change

_SHARED_LINES = 0.5  # git's own threshold
_SHARED_LINES_UNDER_SAME_NAME = 0.2
_COMMON_LINE = 20  # a line in more added files than this says nothing about which one is meant
_OPENING_COMMENT = rb"(?m)\A(?:[ \t]*(?://|/?\*|# |#\r?$).*\n)+"

_Pair = tuple[tuple[float, int], str, str]  # how well they fit, the old path and the new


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

    scored: list[_Pair] = []
    for old, lines in old_files.items():
        votes = Counter(new for line in lines if len(holders[line]) <= _COMMON_LINE for new in holders[line])
        same_name = sorted(namesakes[posixpath.basename(old)], key=lambda new: -_shared_parts(old, new))[:3]
        for new in {*same_name, *(new for new, _ in votes.most_common(5))}:
            shared = len(lines & new_files[new]) / max(len(lines), len(new_files[new]))
            if shared >= (_SHARED_LINES_UNDER_SAME_NAME if new in same_name else _SHARED_LINES):
                scored.append(((shared, _shared_parts(old, new)), old, new))
    return _best_pairs(scored)


def _best_pairs(scored: list[_Pair]) -> dict[str, str]:
    """A file that fits two others equally well, as when it is copied or cut in half, has no one new place."""
    moves: dict[str, str] = {}
    taken: set[str] = set()
    for _, equals in groupby(sorted(scored, reverse=True), key=lambda pair: pair[0]):
        free = [(old, new) for _, old, new in equals if old not in taken and new not in taken]
        claims = Counter(path for pair in free for path in pair)
        moves |= {old: new for old, new in free if claims[old] == claims[new] == 1}
        taken.update(claims)
    return moves


def _shared_parts(old: str, new: str) -> int:
    return len(set(old.split("/")) & set(new.split("/")))


def _without_licence(data: bytes) -> bytes:
    """Unrelated files share it."""
    comment = re.match(_OPENING_COMMENT, data)
    return data[comment.end() :] if comment and re.search(rb"(?i)copyright|licen[sc]e", comment[0]) else data


def _contents(snapshot: Snapshot, paths: Iterable[str]) -> dict[str, frozenset[int]]:
    """Each file's distinct lines, as hashes. An empty file is like any other, so it is left out."""
    contents = {}
    for path in paths:
        try:
            data = _without_licence(snapshot.read(path))
        except Unreadable:
            continue
        if lines := frozenset(hash(line.strip()) for line in data.splitlines() if line.strip()):
            contents[path] = lines
    return contents
