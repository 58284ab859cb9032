"""The code files of a snapshot, and what a change did to each."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_check.change.snapshot import NotText, Snapshot, Unreadable
from docs_check.paths import MARKDOWN_SUFFIXES, RST_SUFFIXES, is_code
from docs_check.words import WORD, words_in

if TYPE_CHECKING:
    from docs_check.facts.syntax import SourceFile

# Only to spare git the reading: `is_code` has the last word.
NOT_SEARCHED = [
    *(f":!*{suffix}" for suffix in (*MARKDOWN_SUFFIXES[:1], ".mdx", *RST_SUFFIXES[:1], ".svg", ".png", ".lock")),
    *(":!test/", ":!tests/", ":!*/test/*", ":!*/tests/*", ":!vendor/"),
]
_ALIGNED = 4000  # aligning more lines than this takes too long
_LAST_TOKEN = re.compile(r"(\w+|\S?)\s*$")
_CALLS = ("= (", "( (", ". (", "[ (", "return (", "await (")


class Code:
    def __init__(self, snapshot: Snapshot, left_out: tuple[str, ...] = ()) -> None:
        """No search looks into the folders `left_out`."""
        self._left_out = left_out
        self.snapshot = snapshot
        self.unreadable: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._sources: dict[str, SourceFile] = {}

    def text(self, path: str) -> str:
        """Empty for a file that is absent or has no text."""
        if path not in self._texts:
            self._texts[path] = ""
            try:
                if path in self.snapshot.entries:
                    self._texts[path] = self.snapshot.text(path, errors="replace")
            except NotText:
                pass
            except Unreadable as error:
                self.unreadable[path] = str(error)
        return self._texts[path]

    def source(self, path: str) -> "SourceFile":
        from docs_check.facts.syntax import SourceFile

        if path not in self._sources:
            self._sources[path] = SourceFile(path, self.text(path))
        return self._sources[path]

    def holding(self, needles: Collection[str]) -> list[str]:
        """The code files that may hold one of the strings."""
        if not needles:
            return []
        patterns = sorted({re.sub(r"[^A-Za-z0-9_-]+", ".+", needle) for needle in needles})
        return list(filter(self.has, dict.fromkeys(self.snapshot.search(patterns, NOT_SEARCHED))))

    def has(self, path: str) -> bool:
        return is_code(path) and not path.startswith(self._left_out)


class Edit:
    """One code file before and after. A file that moved is one edit, from `path` to `new_path`."""

    def __init__(self, path: str, new_path: str, before: Code, after: Code) -> None:
        self.path = path
        self.new_path = new_path
        self._before = before
        self._after = after
        self.new_text = after.text(new_path)
        # A file that cannot be read now has lost nothing that we know of.
        self.old_text = "" if new_path in after.unreadable else before.text(path)

    @property
    def old(self) -> "SourceFile":
        return self._before.source(self.path)

    @property
    def new(self) -> "SourceFile":
        return self._after.source(self.new_path)

    @cached_property
    def old_lines(self) -> list[str]:
        return [line.strip() for line in self.old_text.split("\n")]

    @cached_property
    def new_lines(self) -> list[str]:
        return [line.strip() for line in self.new_text.split("\n")]

    @cached_property
    def removed_lines(self) -> dict[int, str]:
        """The lines that were removed or rewritten, by number."""
        return _surplus(self.old_lines, *self._counts)

    @cached_property
    def added_lines(self) -> dict[int, str]:
        return _surplus(self.new_lines, *reversed(self._counts))

    @cached_property
    def _counts(self) -> tuple[Counter[str], Counter[str]]:
        return Counter(self.old_lines), Counter(self.new_lines)

    @cached_property
    def hunks(self) -> list[tuple[range, range]]:
        """The stretches of lines that were rewritten, as indexes before and after."""
        from difflib import SequenceMatcher

        old, new = self.old_lines, self.new_lines
        shared = min(len(old), len(new))
        start = next((index for index in range(shared) if old[index] != new[index]), shared)
        rest = next((index for index in range(shared - start) if old[~index] != new[~index]), shared - start)
        old, new = old[start : len(old) - rest], new[start : len(new) - rest]
        return [
            (range(start + a, start + b), range(start + c, start + d))
            for action, a, b, c, d in (SequenceMatcher(None, old, new).get_opcodes() if len(old) <= _ALIGNED else ())
            if action == "replace"
        ]

    @cached_property
    def removed_words(self) -> set[str]:
        return _words_of(self.removed_lines.values())

    @cached_property
    def dropped_words(self) -> set[str]:
        """The removed words that may have lost a definition. Most edits have none, and so need no parsing."""
        removed, added = (
            Counter(_words_in_context(lines.values())) for lines in (self.removed_lines, self.added_lines)
        )
        dropped = words_in(" ".join(word for word, context in removed - added if context))
        return dropped | _task_names("\n".join(self.removed_lines.values()))

    @cached_property
    def added_words(self) -> set[str]:
        return _words_of(self.added_lines.values())


def _words_in_context(lines: Iterable[str]) -> Iterator[tuple[str, str | None]]:
    """Each word with the token before it and the character after it; with None where it is imported or called."""
    for line in lines:
        is_import, is_header = line.startswith(("import ", "from ")), "def " in line or "fun " in line
        for match in WORD.finditer(line):
            before = _LAST_TOKEN.findall(line, max(match.start() - 8, 0), match.start())[0]
            context = f"{before} {line[match.end() : match.end() + 1]}"
            yield match[0], None if is_import or (context in _CALLS and not is_header) else context


def _surplus(lines: list[str], own: Counter[str], others: Counter[str]) -> dict[int, str]:
    """The lines of which `others` has fewer. Where a line merely moved, nothing changed."""
    surplus = {line for line, count in own.items() - others.items() if line and count > others[line]}
    return {number: line for number, line in enumerate(lines, 1) if line in surplus}


def _words_of(lines: Iterable[str]) -> set[str]:
    text = "\n".join(lines)
    return words_in(text) | _task_names(text)


def _task_names(text: str) -> set[str]:
    """Scripts and targets may have names such as `test:unit` and `docs.build`."""
    return set(re.findall(r'(?m)(?:^|")([\w-]+(?:[:./][\w-]+)+)"? ?:', text))
