"""Our shell code, as lines for a script and as one command for a config."""

import re

from docs_check.install.launcher import BLOCK_END, BLOCK_START, COMMAND_MARKER, git_block

BLOCK_PATTERN = f"(?s){re.escape(BLOCK_START)}.*?{re.escape(BLOCK_END)}\r?\n?"


def stand_in_block() -> str:
    """For use until the manager is installed. pre-commit then runs it as `.legacy`, beside our entry."""
    return git_block().replace("\n(\n", "\n(\ncase $0 in *.legacy) exit 0 ;; esac\n", 1)


def git_command() -> str:
    subshell = git_block().partition("\n(\n")[2].partition("\n)")[0]
    commands = [line for line in subshell.splitlines() if not line.startswith("#")]
    return f"{'; '.join(commands)} {COMMAND_MARKER}"
