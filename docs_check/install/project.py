"""The repository to install into. The only place where the installer runs git."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from docs_check.errors import DocsCheckError


class Project(NamedTuple):
    root: Path
    git_dir: Path  # the one that linked worktrees share
    hooks_dir: Path  # where git looks for hooks
    has_shared_hooks: bool  # other repositories may run that folder's hooks too

    def show(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def own_file(self, name: str) -> Path:
        """The file that a write to `name` reaches. Links are followed, but not out of the repository."""
        path = Path(os.path.realpath(self.root / name))
        if not path.is_relative_to(self.root):
            raise DocsCheckError(f"{name} leads to {path}, outside this repository; replace the link with a copy")
        return path


def find_project(folder: Path) -> Project:
    if shutil.which("git") is None:
        raise DocsCheckError("git was not found. Install it, or add it to PATH.")
    # Importing GitPython fails where there is no git.
    from git import Git, GitCommandError

    git = Git(folder)
    try:
        root, git_dir, hooks_dir = (
            Path(os.path.realpath(folder / git.rev_parse(*question)))
            for question in (["--show-toplevel"], ["--git-common-dir"], ["--git-path", "hooks"])
        )
    except GitCommandError as error:
        reason = " ".join(error.stderr.split()).removeprefix("stderr: ")
        raise DocsCheckError(
            f"{folder} is not in a git repository's work tree. Run docs-check inside one, or run `git init`. "
            f"Git said: {reason}"
        ) from None
    setting = git.config("-z", "--show-scope", "--type=path", "core.hooksPath", with_exceptions=False)
    scope, _, value = setting.partition("\0")
    is_global = scope in ("global", "system") and os.path.isabs(value)
    is_inside = hooks_dir.is_relative_to(root) or hooks_dir.is_relative_to(git_dir)
    return Project(root, git_dir, hooks_dir, has_shared_hooks=is_global or not is_inside)
