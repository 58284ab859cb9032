"""Our entry in a hook manager's config file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from docs_check.errors import DocsCheckError
from docs_check.install.git_managers import PURPOSE
from docs_check.install.git_managers.entry import Addition, at, shorten, with_addition, without
from docs_check.install.git_managers.formats import FORMATS, YAML
from docs_check.install.git_managers.managers import NAME, Manager
from docs_check.install.launcher import COMMAND_MARKER
from docs_check.install.plan import Note, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.text import edit_text


class Config:
    def __init__(self, project: Project, manager: Manager, path: Path) -> None:
        self.project = project
        self.manager = manager
        self.name = project.show(path)
        self.format = FORMATS.get(path.suffix, YAML)
        self.content = read_file(path) or b""

    def entry(self) -> Any:
        """The entry that bears our name, whoever wrote it; else None."""
        if NAME.encode() not in self.content:
            return None
        data = self._data()
        place = self.manager.find_entry(data)
        return place and at(data, place)

    def command(self) -> str:
        return str(at(self.entry(), (self.manager.command_key,)) or "")

    def is_skipped(self) -> bool:
        """Whether the config itself switches the entry off."""
        data, entry = self._data(), self.entry()
        stages = at(entry, ("stages",)) or at(data, ("default_stages",)) or ["pre-commit"]
        skips = (at(entry, ("skip",)), at(data, ("pre-commit", "skip")))
        return True in skips or not any(stage in stages for stage in ("pre-commit", "commit"))

    def plan_entry(self) -> list[Step]:
        addition = self.manager.new_entry()
        if self.entry() is not None:
            return self._plan_renewal(addition)
        data = self._data()
        try:
            wanted = with_addition(data, shorten(data, addition))
        except ValueError as error:
            raise self._unusable(error) from None
        return self._plan(lambda text: self.format.add(text, addition), wanted, f"Add this to it:\n{self._snippet()}")

    def plan_removal(self) -> list[Step]:
        if COMMAND_MARKER not in self.command():
            return []
        data = self._data()
        place = self.manager.extent(data, self.manager.find_entry(data) or ())
        advice = f"Take the {NAME} entry out of it."
        return self._plan(lambda text: self.format.remove(text, place), without(data, place), advice)

    def _plan_renewal(self, addition: Addition) -> list[Step]:
        """Only the command is ours to renew: the user may have tuned the rest."""
        key = self.manager.command_key
        fresh = addition.nested()
        command = at(fresh, (*(self.manager.find_entry(fresh) or ()), key))
        if COMMAND_MARKER not in self.command() or self.command() == command:
            return [self._write(self.content)]
        data = self._data()
        change = Addition((*(self.manager.find_entry(data) or ()), key), command)
        advice = f"Renew its {NAME} entry:\n{self._snippet()}"
        return self._plan(lambda text: self.format.replace(text, change), with_addition(data, change), advice)

    def _plan(self, edit: Callable[[str], str], wanted: Any, advice: str) -> list[Step]:
        """Write only what parses to the wanted data."""
        with suppress(ValueError, LookupError):
            after = edit_text(self.content, edit)
            if _pruned(self._parse(after)) == _pruned(wanted):
                return [self._write(after)]
        return [Note(f"docs-check cannot edit {self.name} safely. {advice}")]

    def _write(self, after: bytes) -> Write:
        return Write(self.project.own_file(self.name), self.content, after, f"{PURPOSE}, run by {self.manager.name}")

    def _parse(self, content: bytes) -> Any:
        return self.format.parse(content.decode("utf-8-sig").replace("\r\n", "\n"))

    def _data(self) -> Any:
        try:
            return self._parse(self.content)
        except ValueError as error:
            raise self._unusable(error) from None

    def _snippet(self) -> str:
        return self.format.dump(self.manager.new_entry().nested()).rstrip()

    def _unusable(self, error: ValueError) -> DocsCheckError:
        cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else " ".join(str(error).split())
        return DocsCheckError(f"{self.name}: {cause}. Mend the file, or add this to it yourself:\n{self._snippet()}")


def _pruned(data: Any) -> Any:
    """TOML has no trace of a list of tables once its last table is gone."""
    return {key: value for key, value in data.items() if value != []} if isinstance(data, dict) else data
