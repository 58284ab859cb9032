"""The name that took a lost name's place, where the change shows it."""

import re
from functools import lru_cache

from docs_check.facts.lost import LostName
from docs_check.facts.occurrence import Occurrence
from docs_check.words import parts_of

_WINDOW = 6  # lines of a definition that are compared
_ALIKE = 0.7
_CANDIDATES = 200


@lru_cache(maxsize=256)
def successor(lost: LostName) -> Occurrence | None:
    """A new name of the same role that stands where the old one stood, in a definition that reads the same."""
    edit, old = lost.edit, lost.occurrence
    fresh = edit.new.occurrences(edit.added_words, edit.added_lines)
    fresh = [each for each in fresh if each.role == old.role and each.owner == old.owner]
    known = {(each.word, each.role, each.owner) for each in edit.old.occurrences({each.word for each in fresh})}
    fresh = [each for each in fresh if (each.word, each.role, each.owner) not in known]
    scores = sorted(((_likeness(lost, each), each.line, each) for each in fresh[:_CANDIDATES]), reverse=True)
    if not scores or scores[0][0] < _ALIKE:
        return None
    best = scores[0][2]
    is_tied = any(score == scores[0][0] and each.word != best.word for score, _, each in scores)
    return None if is_tied else best


def _likeness(lost: LostName, new: Occurrence) -> float:
    """How alike the two definitions and their surroundings are, from 0 to about 1, once the names are blanked."""
    edit, old = lost.edit, lost.occurrence
    names = re.compile("|".join("[-_]?".join(parts_of(word)) or word for word in (old.word, new.word)), re.IGNORECASE)

    def tokens(lines: list[str], first: int, count: int) -> list[str]:
        return re.findall(r"\w+|[^\w\s]", names.sub("_", " ".join(lines[max(first, 0) : max(first + count, 0)])))

    def alike(offset: int, count: int) -> float:
        from difflib import SequenceMatcher

        old_tokens = tokens(edit.old_lines, old.line - 1 + offset, count)[:300]
        new_tokens = tokens(edit.new_lines, new.line - 1 + offset, count)[:300]
        return SequenceMatcher(None, old_tokens, new_tokens, autojunk=False).ratio()

    old_parts, new_parts = set(parts_of(old.word)), set(parts_of(new.word))
    kinship = len(old_parts & new_parts) / max(len(old_parts | new_parts), 1)
    return min(alike(0, 1), alike(0, _WINDOW), 0.25 + alike(1, 2)) * (0.85 + 0.15 * alike(-2, 2)) + 0.2 * kinship
