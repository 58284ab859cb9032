"""The name that took a lost name's place, where the change leaves no doubt."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from docs_check.facts.code import Edit
from docs_check.facts.lost import LostName
from docs_check.facts.occurrence import Occurrence
from docs_check.words import fold, parts_of, spellings

_ALIKE = 0.7
_ALIKE_WHEN_USES_FOLLOW = 0.5
_ALIKE_IN_ANOTHER_FILE = 0.85
_MARGIN = 0.03  # by which a pair must beat every other
_CANDIDATES = 200
_HEIRS = 4
_LINES = 12  # of a definition that are compared
_BODY = 3  # lines from which a definition is told by its text alone
_NEGATIVE = frozenset(
    "no not non never without off disable disabled skip hide hidden exclude excluded excludes ignore deny denied"
    " disallow forbid block blocked insecure quiet silent min minimum".split()
)
_UNITS = frozenset("ms millis milliseconds sec secs seconds minutes hours days bytes kb mb gb percent".split())
_PLAIN_VALUES = ("", "0", "1", "true", "false", "none", "null", "nil")


class Definition(NamedTuple):
    occurrence: Occurrence
    path: str
    file: list[str]  # its lines

    @property
    def word(self) -> str:
        return self.occurrence.word

    @property
    def lines(self) -> list[str]:
        """Its first line, and those that are indented below it."""
        first, *rest = self.file[self.occurrence.line - 1 :][: _LINES * 2]
        lines = [first.strip()]
        for line in filter(str.strip, rest):
            if _indent(line) <= _indent(first) and line.strip()[0] not in "{)":
                break
            lines.append(line.strip())
        return lines[:_LINES]


def successor(lost: LostName, other_edits: Iterable[Edit] = ()) -> Definition | None:
    """A new name of the same role and meaning, whose definition reads like the old one and like no other."""
    if found := _successor_in(lost.edit, lost):
        return found
    if lost.kind != "symbol":
        return None
    body = set(_old(lost.edit, lost.occurrence).lines[1:])
    homes = [each for each in other_edits if each is not lost.edit and _takes_in(each, body)] if body else []
    moved = [found for home in homes if (found := _successor_in(home, lost))]
    return moved[0] if len(moved) == 1 else None


def _takes_in(edit: Edit, body: set[str]) -> bool:
    return 2 * len(body.intersection(edit.added_lines.values())) >= len(body)


@lru_cache(maxsize=256)
def _successor_in(home: Edit, lost: LostName) -> Definition | None:
    edit, old = lost.edit, _old(lost.edit, lost.occurrence)
    file = home.new_text.split("\n")
    added = _peers(old, home.new.occurrences(home.added_words, home.added_lines))
    known = {each.word for each in _peers(old, home.old.occurrences({each.word for each in added}))}
    fresh = [Definition(each, home.new_path, file) for each in added if each.word not in known]
    if not fresh:
        return None
    scored = sorted(((_score(old, each), each) for each in fresh), key=lambda pair: -pair[0])
    score, new = scored[0]
    if not (_means_the_same(old, new) and _is_proven(lost, old, new, home)):
        return None
    removed = _peers(old, edit.old.occurrences(edit.removed_words, edit.removed_lines))
    heirs = {each.word for _, each in scored[:_HEIRS] if _extends(old, each) or _uses_follow(home, old, each)}
    if len(heirs) > len({old.word, *(each.word for each in removed)}):
        return None  # it was split, as `load` into `load_json` and `load_toml`
    rivals = [rival for rival, each in scored if each.word != new.word]
    rivals += [_score(old._replace(occurrence=each), new) for each in removed if each.word != old.word]
    return new if score - max(rivals, default=0) >= _MARGIN else None


def _old(edit: Edit, occurrence: Occurrence) -> Definition:
    return Definition(occurrence, edit.path, edit.old_text.split("\n"))


def _peers(old: Definition, occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    def sort_of(each: Occurrence) -> tuple[str, str, bool]:
        return each.role, each.owner, each.role == "string" and (each.value or "").startswith("-")

    return [each for each in occurrences if sort_of(each) == sort_of(old.occurrence)][:_CANDIDATES]


def _extends(old: Definition, new: Definition) -> bool:
    return fold(new.word).startswith(fold(old.word))


def _means_the_same(old: Definition, new: Definition) -> bool:
    """The new name is as public as the old one, and neither turns its sense round nor changes its unit."""
    before, after = set(parts_of(old.word)), set(parts_of(new.word))
    values = {(each.occurrence.value or "").lower() for each in (old, new)}
    is_hidden = new.word.startswith("_") and not old.word.startswith("_")
    is_hidden |= new.path.endswith(".go") and old.word[0].isupper() and new.word[0].islower()
    is_hidden |= "private " in new.lines[0] and "private " not in old.lines[0]
    is_inverted = len(before & _NEGATIVE) % 2 != len(after & _NEGATIVE) % 2 or values == {"true", "false"}
    is_inverted |= any({part, f"{no}{part}"} <= before ^ after for part in before | after for no in ("un", "in", "dis"))
    is_rescaled = before & _UNITS != after & _UNITS and (len(values) > 1 or bool(before & _UNITS and after & _UNITS))
    return not (is_hidden or is_inverted or is_rescaled)


def _is_proven(lost: LostName, old: Definition, new: Definition, home: Edit) -> bool:
    alike = _likeness(old, new, old.lines, new.lines)
    if home is not lost.edit:
        return alike >= _ALIKE_IN_ANOTHER_FILE and (len(old.lines) >= _BODY or _kinship(old, new) > 0)
    if fold(old.word) == fold(new.word):
        return True
    if _uses_follow(home, old, new):
        return alike >= _ALIKE_WHEN_USES_FOLLOW
    if len(old.lines) >= _BODY and lost.kind in ("symbol", "member"):
        return min(alike, _likeness(old, new, old.lines[1:], new.lines[1:])) >= _ALIKE
    # Short definitions all look alike, so nothing but the name may differ, and something must tell them from others.
    around = (each.file[max(each.occurrence.line - 2, 0) : each.occurrence.line + 1] for each in (old, new))
    is_in_place = _likeness(old, new, *around) >= _ALIKE
    return alike == 1 and is_in_place and (_kinship(old, new) > 0 or _is_telling(lost, old, new))


def _is_telling(lost: LostName, old: Definition, new: Definition) -> bool:
    """It has a body, a help text or a value of its own. A bare flag, or a constant that is `True`, has none."""
    if lost.kind == "command":
        below = (each.file[each.occurrence.line :][:_BODY] for each in (old, new))
        return _likeness(old, new, *below) >= _ALIKE
    if lost.kind in ("variable", "task", "extra") or old.occurrence.role in ("function", "method"):
        return True
    has_value = old.occurrence.role != "string" and (old.occurrence.value or "").lower() not in _PLAIN_VALUES
    return has_value or re.search(r"""["'][\w ]*\w \w|\b\d\d""", " ".join(old.lines)) is not None


def _uses_follow(edit: Edit, old: Definition, new: Definition) -> bool:
    """Besides the definition, a line that had the old name came back with the new one."""
    uses = (line for number, line in edit.removed_lines.items() if number != old.occurrence.line)
    names = _names(old, new)
    rewritten = {names.sub("\0", line) for line in edit.added_lines.values() if fold(new.word) in fold(line)}
    return any("\0" in (blank := names.sub("\0", line)) and blank in rewritten for line in uses)


def _score(old: Definition, new: Definition) -> float:
    return _likeness(old, new, old.lines, new.lines) + 0.2 * _kinship(old, new)


def _likeness(old: Definition, new: Definition, old_lines: list[str], new_lines: list[str]) -> float:
    """From 0 to 1, once the two names are blanked."""
    names = _names(old, new)
    before, after = (
        re.findall(r"\w+|[^\w\s,;]", names.sub("_", " ".join(each)))[:300] for each in (old_lines, new_lines)
    )
    if before == after:
        return 1
    from difflib import SequenceMatcher

    return SequenceMatcher(None, before, after, autojunk=False).ratio()


def _names(*definitions: Definition) -> re.Pattern[str]:
    forms = sorted({form for each in definitions for form in spellings(each.word)}, key=lambda form: (-len(form), form))
    return re.compile(rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, forms))})(?![a-z0-9])")


def _kinship(old: Definition, new: Definition) -> float:
    before, after = set(parts_of(old.word)), set(parts_of(new.word))
    return len(before & after) / max(len(before | after), 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
