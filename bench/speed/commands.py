"""Times every command that a user can call: `python -m bench.speed.commands REPOSITORY...`."""

import statistics
import sys
import tempfile
from pathlib import Path

from .clone import Clone
from .scenarios import plan_scenarios, read_text_files
from .shell import BenchmarkError, run
from .tools import CHECKOUT, OURS, install

ROUNDS = 3
TASK = 'prompt = "Rename it."\nstart = "start"\n'
# In this order, with a rename staged: some need what an earlier one left.
COMMANDS = (
    *("--help", "", "--staged", "--base HEAD", "--review", "--fix --dry-run", "--format sarif", "hook git", "--all"),
    *("rules", "init --dry-run", "doctor", "uninstall --dry-run", "bench --help", "bench agents"),
    *(
        "bench generate --limit 10",
        "bench run --plan",
        "bench run --scaffold --limit 10",
        "bench score",
        "bench report",
    ),
    *("bench report --format html", "bench compare --scaffold --profile small,api --limit 10 --repeats 2"),
    *("bench task list", "bench task score --task rename --tool me --branch start --quick", "bench task report"),
)


def time_commands(source: str, folder: Path, programs: Path) -> list[str]:
    """For each command, the milliseconds of its first run and the median of the later ones."""
    clone = Clone(source, folder, ["claude-code"], {OURS: programs})
    run("git", "branch", "start", cwd=clone.root)
    rename = plan_scenarios(read_text_files(clone.root), seed=1)[-1].edit(0)
    (clone.root / ".docs-check/tasks").mkdir(parents=True, exist_ok=True)
    cells = []
    with clone.edited(rename):
        run("git", "add", "--update", cwd=clone.root)
        (clone.root / ".docs-check/tasks/rename.toml").write_text(TASK)
        for command in COMMANDS:
            clone.drop_caches()
            first, *later = (clone.measure(OURS, f"{OURS} {command}", {}) for _ in range(ROUNDS + 1))
            if first.status > 1:
                raise BenchmarkError(f"`{OURS} {command}` failed: {first.stderr}")
            cells.append(f"{first.milliseconds:.0f} / {statistics.median(each.milliseconds for each in later):.0f}")
    return cells


if __name__ == "__main__":
    sources = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        programs = install(str(CHECKOUT), Path(scratch, "venv"))
        columns = [time_commands(source, Path(scratch, str(n)), programs) for n, source in enumerate(sources)]
    print(f"| Command | {' | '.join(Path(source).name for source in sources)} |\n|---{'|---' * len(sources)}|")
    for command, *cells in zip(COMMANDS, *columns, strict=True):
        print(f"| `{f'{OURS} {command}'.strip()}` | {' | '.join(cells)} |")
