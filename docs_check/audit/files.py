"""The paths and modules in today's docs that some commit removed."""

import re
from collections.abc import Iterator

from docs_check.audit.history import History, Step
from docs_check.audit.replay import Replay, Today, by_commit
from docs_check.findings import Finding
from docs_check.paths import folders_above, is_code, is_under, name_of


def stale_paths(today: Today) -> Iterator[Finding]:
    history, docs = today.history, today.current_docs
    written = {word.rstrip(".") for doc in docs for word in set(re.findall(r"[\w./-]+", doc.text))}
    endings = {
        re.sub(r"^(\.{0,2}/)+", "", word).rstrip("/")
        for word in written
        if "/" in word or not word.isalpha() or word[0].isupper()
    }
    gone = _gone(history)
    alive = {
        ending
        for path in (*history.today.entries, *history.today.folders)
        for ending in _endings(path)
        if "/" not in ending
    }
    endings -= alive
    suspects = {path: step for path, step in gone.items() if not endings.isdisjoint(_endings(path))}
    modules = {".".join(word.split(".")[:end]) for word in written if "." in word for end in range(2, 6)}
    suspects |= {
        path: step
        for path, step in history.removals.items()
        if path.endswith(".py") and any(_as_module(ending) in modules for ending in _endings(path)) and is_code(path)
    }
    for commit in by_commit(suspects.values()):
        paths = [path for path, step in suspects.items() if step.commit == commit]
        removed = (step for step in history.commits[commit] if history.removals.get(step.path) == step)
        steps = [
            step
            for step in removed
            if name_of(step.path) == "__init__.py" or any(is_under(step.path, path) for path in paths)
        ]
        replay = Replay(today, steps)
        replay.change.removed_with_folders = paths
        yield from replay.proven(replay.findings("stale-path", "stale-import"))


def _gone(history: History) -> dict[str, Step]:
    """Each file and folder that is gone, with the step that took the last of it away."""
    gone = dict(history.removals)
    for path, step in history.removals.items():
        for folder in folders_above(path):
            if folder in gone or history.today.has(folder):
                break
            gone[folder] = step
    return gone


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _as_module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
