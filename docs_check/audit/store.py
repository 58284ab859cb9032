"""JSON files in the git directory. They are caches: losing one costs time only."""

import json
import os
from contextlib import suppress
from typing import Any

from docs_check.change.git import Git


def load(git: Git, name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError), open(os.path.join(git.state_dir, name), encoding="ascii") as file:
        return dict(json.load(file))
    return {}


def save(git: Git, name: str, content: dict[str, Any]) -> None:
    target = os.path.join(git.state_dir, name)
    with suppress(OSError):
        os.makedirs(git.state_dir, exist_ok=True)
        with open(f"{target}.{os.getpid()}", "w", encoding="ascii") as file:
            file.write(json.dumps(content))
        os.replace(file.name, target)
