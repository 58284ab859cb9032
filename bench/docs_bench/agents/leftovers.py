"""Ends the processes that a call left behind, even those that moved to a session of their own.

Each call's processes inherit a mark in their environment. Run as a script, this is the watchdog: it
waits until the benchmark is gone, as after `kill -9`, and ends whatever bears the benchmark's mark.
"""

import sys
from contextlib import suppress

import psutil

MARK_VARIABLE = "DOCS_CHECK_CALL"


def end_marked(mark: str, since: float) -> None:
    """Ends each process started from `since` on whose mark begins with `mark`, and its descendants."""
    ended: set[psutil.Process] = set()
    # Again, since one may have started another in the meantime.
    while found := _marked(mark, since) - ended:
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        ended |= found


def _marked(mark: str, since: float) -> set[psutil.Process]:
    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.create_time() >= since and process.environ().get(MARK_VARIABLE, "").startswith(mark):
                found |= {process, *process.children(recursive=True)}
    return found


if __name__ == "__main__":
    sys.stdin.read()
    end_marked(sys.argv[1], float(sys.argv[2]))
