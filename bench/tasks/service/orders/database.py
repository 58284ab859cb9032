import sqlite3
from pathlib import Path
from typing import Any

MIGRATIONS = Path(__file__).parent.parent / "migrations"


class Database:
    def __init__(self, path: str) -> None:
        self._connection = sqlite3.connect(path)
        self._connection.row_factory = sqlite3.Row
        (applied,) = self._connection.execute("PRAGMA user_version").fetchone()
        for number, migration in enumerate(sorted(MIGRATIONS.glob("*.sql"))[applied:], applied + 1):
            script = migration.read_text(encoding="utf-8")
            self._connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def rows(self, query: str, **values: object) -> list[dict[str, Any]]:
        with self._connection:
            return [dict(row) for row in self._connection.execute(query, values)]

    def close(self) -> None:
        self._connection.close()
