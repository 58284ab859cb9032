"""The only place where the benchmark runs git. In the user's repository it only reads, fetches and adds branches."""

import os
from collections.abc import Mapping, Sequence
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
_NO_HOOKS = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false")
_KEPT_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")


def forget_inherited_repository() -> None:
    """Inside a git hook, variables such as GIT_DIR would aim git, and every agent, at the user's repository."""
    for name in list(os.environ):
        if name.startswith("GIT_") and name not in _KEPT_VARIABLES:
            del os.environ[name]


def _run(folder: Path, command: str, *args: str, is_neutral: bool = False) -> bytes:
    if is_neutral:
        return _call(folder, command, args, _QUICK, _NEUTRAL)
    return _call(folder, command, args, [], {"GIT_OPTIONAL_LOCKS": "0"})


def _call(
    folder: Path, command: str, args: Sequence[str], settings: list[str], environment: Mapping[str, str]
) -> bytes:
    forget_inherited_repository()
    git = Git(folder)(c=settings)
    try:
        output: bytes = getattr(git, command)(
            *args, env=environment, stdout_as_string=False, strip_newline_in_stdout=False
        )
    except GitCommandError as error:
        reason = " ".join(error.stderr.split()).removeprefix("stderr: '").removesuffix("'").strip()
        raise DocsCheckError(f"git {command} failed: {reason}") from None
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


def in_throwaway(
    folder: Path, command: str, *args: str, index: Path | None = None, settings: Sequence[str] = ()
) -> bytes:
    """Run git without the user's settings, identity or hooks, and on `index` in place of the repository's own."""
    environment = _NEUTRAL | ({"GIT_INDEX_FILE": str(index)} if index else {})
    return _call(folder, command, args, [*_NO_HOOKS, "core.quotePath=false", "gc.auto=0", *settings], environment)


def in_repository(root: Path, command: str, *args: str) -> str:
    """Run git with the user's settings, which a fetch needs, but without their hooks or any housekeeping."""
    settings = [*_NO_HOOKS, "gc.auto=0", "maintenance.auto=false"]
    return os.fsdecode(_call(root, command, args, settings, {"GIT_OPTIONAL_LOCKS": "0"})).strip()
