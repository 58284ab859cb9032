import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

# "none" is for a judge, which has no tools. With "propose" the agent has the tools to edit, and each edit is refused.
Access = Literal["read", "none", "write", "propose"]


@dataclass(frozen=True)
class Request:
    prompt: str
    folder: Path
    model: str | None = None
    access: Access = "read"
    timeout: float = 600
    hidden: tuple[Path, ...] = ()  # denied to the agent, where its program can do that
    stop: threading.Event = field(default_factory=threading.Event)
    commands: tuple[str, ...] = ()  # what it may run, with "write"
    may_delegate: bool = False

    @property
    def deniable(self) -> list[Path]:
        """The outermost hidden paths that exist, but for any that holds the agent's own folder."""
        folder = self.folder.resolve()
        paths = {path for path in map(Path.resolve, self.hidden) if path.exists() and not folder.is_relative_to(path)}
        return sorted(path for path in paths if paths.isdisjoint(path.parents))
