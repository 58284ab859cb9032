"""The one entry point. Hooks run after every agent turn, so they never load the command-line library."""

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

    from docs_check.cli import run_app

    run_app()


if __name__ == "__main__":
    main()
