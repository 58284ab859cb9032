"""Times the check on made-up repositories of growing size: `python -m bench.speed.scale`."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from .shell import BenchmarkError, measure

PROGRAM = shlex.quote(str(Path(sys.executable).with_name("docs-check")))
HOOK = f"{PROGRAM} hook claude-code"
STATE = ".git/docs-check"
ROUNDS = 3
_IDENTITY = ("-c", "user.name=Bench", "-c", "user.email=bench@example.com")
_PROSE = "The worker reads each job from the queue, runs it once and stores what it returned.\n\n"


def module(number: int, name: str = "load_config") -> str:
    helpers = "".join(f"def step_{number}_{n}(job):\n    return job.run({n})\n\n\n" for n in range(20))
    return f"from app.config import {name}\n\n\n{helpers}def start_{number}():\n    return {name}()\n"


def config(name: str = "load_config") -> tuple[str, str]:
    return "app/config.py", f"def {name}():\n    return open('app.toml').read()\n"


def write(root: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, text in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def repository(root: Path, modules: int, docs: int, paragraphs: int) -> None:
    write(root, [config(), *((f"app/p{n // 100}/m{n}.py", module(n)) for n in range(modules))])
    page = f"# Page\n\nCall `load_config()` first.\n\n{_PROSE * paragraphs}"
    write(root, ((f"docs/s{n // 100}/p{n}.md", f"{page}See `start_{n}`.\n") for n in range(docs)))
    for command in (["init", "-q"], ["add", "-A"], [*_IDENTITY, "-c", "gc.auto=0", "commit", "-qm", "Start"]):
        subprocess.run(["git", *command], cwd=root, check=True)
    time.sleep(1)  # git reads a file again if it is as new as the index
    subprocess.run(["git", "status"], cwd=root, check=True, capture_output=True)


def row(case: str, root: Path, command: str, before: Callable[[], object] = lambda: None) -> None:
    samples = []
    for _ in range(ROUNDS):
        before()
        samples.append(measure(command, "{}", root, dict(os.environ)))
    if any(each.status > 1 or each.stderr for each in samples):
        raise BenchmarkError(f"`{command}` could not check: {samples[0].stderr}")
    seconds = statistics.median(each.milliseconds for each in samples) / 1000
    print(f"| {case} | {seconds:.2f} | {max(each.megabytes for each in samples):.0f} |", flush=True)


def many_files(root: Path, count: int) -> None:
    repository(root, count, 50, 10)
    row(f"{count:,} files: `git status`", root, "git status")
    row(f"{count:,} files: hook, quiet turn", root, HOOK)
    write(root, [("app/p0/m7.py", module(7).replace("run(3)", "run(4)"))])
    row(f"{count:,} files: hook, an edit", root, HOOK)
    write(root, [("app/p0/m7.py", module(7).replace("start_7", "begin_7"))])
    row(f"{count:,} files: hook, a finding", root, HOOK, lambda: shutil.rmtree(root / STATE / "conversations"))


def wide_rename(root: Path, count: int) -> None:
    repository(root, count, count, 10)
    write(
        root, [config("read_config"), *((f"app/p{n // 100}/m{n}.py", module(n, "read_config")) for n in range(count))]
    )
    row(f"A rename across {count:,} files and {count:,} docs", root, PROGRAM)


def cold_docs(root: Path, count: int) -> None:
    repository(root, 10, count, 120)
    write(root, [("app/p0/m7.py", module(7).replace("start_7", "begin_7"))])
    row(f"A first check on {count / 100:g} MB of docs", root, PROGRAM, lambda: shutil.rmtree(root / STATE, True))


if __name__ == "__main__":
    print("| Case | Seconds | Peak, MB |\n|---|---|---|")
    for case, size in ((many_files, 5_000), (wide_rename, 200), (cold_docs, 120)):
        for factor in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                case(Path(folder), size * factor)
