"""Shows on stderr how far a run is and what it has spent."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from docs_bench.running.budget import Budget
from docs_check.output.text import count

Advance = Callable[[], None]
_SECONDS_BETWEEN_LINES = 2


def say(text: str) -> None:
    """Outside text may hold control characters, which would drive the terminal."""
    print("".join(each if each.isprintable() or each == "\n" else " " for each in text), file=sys.stderr, flush=True)


@contextmanager
def show_progress(total: int, budget: Budget) -> Iterator[Advance]:
    """Yields what to call, from any thread, when a trial is done."""
    with (_bar if sys.stderr.isatty() else _lines)(total, budget) as advance:
        yield advance


def _spend(budget: Budget) -> str:
    calls = count(budget.calls, "call")
    return calls if budget.cost_usd is None else f"{calls}, ${budget.cost_usd:.2f} spent"


@contextmanager
def _bar(total: int, budget: Budget) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("trials, {task.description}"), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task(_spend(budget), total=total)
        yield lambda: progress.update(task, advance=1, description=_spend(budget))
        progress.update(task, description=_spend(budget))


@contextmanager
def _lines(total: int, budget: Budget) -> Iterator[Advance]:
    done, said_at, lock = 0, time.monotonic(), threading.Lock()

    def report() -> None:
        say(f"{done}/{total} trials, {_spend(budget)}")

    def advance() -> None:
        nonlocal done, said_at
        with lock:
            done += 1
            if done < total and time.monotonic() - said_at >= _SECONDS_BETWEEN_LINES:
                said_at = time.monotonic()
                report()

    yield advance
    report()
