"""Runs one shell command, then prints a NUL and [milliseconds, peak megabytes, exit status].

This is a process of its own because a child's peak memory starts at its parent's.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    child = os.posix_spawn("/bin/sh", ["sh", "-c", sys.argv[1]], os.environ)
    _, status, usage = os.wait4(child, 0)
    milliseconds = (time.perf_counter() - start) * 1000
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\0{[milliseconds, peak_bytes / 1e6, os.waitstatus_to_exitcode(status)]}", end="")
