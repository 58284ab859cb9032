"""A turn's starting point: HEAD, and a copy of each file that differed from it."""

import json
import os
import stat
import time
import zlib
from contextlib import suppress
from typing import NamedTuple

from docs_check.change.git import Git, Status
from docs_check.turn.conversation import Conversation, digest

_FILE = "start.json.z"  # compressed for the checksum that comes with it
_COPY = "copy-"
_COPY_BYTES = 1_000_000
_ALL_COPIES_BYTES = 10_000_000
_COPIES = 500


class Start(NamedTuple):
    root: str
    time: float
    head: str | None
    dirty: dict[str, str | None]  # each path's stamp; None where the file was deleted


def stamps(git: Git, status: Status) -> dict[str, str | None]:
    """A file that keeps its stamp has kept its content."""
    return {path: _stamp(os.path.join(git.root, path)) for path in status.differences}


def _stamp(name: str) -> str | None:
    try:
        found = os.lstat(name)
    except OSError:
        return None
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}" if stat.S_ISREG(found.st_mode) else "0"


def note_start(git: Git, status: Status, conversation: Conversation) -> None:
    start = Start(git.root, time.time(), status.head, stamps(git, status))
    held = {name for name in os.listdir(conversation.folder) if name.startswith(_COPY)}
    wanted = {_copy_name(path, start): path for path in _worth_copying(start, status)}
    conversation.write(_FILE, zlib.compress(json.dumps(start).encode(), 0))
    for name, path in wanted.items():
        if copy_of(path, start, conversation) is None:
            with suppress(OSError), open(os.path.join(git.root, path), "rb") as file:
                conversation.write(name, file.read())
    for name in held - wanted.keys():
        with suppress(FileNotFoundError):
            os.remove(os.path.join(conversation.folder, name))


def _worth_copying(start: Start, status: Status) -> list[str]:
    """Within the limits, tracked files first and then the smallest."""
    sizes = {path: int(stamp.split()[0]) for path, stamp in start.dirty.items() if stamp and stamp != "0"}
    chosen, room = [], _ALL_COPIES_BYTES
    for path in sorted(sizes, key=lambda path: (not status.differences[path].is_in_index, sizes[path]))[:_COPIES]:
        if sizes[path] <= min(room, _COPY_BYTES):
            chosen.append(path)
            room -= sizes[path]
    return chosen


def _copy_name(path: str, start: Start) -> str:
    return _COPY + digest(f"{path} {start.dirty[path]}")


def copy_of(path: str, start: Start, conversation: Conversation) -> str | None:
    """The file that holds what a dirty path held at the start, if it was copied whole."""
    name = os.path.join(conversation.folder, _copy_name(path, start))
    with suppress(OSError):
        if (start.dirty[path] or "").startswith(f"{os.path.getsize(name)} "):
            return name
    return None


def noted_start(conversation: Conversation) -> Start | None:
    try:
        return Start(*json.loads(zlib.decompress(conversation.read(_FILE))))
    except zlib.error:
        return None
