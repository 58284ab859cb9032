"""Where words stand in a text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

WORD = r"[A-Za-z_][A-Za-z0-9_]*(?:-[A-Za-z0-9_]+)*"
WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
# Up to here, a search for each word is quicker than cutting the whole text into words.
FEW_WORDS = 100


class Place(NamedTuple):
    start: int
    word: str
    line: int
    is_part: bool  # of a hyphenated word, so it only counts where the hyphen is an operator

    @property
    def end(self) -> int:
        return self.start + len(self.word)


def find_places(text: str, words: Collection[str]) -> list[Place]:
    wanted = set(words) - {""}
    plain = set(filter(_is_plain, wanted)) if len(wanted) > FEW_WORDS else set()
    found = list(_cut(text, plain)) if plain else []
    for word in wanted - plain:
        found.extend(search_word(text, word))
    places = []
    line, counted = 1, 0
    for start, word in sorted(found):
        line += text.count("\n", counted, start)
        counted = start
        places.append(Place(start, word, line, _is_part(text, start, start + len(word))))
    return places


def _is_plain(word: str) -> bool:
    return word.isascii() and word.isidentifier()


def _cut(text: str, words: set[str]) -> Iterator[tuple[int, str]]:
    return ((match.start(), match[0]) for match in re.finditer(r"(?a)\w+", text) if match[0] in words)


def search_word(text: str, word: str) -> Iterator[tuple[int, str]]:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if text[start - 1 : start] not in WORD_CHARACTERS and text[end : end + 1] not in WORD_CHARACTERS:
            yield start, word
        start = text.find(word, start + 1)


def _is_part(text: str, start: int, end: int) -> bool:
    if text[end : end + 1] == "-" and text[end + 1 : end + 2] in WORD_CHARACTERS:
        return True
    if text[start - 1 : start] != "-":
        return False
    return re.search(WORD + r"-\Z", text[max(0, start - 40) : start]) is not None
