"""The sentences that a change took out of comments, docstrings and help texts."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from docs_check.facts.code import Edit
from docs_check.facts.ownership import is_tool_config

# A doc may add these to a sentence that it repeats.
MARKUP = r"\]\([^()\s]*\)|</?(?:code|em|strong|[bi])>"
_PROSE = re.compile(r"[A-Za-z]{2,}(?: [A-Za-z]+){3}(?<![A-Z]{2})")
# Adding or dropping one of these leaves the meaning as it was.
_SMALL_WORDS = frozenset(
    "a an the this that these those it its is are be been was will would can may should to of in on at by for from with"
    " as and or so then which you your we our s t e g i also just simply here there has have do does example use"
    " used".split()
)
# Dropping one of these alone changes what a sentence says.
_DECISIVE = frozenset("no not never only always must cannot without unless true false required optional".split())
_ENOUGH = 4  # other dropped words, close together; or half of a shorter text
_REWRITE = 40  # lines; a longer stretch was replaced by something else
_LONGEST = 400
_AROUND = 6  # words on each side of a dropped word that a phrase may reach


class Phrase(NamedTuple):
    """A word that was dropped, with the words around it."""

    before: tuple[str, ...]
    word: str
    after: tuple[str, ...]
    is_whole: bool  # these words are all of a string or a comment
    line: int

    def runs(self, length: int) -> Iterator[tuple[str, ...]]:
        """Each stretch of this many words that holds the dropped one."""
        words, index = (*self.before, self.word, *self.after), len(self.before)
        for start in range(max(index - length + 1, 0), min(index, len(words) - length) + 1):
            yield words[start : start + length]


def tokens_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(MARKUP, " ", text.lower()))


def is_telling(word: str) -> bool:
    return word not in _SMALL_WORDS


def dropped_phrases(edit: Edit) -> Iterator[Phrase]:
    numbers = [number for number, line in edit.removed_lines.items() if _PROSE.search(line) and len(line) < 2000]
    if not numbers or is_tool_config(edit.path):
        return
    rewritten = [_tokens_of_line(line) for line in edit.added_lines.values()]
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        for text in _texts(edit, run):
            words = tuple(word for word, _ in text)
            telling = set(filter(is_telling, words))
            heirs = [word for line in rewritten if _carries_on(line, telling) for word in line]
            if not heirs and _is_amid_removed(edit, run[0]):
                continue
            names = set(re.findall(r"`(\w+)`", " ".join(edit.removed_lines[number] for number in run).lower()))
            for index in _dropped(words, heirs, names):
                before, after = words[max(index - _AROUND, 0) : index], words[index + 1 : index + 1 + _AROUND]
                yield Phrase(before, words[index], after, len(before) + len(after) + 1 == len(words), text[index][1])


def _carries_on(line: list[str], telling: set[str]) -> bool:
    return len(telling.intersection(line)) >= min(3, len(line) / 2)


def is_taken_back(edit: Edit, phrase: Phrase) -> bool:
    """It stood in a comment or a string that was rewritten or cut short. One deleted whole denies nothing."""
    if not _is_in_words(edit, phrase.line, 4):
        return False
    telling = set(filter(is_telling, tokens_of(edit.removed_lines[phrase.line])))
    for old, new in edit.hunks:
        if phrase.line - 1 in old and len(old) <= min(_REWRITE, 2 * len(new)):
            successors = (edit.new_lines[index] for index in new)
            if any(len(telling.intersection(tokens_of(line))) >= 2 for line in successors):
                return True
    kept = (line for line in _around(edit, phrase.line) if line not in edit.removed_lines)
    return not _is_amid_removed(edit, phrase.line) and any(_is_in_words(edit, line, 2) for line in kept)


def _around(edit: Edit, line: int) -> range:
    return range(max(line - 3, 1), min(line + 4, len(edit.old_lines)))


def _is_amid_removed(edit: Edit, line: int) -> bool:
    """Where many lines go at once, a comment is only trimmed, or leaves with its code."""
    return sum(number in edit.removed_lines for number in _around(edit, line)) > 2


def _is_in_words(edit: Edit, line: int, count: int) -> bool:
    """The line is a comment or a string, and not code that happens to read like a sentence."""
    occurrences = edit.old.occurrences(re.findall(r"[A-Za-z]+", edit.old_lines[line - 1]), [line])
    return sum(each.role in ("comment", "text", "word") for each in occurrences) >= count


def _tokens_of_line(line: str) -> list[str]:
    return tokens_of(line.replace("\\n", " "))


def _texts(edit: Edit, numbers: list[int]) -> Iterator[list[tuple[str, int]]]:
    """Each string on the lines is a text of its own; the rest of them is one comment."""
    comment = []
    for number in numbers:
        line = edit.removed_lines[number]
        strings = [text for _, text in re.findall(r"""(?:^|[(,=:]\s*)[a-z]?(["'`])(?!\1)(.*?)\1""", line)]
        is_code = re.search(r"""["'`]\W*$""", line) and not line.startswith(("#", "/", "*", "-"))
        if is_code and any(map(_PROSE.search, strings)):
            yield from ([(word, number) for word in _tokens_of_line(text)] for text in strings if _PROSE.search(text))
        else:
            comment += [(word, number) for word in _tokens_of_line(line)]
    yield comment


def _dropped(words: tuple[str, ...], heirs: list[str], names: set[str]) -> Iterator[int]:
    """Where the words stand that the new text lacks.

    A few swapped words are only polish, unless one is decisive, a number or one of the `names`.
    """
    from difflib import SequenceMatcher

    old, new = ([word[:5] for word in each[:_LONGEST]] for each in (words, heirs))
    gone = [
        index
        for action, start, end, _, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if action in ("delete", "replace")
        for index in range(start, end)
        if is_telling(words[index])
    ]
    for index in gone:
        is_decisive = words[index] in _DECISIVE or words[index] in names or words[index].isdigit()
        if is_decisive or sum(abs(other - index) <= _AROUND for other in gone) >= min(_ENOUGH, len(words) / 2):
            yield index
