"""The real `docs-check bench ui`, on a free port of loopback."""

import re
import signal
import subprocess
from contextlib import contextmanager

from tests.repo import DOCS_CHECK


@contextmanager
def running_console(repo):
    """Gives its address, with no final slash."""
    command = [DOCS_CHECK, "bench", "ui", "--port", "0"]
    with subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0
