"""Results on disk: `<results_dir>/<id>/` holds `config.json`, `report.json` and a folder of trials for each suite."""

import hashlib
import os
import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from docs_bench.records import FORMAT_VERSION, Run, Trial
from docs_check.errors import DocsCheckError

_Record = TypeVar("_Record", Run, Trial)
_STREAMS = {"attempts": {"__all__": {"stdout", "stderr"}}}
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9_][a-z0-9_-]{0,59}")  # Windows keeps a few


class Corrupt(DocsCheckError):
    """A result file cannot be read."""


class _Versioned(BaseModel):
    format_version: int


class StoredRun:
    def __init__(self, folder: Path, run: Run) -> None:
        self.folder = folder
        self.run = run
        self.unreadable: list[str] = []  # the trial files that `trials` last left out, from the run's folder

    def trials(self) -> list[Trial]:
        """Without the programs' raw output, which lies in files beside each trial."""
        trials, self.unreadable = [], []
        for suite in sorted(entry.name for entry in os.scandir(self.folder) if entry.is_dir()):
            for name in sorted(name for name in os.listdir(self.folder / suite) if name.endswith(".json")):
                try:
                    trials.append(_read(Trial, f"{self.folder}/{suite}/{name}"))
                except Corrupt:
                    self.unreadable.append(f"{suite}/{name}")
        return trials

    def trial(self, suite: str, case: str, arm: str, round: int) -> Trial | None:
        """None if it has not run."""
        path = f"{self.folder}/{_trial_name(suite, case, arm, round)}"
        return _read(Trial, path) if os.path.exists(path) else None

    def trial_path(self, trial: Trial) -> Path:
        return self.folder / _trial_name(trial.suite, trial.case, trial.arm, trial.round)

    def save(self, trial: Trial) -> None:
        """A trial is saved again whenever it gains an attempt or a grade."""
        path = self.trial_path(trial)
        path.parent.mkdir(exist_ok=True)
        if (name := path.relative_to(self.folder).as_posix()) in self.unreadable:
            path.rename(path.with_suffix(f".corrupt-{uuid.uuid4().hex[:8]}"))
            self.unreadable.remove(name)
        write_atomically(path, trial.model_dump_json(indent=2, exclude={**_STREAMS, "grade": _STREAMS}))
        for role, attempts in (("agent", trial.attempts), ("judge", trial.grade.attempts if trial.grade else [])):
            for number, attempt in enumerate(attempts, 1):
                for stream, text in (("stdout", attempt.stdout), ("stderr", attempt.stderr)):
                    beside = path.with_suffix(f".{role}-{number}.{stream}")
                    if text and not beside.exists():
                        write_atomically(beside, text)

    def update(self, **fields: object) -> None:
        self.run = self.run.model_copy(update=fields)
        write_atomically(self.folder / "config.json", self.run.model_dump_json(indent=2))

    def write_report(self, json: str) -> None:
        write_atomically(self.folder / "report.json", json)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with the process however that dies."""
        with closing(sqlite3.connect(self.folder / ".lock", timeout=0.2)) as lock:  # outlasts a look by `is_locked`
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise DocsCheckError(f"Another process is working on run {self.run.id}. Wait for it to end.") from None
            yield

    def is_locked(self) -> bool:
        """Whether a process is working on the run. Nothing is written."""
        address = f"{self.folder.resolve().as_uri()}/.lock?mode=ro"
        try:
            with closing(sqlite3.connect(address, timeout=0, uri=True)) as lock:
                lock.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False


class Store:
    def __init__(self, results_dir: str | Path) -> None:
        self.folder = Path(results_dir)
        self.unreadable: list[str] = []  # the runs that `runs` last left out

    def create(self, run: Run) -> StoredRun:
        folder = self.folder / run.id
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            raise DocsCheckError(f"{folder} exists already, and is left as it is. Run the command again.") from None
        (folder / ".gitignore").write_text("*\n")
        stored = StoredRun(folder, run)
        stored.update()
        return stored

    def write(self, name: str, text: str) -> Path:
        """A file that belongs to no run. Like a run's, it is kept out of git."""
        path, ignore = self.folder / name, self.folder / ".gitignore"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
            if not ignore.exists():
                ignore.write_text("/.gitignore\n/results.csv\n/prepared/\n")
        except OSError as error:
            raise DocsCheckError(f"{path} cannot be written: {error.strerror}") from None
        return path

    def open(self, run_id: str | None = None) -> StoredRun:
        """Without an id, the latest run."""
        ids = self.ids()
        if not ids:
            raise DocsCheckError(f"There is no run in {self.folder}. `docs-check bench run` makes one.")
        if run_id is not None and run_id not in ids:
            raise DocsCheckError(f"There is no run {run_id!r} in {self.folder}. The latest is {ids[0]}.")
        return self.load(run_id or ids[0])

    def ids(self) -> list[str]:
        """Newest first."""
        return sorted((path.parent.name for path in self.folder.glob("*/config.json")), reverse=True)

    def runs(self) -> list[StoredRun]:
        """Newest first."""
        runs, self.unreadable = [], []
        for run_id in self.ids():
            try:
                runs.append(self.load(run_id))
            except DocsCheckError:
                self.unreadable.append(run_id)
        return runs

    def load(self, run_id: str) -> StoredRun:
        """The id must be one of `ids`."""
        return StoredRun(self.folder / run_id, _read(Run, f"{self.folder}/{run_id}/config.json"))


def new_run_id() -> str:
    """Ids sort by time."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]


def safe_name(text: str) -> str:
    """A file name that no other text gets, also where the file system ignores case."""
    if _PLAIN_NAME.fullmatch(text):
        return text
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:10]
    return f"{re.sub(r'[^A-Za-z0-9_-]+', '_', text)[:40]}~{digest}"


def _trial_name(suite: str, case: str, arm: str, round: int) -> str:
    return f"{safe_name(suite)}/{safe_name(case)}.{safe_name(arm)}.{round}.json"


def write_atomically(path: Path, text: str) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with partial.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _read(kind: type[_Record], name: str) -> _Record:
    try:
        with open(name, "rb") as file:
            content = file.read()
        record = kind.model_validate_json(content)
    except OSError as error:
        raise Corrupt(f"{name} cannot be read: {error.strerror}") from None
    except ValidationError as error:
        with suppress(ValidationError):
            _check_version(_Versioned.model_validate_json(content).format_version, name)
        raise Corrupt(f"{name} is damaged, or is no result of docs-check: {error.errors()[0]['msg']}") from None
    _check_version(record.format_version, name)
    return record


def _check_version(version: int, name: str) -> None:
    if version > FORMAT_VERSION:
        raise DocsCheckError(f"{name} has format {version}, and this docs-check reads {FORMAT_VERSION}. Upgrade it.")
