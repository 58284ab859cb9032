"""A scratch clone with the hooks installed, in which turns are played."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .harnesses import Hooks, Payload, hook_file, installed_hooks
from .scenarios import Files
from .shell import Environment, Sample, measure, run
from .tools import OURS


class Clone:
    def __init__(self, source: str, folder: Path, harnesses: list[str], programs: dict[str, Path]) -> None:
        self.root = folder / "repo"
        self._programs = programs
        self._home = folder / "home"
        self._home.mkdir(parents=True)
        run("git", "clone", "--", source, self.root)
        self.commit = self._git("rev-parse", "--short", "HEAD").strip()
        self.hooks = self._install_hooks(harnesses)
        # git rereads every file that is as new as the index; a clone in daily use has none.
        time.sleep(1.1)
        self._git("update-index", "--refresh", "--force-write-index")
        self._git_entries = self._list_git_entries()

    def measure(self, tool: str, command: str, payload: Payload) -> Sample:
        return measure(command, json.dumps(payload), self.root, self._environment(tool))

    def drop_caches(self) -> None:
        """Remove what the hooks have added to the git directory since `init`."""
        for entry in self._list_git_entries() - self._git_entries:
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()

    @contextmanager
    def edited(self, files: Files) -> Iterator[None]:
        for path, text in files.items():
            (self.root / path).write_bytes(text.encode(errors="surrogateescape"))
        yield
        if files:
            self._git("--literal-pathspecs", "restore", "--", *files)

    def _list_git_entries(self) -> set[Path]:
        return {*self.root.glob(".git/*"), *self.root.glob(f".git/{OURS}/*")}

    def _install_hooks(self, harnesses: list[str]) -> dict[str, Hooks]:
        # The repository may bring hooks of its own, which must never run.
        self._git("rm", "--ignore-unmatch", "--", *map(hook_file, harnesses))
        run(OURS, "init", *(f"--agent={name}" for name in harnesses), cwd=self.root, env=self._environment(OURS))
        self._git("add", "--all")
        self._git("commit", "--allow-empty", "--message", "Install the hooks")
        return {name: installed_hooks(name, self.root) for name in harnesses}

    def _git(self, *arguments: str) -> str:
        settings = (
            "user.name=Benchmark",
            "user.email=bench@example.com",
            "core.hooksPath=/dev/null",
            "gc.auto=0",
        )
        options = [word for setting in settings for word in ("-c", setting)]
        return run("git", *options, *arguments, cwd=self.root, env=self._environment(OURS))

    def _environment(self, tool: str) -> Environment:
        search_path = f"{self._programs[tool]}{os.pathsep}{os.environ['PATH']}"
        return {"PATH": search_path, "HOME": str(self._home), "LANG": "C.UTF-8"}
