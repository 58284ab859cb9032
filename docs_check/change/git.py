"""The only place where the engine runs git. Every query reads; none writes."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from docs_check.errors import DocsCheckError
from docs_check.paths import folders_above

_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",  # or even `git status` rewrites the index
    "LC_ALL": "C",
    # A client that commits with `git --literal-pathspecs` hands that on to its hooks.
    **{f"GIT_{kind}_PATHSPECS": "0" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")},
}
_LIST_INDEX = ("ls-files", "--stage", "-z")
_READ_BLOBS = ("cat-file", "--batch")
_LIST_REMOTES = ("config", "-z", "--get-regexp", r"^remote\..*\.url$")
_ABSENT = "000000"
_REGULAR = ("100644", "100755")


class Entry(NamedTuple):
    """A file as git records it."""

    mode: str
    blob: str

    @property
    def is_regular(self) -> bool:
        """Neither a symbolic link nor a submodule."""
        return self.mode in _REGULAR


class Difference(NamedTuple):
    """A path that differs between HEAD, the index and the work tree."""

    head: Entry | None
    is_staged: bool
    is_in_index: bool
    is_on_disk: bool


class Status(NamedTuple):
    head: str | None  # None before the first commit
    differences: dict[str, Difference]
    has_conflicts: bool


class HeadMove(NamedTuple):
    commit: str
    time: int
    reason: str  # such as "commit: Add retries" or "pull: Fast-forward"


class Git:
    """The repository that holds `folder`."""

    def __init__(self, folder: str = ".") -> None:
        self.root = folder
        self._environment = _ENVIRONMENT
        self._started: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        self._reader: subprocess.Popen[bytes] | None = None
        if not os.path.isdir(folder):
            raise DocsCheckError(f"{folder} is not a folder. Run docs-check inside a git repository.")
        try:
            found = self.run("rev-parse", "--absolute-git-dir", "--show-cdup", "--is-inside-work-tree")
        except DocsCheckError as error:
            if "not a git repository" not in str(error):
                raise
            place = os.path.abspath(folder)
            raise DocsCheckError(
                f"{place} is not in a git repository. Run docs-check inside one, or run `git init`."
            ) from None
        if not found.endswith("true\n"):
            raise DocsCheckError("This git repository has no work tree here. Run docs-check in a checkout.")
        self.git_dir, way_up, _ = found[:-1].rsplit("\n", 2)
        self.root = os.path.realpath(os.path.join(folder, way_up))

    @property
    def state_dir(self) -> str:
        """Where our caches and notes live: out of the work tree, and apart for each linked worktree."""
        return os.path.join(self.git_dir, "docs-check")

    @cached_property
    def common_dir(self) -> str:
        """The git directory that linked worktrees share."""
        return os.path.join(self.git_dir, self._git_file("commondir").rstrip("\n"))

    def _git_file(self, name: str) -> str:
        try:
            with open(os.path.join(self.git_dir, name), "rb") as file:
                return os.fsdecode(file.read())
        except FileNotFoundError:
            return ""

    def stay_offline(self) -> None:
        """Keep a partial clone from fetching what it lacks. Before 2.45, git knows only the second variable."""
        self._environment = _ENVIRONMENT | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}

    def warm_up(self) -> None:
        """Start the queries that a check will make, so that they run while Python imports the engine."""
        self._started = {args: self.start(*args) for args in (_LIST_INDEX, _READ_BLOBS, _LIST_REMOTES)}

    def start(self, *args: str) -> "subprocess.Popen[bytes]":
        if args in self._started:
            return self._started.pop(args)
        pipe = subprocess.PIPE
        try:
            return subprocess.Popen(
                ["git", *args],
                cwd=self.root,
                env=os.environ | self._environment,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
            )
        except FileNotFoundError:
            raise DocsCheckError("git was not found. Install it, or add it to PATH.") from None

    def run(self, *args: str, stdin: str = "", may_find_nothing: bool = False, meanwhile: Iterable[object] = ()) -> str:
        """Return git's output. With `may_find_nothing`, exit code 1 is an empty answer.

        `meanwhile` is stepped through for as long as git is busy.
        """
        process = self.start(*args)
        for _ in meanwhile:
            if process.poll() is not None:
                break
        output, errors = process.communicate(os.fsencode(stdin))
        if process.returncode > may_find_nothing or process.returncode < 0:
            reason = " ".join(os.fsdecode(errors).split()) or f"exit code {process.returncode}"
            raise DocsCheckError(f"git {args[0]} failed: {reason}")
        return os.fsdecode(output)

    def records(self, *args: str, stdin: str = "", may_find_nothing: bool = False) -> list[str]:
        """Return the output of a command that was given `-z`."""
        return self.run(*args, stdin=stdin, may_find_nothing=may_find_nothing).split("\0")[:-1]

    def status(self, *, untracked: bool, meanwhile: Iterable[object] = ()) -> Status:
        flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"]
        flags += ["--ignore-submodules=dirty", "-uall" if untracked else "-uno"]
        return _parse_status(self.run("status", *flags, meanwhile=meanwhile).split("\0")[:-1])

    def index_entries(self) -> dict[str, Entry]:
        records = self.records(*_LIST_INDEX)
        # Every turn with a change pays for each file here, so slice at the fixed widths and skip `Entry`'s constructor.
        tab, new = records[0].index("\t") if records else 0, tuple.__new__
        return {each[tab + 1 :]: new(Entry, (each[:6], each[7 : tab - 2])) for each in records}

    def tree_entries(self, commit: str) -> dict[str, Entry]:
        rows = (record.split("\t", 1) for record in self.records("ls-tree", "-rz", "--full-tree", commit))
        return {path: Entry(meta[:6], meta.rpartition(" ")[2]) for meta, path in rows}

    def differences(self, old: str | None, new: str | None) -> Iterator[tuple[str, Entry | None, Entry | None]]:
        """Each path that differs between two commits, with its entry in both. None is the empty tree."""
        if old == new:
            return
        records = self.records("diff-tree", "-r", "-z", "--no-renames", old or self._empty, new or self._empty)
        for meta, path in zip(records[::2], records[1::2], strict=True):
            old_mode, new_mode, old_blob, new_blob, _ = meta[1:].split()
            yield path, entry_of(old_mode, old_blob), entry_of(new_mode, new_blob)

    @cached_property
    def _empty(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").strip()

    def commit_of(self, ref: str) -> str | None:
        args = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        return self.run(*args, may_find_nothing=True).strip() or None

    def merge_base(self, ref: str) -> str:
        commit = self.commit_of(ref)
        if commit is None:
            raise DocsCheckError(f"git knows no commit {ref!r}. Check the name, or fetch it first.")
        ours = ("HEAD", *self.merge_heads())
        base = self.commit_of("HEAD") and self.run("merge-base", commit, *ours, may_find_nothing=True).strip()
        if not base:
            raise DocsCheckError(
                f"HEAD shares no history with {ref!r}. In a shallow clone, run `git fetch --unshallow` first."
            )
        return base

    def merge_heads(self) -> list[str]:
        """The commits that a merge in progress brings in."""
        return self._git_file("MERGE_HEAD").split()

    def is_integrating(self) -> bool:
        """A merge, rebase or cherry-pick is in progress, so the work tree holds other people's changes."""
        signs = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "rebase-merge", "rebase-apply")
        return any(os.path.exists(os.path.join(self.git_dir, sign)) for sign in signs)

    def head_moves(self) -> list[HeadMove]:
        """HEAD's log, newest first."""
        if self.commit_of("HEAD") is None:
            return []
        flags = ("-g", "-z", "-n1000", "--no-show-signature", "--date=unix", "--format=%H %gd %gs")
        rows = (record.split(" ", 2) for record in self.records("log", *flags, "HEAD", "--"))
        return [HeadMove(commit, int(when.partition("{")[2][:-1]), reason) for commit, when, reason in rows]

    def grep(self, needles: Iterable[str], where: list[str], paths: list[str]) -> list[str]:
        """The text files under `paths` that match one of the regular expressions."""
        pattern = "|".join(needles)
        args = ("grep", "-lzIE", "--no-color", "--no-recurse-submodules", "-f", "-", *where, "--", *paths)
        return self.records(*args, stdin=pattern, may_find_nothing=True)

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths that an ignore rule matches, whether or not they exist."""
        questions = {path: self._up_to_link(path) for path in paths if "\0" not in path}
        if not questions:
            return set()
        asked = "".join(f"./{question}\0" for question in questions.values())
        found = self.records("check-ignore", "--no-index", "-z", "--stdin", stdin=asked, may_find_nothing=True)
        matched = {question.removeprefix("./") for question in found}
        return {path for path, question in questions.items() if question in matched}

    def _up_to_link(self, path: str) -> str:
        """git refuses to look behind a symbolic link, so the link answers for what lies there."""
        links = [folder for folder in folders_above(path) if folder and os.path.islink(f"{self.root}/{folder}")]
        return links[-1] if links else path

    def remote_urls(self) -> list[str]:
        rows = self.records(*_LIST_REMOTES, may_find_nothing=True)
        return [row.partition("\n")[2] for row in rows]

    def default_branches(self) -> list[str]:
        """The branch that each remote's HEAD names, where this clone knows it."""
        return self.run("for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD").split()

    def read_blob(self, blob: str, limit: int) -> bytes | None:
        """At most `limit` bytes of a blob, or None where a partial clone lacks it."""
        reader = self._reader = self._reader or self.start(*_READ_BLOBS)
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{blob}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        size = int(header[2]) if len(header) == 3 and header[2].isdigit() else None
        if header[-1:] == [b"missing"]:
            return None
        if size is None or size > limit:
            data = None if size is None else reader.stdout.read(limit)
            self.close()  # quicker than reading a huge blob to its end
            return data
        return reader.stdout.read(size + 1)[:-1]

    def close(self) -> None:
        if self._reader:
            with self._reader:
                self._reader.kill()
            self._reader = None


def entry_of(mode: str, blob: str) -> Entry | None:
    return None if mode == _ABSENT else Entry(mode, blob)


def _parse_status(records: list[str]) -> Status:
    head, has_conflicts = None, False
    differences: dict[str, Difference] = {}
    for record in records:
        if record.startswith("# branch.oid "):
            head = None if record.endswith("(initial)") else record.split()[2]
        elif record[0] == "1":
            _, state, _, head_mode, index_mode, disk_mode, head_blob, _, path = record.split(" ", 8)
            entry = entry_of(head_mode, head_blob)
            differences[path] = Difference(entry, state[0] != ".", index_mode != _ABSENT, disk_mode != _ABSENT)
        elif record[0] == "u":
            _, _, _, _, our_mode, _, disk_mode, _, our_blob, _, path = record.split(" ", 10)
            differences[path] = Difference(entry_of(our_mode, our_blob), True, True, disk_mode != _ABSENT)
            has_conflicts = True
        elif record[0] == "?":
            # After `git rm --cached` a path is listed twice: as deleted, then as untracked.
            path = record[2:].rstrip("/")
            known = differences.get(path, Difference(None, False, False, True))
            differences[path] = known._replace(is_on_disk=True)
    return Status(head, differences, has_conflicts)
