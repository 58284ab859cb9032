"""JSON files in the git directory, compressed for the checksum. They are caches: losing one costs time only."""

import json
import os
import zlib
from contextlib import suppress
from typing import Any

from docs_check.change.git import Git


def load(git: Git, name: str) -> dict[str, Any]:
    with suppress(OSError, zlib.error), open(os.path.join(git.state_dir, name), "rb") as file:
        return dict(json.loads(zlib.decompress(file.read())))
    return {}


def save(git: Git, name: str, content: dict[str, Any]) -> None:
    target = os.path.join(git.state_dir, name)
    draft = f"{target}.{os.getpid()}"
    try:
        os.makedirs(git.state_dir, exist_ok=True)
        with open(draft, "wb") as file:
            file.write(zlib.compress(json.dumps(content).encode(), 1))
        os.replace(draft, target)
    except OSError:
        with suppress(OSError):
            os.remove(draft)
