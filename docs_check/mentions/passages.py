"""Cuts docs into passages, and ranks them for a query by BM25."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from docs_check.mentions.doc import Doc
from docs_check.words import parts_of

MAX_PASSAGE_LINES = 25
_SATURATION = 1.2  # BM25's k1
_LENGTH_WEIGHT = 0.6  # BM25's b

Terms = Mapping[str, float]  # each with its count or weight


class Passage(NamedTuple):
    path: str
    line: int
    end_line: int
    text: str


def passages_of(doc: Doc) -> list[Passage]:
    """Each section is a passage. A long one is cut at blank lines, or anywhere if it has none."""
    return [
        Passage(doc.path, start + 1, end, "\n".join(doc.lines[start:end]))
        for section in pairwise([0, *_section_starts(doc), len(doc.lines)])
        for start, end in _cut(doc.lines, *section)
    ]


def _section_starts(doc: Doc) -> Iterator[int]:
    """A heading with nothing under it stays with the next one."""
    previous_end = 0
    for heading in doc.markup.headings:
        if any(map(str.isalnum, doc.text[previous_end : heading.start])):
            yield doc.line_at(heading.start) - 1
        previous_end = heading.end


def _cut(lines: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    filled = [index for index in range(start, end) if lines[index].strip()]
    while filled:
        count = sum(index < filled[0] + MAX_PASSAGE_LINES for index in filled[:MAX_PASSAGE_LINES])
        if count < len(filled):
            # Never after the first line alone, which may be the heading.
            count = next((each for each in range(count, 1, -1) if filled[each] > filled[each - 1] + 1), count)
        yield filled[0], filled[count - 1] + 1
        del filled[:count]


class PassageIndex:
    """For many queries over the same passages. `terms_of` says how often a passage has each term."""

    def __init__(
        self, passages: Sequence[Passage], terms_of: Callable[[Passage], Terms] = lambda each: terms_in(each.text)
    ) -> None:
        self._passages = passages
        self._counts: defaultdict[str, dict[int, float]] = defaultdict(dict)  # term -> passage -> how often
        for number, passage in enumerate(passages):
            for term, count in terms_of(passage).items():
                self._counts[term][number] = count
        lengths = [len(passage.text) for passage in passages]
        mean = sum(lengths) / len(lengths) if any(lengths) else 1
        self._damping = [_SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length / mean) for length in lengths]

    def rank(self, query: Terms) -> list[tuple[float, Passage]]:
        """The passages that share a term with the query, best first. Ties keep their order."""
        scores: defaultdict[int, float] = defaultdict(float)
        for term, weight in query.items():
            counts = self._counts.get(term, {})
            rarity = math.log(1 + (len(self._passages) - len(counts) + 0.5) / (len(counts) + 0.5))
            for number, count in counts.items():
                scores[number] += weight * rarity * count * (_SATURATION + 1) / (count + self._damping[number])
        best_first = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
        return [(scores[number], self._passages[number]) for number in best_first]


def terms_in(text: str) -> Terms:
    return Counter(parts_of(text))
