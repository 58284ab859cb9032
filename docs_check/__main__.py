"""The one entry point. Hooks run after every agent turn, so they never load the command-line library."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    if sys.argv[1:2] == ["hook"]:
        from docs_check.hook import run

        code = run(sys.argv[2:])
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)  # an orderly shutdown would only free memory

    if os.environ.get("_DOCS_CHECK_COMPLETE"):
        from docs_check.cli.completion import complete

        complete()  # exits

    gc.set_threshold(100_000)  # importing and parsing make many objects and little garbage
    from docs_check.cli import COMMANDS, build_app, run_app

    name = sys.argv[1] if sys.argv[1:] and sys.argv[1] in (*COMMANDS, "bench") else None
    if name == "bench":
        from docs_bench.cli import build_app as build_bench

        run_app(build_bench(), name, sys.argv[2:])
    else:
        run_app(build_app(name), name, sys.argv[2 if name else 1 :])


if __name__ == "__main__":
    main()
