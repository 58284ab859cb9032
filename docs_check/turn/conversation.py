"""What we remember of one conversation, as small files in the git directory.

Each fact is a file that is created or replaced in one step, so hooks that run at once need no lock,
and one that is killed leaves nothing half written.
"""

import os
import time
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_check.findings import Report

_KEPT = 50
_TOLD_BYTES = 100_000
_STALE_TURN_SECONDS = 12 * 3600

Mark = Literal[
    "prompted",  # the harness reports user prompts
    "open",  # a turn has begun and not ended
    "continued",  # this turn has had its nudge
]


class Conversation:
    def __init__(self, common_git_dir: str, name: str) -> None:
        is_writable = os.access(common_git_dir, os.W_OK)
        home = os.path.join(common_git_dir, "docs-check") if is_writable else _private_folder(common_git_dir)
        self._all = os.path.join(home, "conversations")
        self.folder = os.path.join(self._all, digest(name))
        if not os.path.isdir(self.folder):
            os.makedirs(self.folder, exist_ok=True)
            self._forget_oldest()

    def has(self, mark: Mark) -> bool:
        return os.path.exists(os.path.join(self.folder, mark))

    def set(self, mark: Mark) -> bool:
        """True for the one caller that sets it."""
        try:
            with open(os.path.join(self.folder, mark), "x"):
                return True
        except FileExistsError:
            return False

    def clear(self, mark: Mark) -> None:
        with suppress(FileNotFoundError):
            os.remove(os.path.join(self.folder, mark))

    def was_interrupted(self) -> bool:
        """A recent turn never reached its end. After a longer break, the changes are more likely the user's."""
        try:
            return time.time() - os.path.getmtime(os.path.join(self.folder, "open")) < _STALE_TURN_SECONDS
        except FileNotFoundError:
            return False

    def untold(self, report: "Report") -> "Report":
        told = set(self.read("told").decode(errors="replace").split())
        findings = [finding for finding in report.findings if digest(finding.identity) not in told]
        review = tuple(passage for passage in report.review if digest(passage.identity) not in told)
        return report._replace(findings=findings, review=review)

    def tell(self, report: "Report") -> None:
        identities = {each.identity for each in report.findings} | {each.identity for each in report.review}
        news = [digest(identity).encode() for identity in identities]
        self.write("told", b" ".join([self.read("told")[-_TOLD_BYTES:], *news]))

    def read(self, name: str) -> bytes:
        try:
            with open(os.path.join(self.folder, name), "rb") as file:
                return file.read()
        except FileNotFoundError:
            return b""

    def write(self, name: str, data: bytes) -> None:
        draft = os.path.join(self.folder, f"draft-{os.getpid()}")
        try:
            with open(draft, "wb") as file:
                file.write(data)
            os.replace(draft, os.path.join(self.folder, name))
        except OSError:
            with suppress(OSError):
                os.remove(draft)  # the disk may be full
            raise

    def _forget_oldest(self) -> None:
        with suppress(OSError), os.scandir(self._all) as entries:  # another hook may be at it too
            folders = list(entries)
            if len(folders) > _KEPT:
                import shutil

                # Several at a time, so that few hooks pay for it.
                for old in sorted(folders, key=lambda entry: entry.stat().st_mtime)[: -_KEPT * 4 // 5]:
                    shutil.rmtree(old, ignore_errors=True)


def _private_folder(common_git_dir: str) -> str:
    """Stands in for a read-only git directory. It holds copies of the user's files, so nobody else may enter."""
    from tempfile import gettempdir

    folder = os.path.join(gettempdir(), f"docs-check-{os.getuid()}")
    os.makedirs(folder, mode=0o700, exist_ok=True)
    found = os.lstat(folder)
    if found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise DocsCheckError(f"The git directory is read-only, and {folder} is not private. Remove it, or set TMPDIR.")
    return os.path.join(folder, digest(os.path.realpath(common_git_dir)))


def digest(text: str) -> str:
    """A short name for any text. hashlib would add a tenth to a quiet turn."""
    data = text.encode(errors="backslashreplace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
