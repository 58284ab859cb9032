"""The one entry point. Hooks run after every agent turn, so they never load the command-line library."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"]:
        from docs_check.hook import run

        sys.exit(run(sys.argv[2:]))

    from docs_check.cli import run_app

    run_app()


if __name__ == "__main__":
    main()
