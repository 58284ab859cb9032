"""The change that a turn made, without what was there before it or what git brought in meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from docs_check.change.change import Change, extended, uncommitted
from docs_check.change.git import Git, HeadMove, Status
from docs_check.change.snapshot import Unreadable
from docs_check.turn.conversation import Conversation
from docs_check.turn.start import Start, copy_of, stamps

_OWN_MOVES = ("commit:", "commit (amend)", "commit (initial)", "revert:")


def start_elsewhere(git: Git, status: Status, start: Start) -> Start:
    """The starting point in a worktree that the agent entered, or made, during the turn."""
    moves = git.head_moves()
    earlier = next((move for move in moves if move.time < int(start.time)), moves[-1] if moves else None)
    return Start(git.root, start.time, earlier.commit if earlier else status.head, {})


def work_since(git: Git, status: Status, start: Start, conversation: Conversation) -> Change:
    change = extended(uncommitted(git, status), status.head, start.head)
    earlier, now = dict(change.earlier), stamps(git, status)
    for path, stamp in start.dirty.items():
        copy = copy_of(path, start, conversation)
        if stamp is not None and (copy is None or now.get(path) == stamp):
            earlier.pop(path, None)  # untouched, or there is no telling what the turn did to it
        else:
            earlier[path] = copy
    whole = Change(change.after, dict(earlier))
    for old, new in _foreign_moves(git, status, start):
        for path, _, brought in git.differences(old, new):
            if path in start.dirty or path not in whole.earlier or (path in now and _is_unchanged(whole, path)):
                earlier.pop(path, None)
            else:
                earlier[path] = brought
    after = change.after.entries if start.head != status.head else {}
    return Change(change.after, {path: old for path, old in earlier.items() if old is None or old != after.get(path)})


def _is_unchanged(change: Change, path: str) -> bool:
    """As after `git reset --soft`, which moves HEAD and no file."""
    with suppress(KeyError, Unreadable):
        return change.earlier[path] is not None and change.before.read(path) == change.after.read(path)
    return False


def _foreign_moves(git: Git, status: Status, start: Start) -> Iterator[tuple[str | None, str | None]]:
    """From and to which commit HEAD went by pulls, merges, rebases, resets and switches, oldest first."""
    if status.head == start.head:
        return
    moves: list[HeadMove] = []
    for move in git.head_moves():
        if move.commit == start.head and move.time <= start.time:
            break
        moves.insert(0, move)
    else:
        if start.head is not None or not moves:  # the log is off or too short, so nothing is known to be ours
            yield start.head, status.head
            return
    old = start.head
    for is_own, run in groupby(moves, key=lambda move: move.reason.startswith(_OWN_MOVES)):
        new = list(run)[-1].commit
        if not is_own:
            yield old, new
        old = new
