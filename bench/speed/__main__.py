"""Times the installed hook beside its peers and prints Markdown tables."""

import argparse
import sys
import tempfile
from pathlib import Path

from docs_check.harnesses import HARNESS_NAMES

from .clone import Clone
from .report import Repository, render
from .scenarios import is_doc, plan_scenarios, read_text_files
from .shell import BenchmarkError
from .tools import install_tools
from .turns import play_series


def main() -> None:
    options = _parse_options()
    harnesses = list(HARNESS_NAMES) if options.harness == "all" else [options.harness]
    repositories = []
    with tempfile.TemporaryDirectory(prefix="speed-") as folder:
        scratch = Path(folder).resolve()
        programs = install_tools(scratch)
        for index, source in enumerate(options.repositories):
            print(f"Timing {source}", file=sys.stderr)
            clone = Clone(source, scratch / str(index), harnesses, programs)
            repositories.append(_time_repository(_name(source), clone, options.rounds, options.seed))
    print(render(repositories, harnesses, options.rounds, options.seed))


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY", help="a git repository's path or URL")
    parser.add_argument("--harness", choices=[*HARNESS_NAMES, "all"], default="claude-code")
    parser.add_argument("--rounds", type=int, default=15, help="timed turns per scenario (default: 15)")
    parser.add_argument("--seed", type=int, default=0, help="picks the code to edit (default: 0)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    return options


def _name(source: str) -> str:
    return Path(source).resolve().name.removesuffix(".git")


def _time_repository(name: str, clone: Clone, rounds: int, seed: int) -> Repository:
    files = read_text_files(clone.root)
    doc_bytes = sum((clone.root / path).stat().st_size for path in files if is_doc(path))
    series = [play_series(clone, scenario, rounds) for scenario in plan_scenarios(files, seed)]
    return Repository(name, clone.commit, len(files), doc_bytes / 1e6, series)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
