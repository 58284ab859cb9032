"""The only place where the benchmark runs git. It reads the user's repository, and writes only to exports."""

import os
from pathlib import Path

from git import Git, GitCommandError

from docs_check.errors import DocsCheckError

_NAME, _EMAIL, _DATE = "Developer", "developer@example.com", "2024-01-01T00:00:00Z"
_NEUTRAL = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{
        f"GIT_{who}_{field}": value
        for who in ("AUTHOR", "COMMITTER")
        for field, value in (("NAME", _NAME), ("EMAIL", _EMAIL), ("DATE", _DATE))
    },
}
# Uncompressed packs are quicker to write, copy and remove than an object for each file.
_QUICK = [
    "core.bigFileThreshold=1",
    "core.compression=0",
    "core.fsync=none",
    "core.logAllRefUpdates=false",
    "gc.auto=0",
]
_KEPT_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")


def forget_inherited_repository() -> None:
    """Inside a git hook, variables such as GIT_DIR would aim git, and every agent, at the user's repository."""
    for name in list(os.environ):
        if name.startswith("GIT_") and name not in _KEPT_VARIABLES:
            del os.environ[name]


def _run(folder: Path, command: str, *args: str, is_neutral: bool = False) -> bytes:
    forget_inherited_repository()
    git = Git(folder)(c=_QUICK if is_neutral else [])
    environment = _NEUTRAL if is_neutral else {"GIT_OPTIONAL_LOCKS": "0"}
    try:
        output: bytes = getattr(git, command)(
            *args, env=environment, stdout_as_string=False, strip_newline_in_stdout=False
        )
    except GitCommandError as error:
        raise DocsCheckError(f"git {command} failed: {' '.join(error.stderr.split())}") from None
    return output


def listed_paths(folder: Path) -> set[str]:
    """What git tracks below the folder, and what it neither tracks nor ignores. A nested repository ends in `/`."""
    output = _run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return set(os.fsdecode(output).split("\0")[:-1])


def checked_out_content(root: Path, commit: str, path: str) -> bytes:
    """A file of a commit, with the line ends that a checkout would give it."""
    return _run(root, "cat-file", "--filters", f"{commit}:{path}")


def commit_neutrally(folder: Path) -> None:
    """Make the folder a repository with one commit, which tells nothing of the user or of where the files are from."""
    _run(folder, "init", "--quiet", "--template=", "--initial-branch=main", is_neutral=True)
    attributes = folder / ".git" / "info" / "attributes"
    attributes.parent.mkdir()
    attributes.write_text("* -text -filter -ident -working-tree-encoding\n")  # commit the bytes as they are
    _run(folder, "add", "--all", "--force", is_neutral=True)
    _run(folder, "commit", "--quiet", "--allow-empty", "--message=Initial commit", is_neutral=True)
    _run(folder, "repack", "-d", "-n", "--quiet", "--window=0", is_neutral=True)
