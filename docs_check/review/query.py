"""What a change is about, as search terms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from docs_check.facts.code import Edit
from docs_check.facts.phrases import is_telling
from docs_check.paths import has_doc_format, stem_of
from docs_check.words import parts_of

# Comments, strings and test names: the parts of a line that are written in the docs' own words.
_IN_WORDS = (
    r"""(?:^|\s)(?:#|//|/?\*+)\s.*|"[^"]*"|'[^']* [^']*'|`[^`]*`|\b[Tt]est\w+|^\W*[A-Za-z]+(?: [\w,.'`-]+){3,}.*"""
)
_SYNTAX = frozenset(
    "self let fn def func function class var const return assert expect if else end import true false none null nil"
    " err str string int pub mut async await test tests new type void unwrap equal eq".split()
)
_LINES = 500


def search_words(text: str) -> list[str]:
    return [word for word in parts_of(text) if len(word) > 1 and is_telling(word) and word not in _SYNTAX]


@cache
def stem(word: str) -> str:
    return re.sub(r"(?<=...)(ing|ed|es|e|s|ly)$", "", word)


def stems_and_pairs(text: str) -> list[str]:
    stems = list(map(stem, search_words(text)))
    return [*stems, *map(" ".join, pairwise(stems))]


def changed_lines(edit: Edit, explained: set[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it was removed. A line that holds an `explained` name only follows a rename."""
    for lines, is_removed in ((edit.removed_lines, True), (edit.added_lines, False)):
        for line in islice(lines.values(), _LINES):
            if len(line) < 1000 and not any(name in line for name in explained):
                yield line, is_removed


def terms_of(edit: Edit, explained: set[str], *, is_code: bool) -> dict[str, float]:
    """What the code used to say in words weighs most, and a test's plumbing least."""
    is_doc = has_doc_format(edit.path)
    weights: defaultdict[str, float] = defaultdict(float)
    for line, is_removed in changed_lines(edit, explained):
        in_words = set(stems_and_pairs(line if is_doc else " ".join(re.findall(_IN_WORDS, line))))
        for term in set(stems_and_pairs(line)):
            if " " in term:
                weights[term] += 1 if is_doc else 0.5 if is_code else 0.2
            elif term in in_words:
                weights[term] += 1 if is_doc else 1 + is_removed if is_code else 0.6
            else:
                weights[term] += 0.35 if is_code else 0.05
    for word in search_words(stem_of(edit.path)) if weights and is_code else ():
        weights[stem(word)] += 1
    return weights
