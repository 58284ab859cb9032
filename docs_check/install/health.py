"""What `doctor` learns of one installed hook."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from docs_check.hook import PROBE_REPLY

_PROBE_SECONDS = 30


class Health(NamedTuple):
    hook: str  # a harness's name, or "git"
    is_live: bool
    detail: str  # where it is installed; or why it is not live, and what to do


def probe(command: list[str] | str, cwd: Path, env: Mapping[str, str] | None = None) -> str | None:
    """Why `command` does not reach docs-check; None where it does. A string is run by sh; `env` adds variables."""
    try:
        done = subprocess.run(
            ["sh", "-c", command] if isinstance(command, str) else command,
            cwd=cwd,
            env={**os.environ, **(env or {}), "DOCS_CHECK_HOOKS": "probe"},
            input="{}",
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PROBE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"its command did not end within {_PROBE_SECONDS} seconds"
    except OSError as error:
        return f"{error.filename} cannot be started ({error.strerror})"
    # Hook managers pass a hook's output on through either stream.
    if PROBE_REPLY in done.stderr + done.stdout:
        return None
    if said := (done.stderr.strip() or done.stdout.strip()).splitlines():
        return f"its command does not reach docs-check, and says: {said[-1].strip()}"
    return "its command does not reach docs-check; run `docs-check init` again"
