"""Today's code, read once and asked rough questions, so that the rules are run on few suspects."""

import re
from collections.abc import Collection
from functools import cached_property

from docs_check.audit.tokens import tokens_in
from docs_check.facts.code import Code
from docs_check.facts.ownership import makes_flags
from docs_check.words import fold, parts_of

_COMMENT = re.compile(r"\n[ \t]*(?:#(?![\[a-z])|//|/?\*)[^\n]*")
_DOCSTRING = re.compile(r'(?s):\n\s*r?""".*?"""')
_DEFINITION = re.compile(
    r"(?:class|struct|interface|type|enum|trait|impl|def|fn|fun|function|func(?: \([^()]*\))?) (\w+)"
)
_SIGNS_OF_FLAGS = ("lag", "clap", "[arg(", "typer", "short:", "rgumentParser")  # to spare most files a slow search
_HEADER_LENGTH = 4000


def without_comments(text: str) -> str:
    return _COMMENT.sub("\n", _DOCSTRING.sub(":", f"\n{text}"))


class WholeCode(Code):
    @cached_property
    def paths(self) -> list[str]:
        return list(filter(self.has, self.snapshot.entries))

    def holding(self, needles: Collection[str]) -> list[str]:
        """An audit asks too often to start git each time."""
        pieces = {max(re.split(r"[^A-Za-z0-9_-]+", needle), key=len) for needle in needles}
        return [path for path in self.paths if any(piece in self.text(path) for piece in pieces)]

    @cached_property
    def _bare(self) -> dict[str, str]:
        return {path: without_comments(self.text(path)) for path in self.paths}

    @cached_property
    def tokens(self) -> dict[str, set[str]]:
        """Each file's words outside comments."""
        return {path: set(tokens_in(text)) for path, text in self._bare.items()}

    @cached_property
    def words(self) -> set[str]:
        return set().union(*self.tokens.values())

    def may_offer(self, name: str) -> bool:
        """It could be a flag or a subcommand."""
        return f"--{name}" in self.words or fold(name) in self._command_line_words

    @cached_property
    def _command_line_words(self) -> set[str]:
        likely = (path for path, text in self._bare.items() if any(sign in text for sign in _SIGNS_OF_FLAGS))
        return {
            word
            for path in likely
            if makes_flags(self._bare[path])
            for word in fold(" ".join(self.tokens[path])).split()
        }

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[str, int]]]:
        found: dict[str, list[tuple[str, int]]] = {}
        for path, text in self._bare.items():
            for match in _DEFINITION.finditer(text):
                found.setdefault(fold(match[1]), []).append((path, match.start()))
        return found

    def lacks(self, owner: str, word: str) -> bool:
        """A function or type of this name is defined, and the word stands in none of its definitions."""
        places = self._definitions.get(fold(owner), ())
        return bool(places) and not any(
            word in self.tokens[path] and word in tokens_in(_block_at(self._bare[path], start))
            for path, start in places
        )


def defines(text: str, owner: str, word: str) -> bool:
    """The word stands in the text's definition of the function or type."""
    names = re.finditer(" " + "_?".join(map(re.escape, parts_of(owner))) + r"\b", text, re.IGNORECASE)
    matches = (_DEFINITION.search(text, text.rfind("\n", 0, name.start()) + 1, name.end()) for name in names)
    starts = (match.start() for match in matches if match and fold(match[1]) == fold(owner))
    return any(word in tokens_in(_block_at(text, start)) for start in starts)


def _block_at(text: str, start: int) -> str:
    """A function's header, or a type's body."""
    if text.startswith(("def", "f"), start):
        return re.split(r"[:{]\n", text[start : start + _HEADER_LENGTH], maxsplit=1)[0]
    end = re.compile(r"\n[A-Za-z@}]").search(text, start)
    return text[start : end.start() if end else None]
