"""Which docs hold a word, in any spelling. A cache in the git directory: losing it costs time only."""

import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress

_FILE = "words-1.sqlite"
_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS contents (key TEXT PRIMARY KEY);
    CREATE VIRTUAL TABLE IF NOT EXISTS words
        USING fts5(text, content = '', detail = none, columnsize = 0, tokenize = ascii);
"""
# The tokenizer takes every byte above ASCII for a letter, which would glue a name to the Chinese around it.
_SEPARATE = bytes(range(128)) + b" " * 128
_SPARE_ROWS = 500
_TOKEN = re.compile(rb"[a-z0-9]+")


def content_key(text: str) -> str:
    """Stands in for the blob id of content that git does not hold."""
    return f"{len(text)}-{zlib.crc32(text.encode())}"


def _fold(text: str) -> bytes:
    return text.encode(errors="replace").translate(_SEPARATE, b"-_")


class WordIndex:
    """`keys` maps each doc to its blob id; `read` gives a doc's text, or None if it has none."""

    def __init__(self, folder: str, keys: Mapping[str, str], read: Callable[[str], str | None]) -> None:
        self._keys = keys
        self._read = read
        self._file = os.path.join(folder, _FILE)
        self._docs: dict[int, list[str]] = {}
        self._database: sqlite3.Connection | None = None

    def holding(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name that stands in some doc, those docs. A few may hold only its pieces."""
        names = list(names)
        try:
            return self._ask(names)
        except (sqlite3.Error, OSError) as error:
            # Locked, read-only or out of space: leave the file to whoever can use it.
            if "SQLITE_BUSY" not in getattr(error, "sqlite_errorname", ""):
                self._discard()
            self._file, self._database = ":memory:", None
            return self._ask(names)

    def _ask(self, names: list[str]) -> dict[str, list[str]]:
        database = self._database = self._database or self._open()
        hits = {}
        for name in names:
            query = " ".join(f'"{token.decode()}"' for token in _TOKEN.findall(_fold(name).lower()))
            rows = database.execute("SELECT rowid FROM words(?)", [query]) if query else [(r,) for r in self._docs]
            if paths := [path for (row,) in rows for path in self._docs.get(row, ())]:
                hits[name] = paths
        return hits

    def _open(self) -> sqlite3.Connection:
        if self._file != ":memory:":
            os.makedirs(os.path.dirname(self._file), exist_ok=True)
        database = sqlite3.connect(self._file, timeout=2, isolation_level="IMMEDIATE")
        database.executescript(_SCHEMA)
        rows = dict(database.execute("SELECT key, rowid FROM contents"))
        if len(rows) > 2 * len(self._keys) + _SPARE_ROWS:  # a contentless table cannot drop single rows
            with closing(database):
                os.remove(self._file)
            return self._open()
        self._docs = {}
        with database:
            for path, key in self._keys.items():
                if key not in rows and (text := self._read(path)) is not None:
                    rows[key] = _insert(database, key, text)
                if key in rows:
                    self._docs.setdefault(rows[key], []).append(path)
        return database

    def _discard(self) -> None:
        with suppress(OSError):
            os.remove(self._file)


def _insert(database: sqlite3.Connection, key: str, text: str) -> int:
    is_new = database.execute("INSERT OR IGNORE INTO contents VALUES (?)", [key]).rowcount
    row: int = database.execute("SELECT rowid FROM contents WHERE key = ?", [key]).fetchone()[0]
    if is_new:  # or else another hook has just added it
        database.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [row, _fold(text)])
    return row
