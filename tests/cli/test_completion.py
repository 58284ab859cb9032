import os
import subprocess
from pathlib import Path

import pytest

from tests.repo import DOCS_CHECK

PRESS_TAB = """
eval "$(docs-check --show-completion)"
COMP_WORDS=(docs-check "$@") COMP_CWORD=$#
_docs_check_completion docs-check
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "init doctor uninstall rules lsp bench"),
        ("--sta", "--staged"),
        ("README.md --format j", "json"),
        ("--staged i", ""),
        ("init --dr", "--dry-run"),
        ("bench task p", "plant prepare"),
        ("bench task run --he", "--help"),
    ],
)
def test_bash_completes_commands_and_their_options(typed, offered):
    env = os.environ | {"PATH": f"{Path(DOCS_CHECK).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", PRESS_TAB, "bash", *typed.split(" ")], env=env, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (offered, "")
