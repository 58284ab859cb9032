"""Times `docs-check --all` beside docrot and prints a Markdown table."""

import argparse
import os
import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .shell import BenchmarkError, measure, run
from .tools import CHECKOUT, OURS, install

PEER = "docrot"
_RUNS = (PEER, "First audit", "Repeat", "Repeat after an edit")

Times = tuple[float, float]  # seconds on the clock, and of CPU


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.speed.audit", description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY", help="a git repository's path or URL")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each kind (default: 5)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    with tempfile.TemporaryDirectory(prefix="speed-") as folder:
        scratch = Path(folder).resolve()
        programs = [install(str(CHECKOUT), scratch / OURS), install(f"{PEER}==0.1.0", scratch / PEER)]
        environment = {"PATH": os.pathsep.join([*map(str, programs), os.environ["PATH"]]), "HOME": folder}
        print("| Repository | Commits | " + " | ".join(_RUNS) + " |\n" + "|---" * (len(_RUNS) + 2) + "|")
        for index, source in enumerate(options.repositories):
            root = scratch / str(index)
            run("git", "clone", "--", source, root)
            rounds = [list(_round(root, environment)) for _ in range(options.rounds)]
            commits = run("git", "rev-list", "--count", "HEAD", cwd=root).strip()
            cells = [_cell(times) for times in zip(*rounds, strict=True)]
            print(f"| {Path(source).name} | {commits} | {' | '.join(cells)} |", flush=True)


def _round(root: Path, environment: dict[str, str]) -> Iterator[Times]:
    """One of each of `_RUNS`."""
    note = root / "audit-benchmark.md"
    note.unlink(missing_ok=True)
    shutil.rmtree(root / ".git" / OURS, ignore_errors=True)
    for command in (f"{PEER} check", f"{OURS} --all", f"{OURS} --all"):
        yield _time(command, root, environment)
    note.write_text("A new page.\n")
    yield _time(f"{OURS} --all", root, environment)


def _time(command: str, root: Path, environment: dict[str, str]) -> Times:
    before = _cpu_seconds()
    sample = measure(command, "", root, environment)
    if sample.status not in (0, 1) or "Traceback" in sample.stderr:
        raise BenchmarkError(f"`{command}` failed:\n{sample.stderr}")
    return sample.milliseconds / 1000, _cpu_seconds() - before


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _cell(times: tuple[Times, ...]) -> str:
    clock, cpu = map(median, zip(*times, strict=True))
    return f"{clock:.2f} ({cpu:.2f})"


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
