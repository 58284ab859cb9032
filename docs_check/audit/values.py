"""The defaults and minimum versions in today's docs that some commit replaced."""

import re
from collections.abc import Iterator

from docs_check.audit.code import WholeCode
from docs_check.audit.history import Step
from docs_check.audit.losses import Loss, literals_in
from docs_check.audit.replay import Replay, Today, by_commit
from docs_check.audit.tokens import tokens_in
from docs_check.findings import Finding
from docs_check.mentions.doc import Doc
from docs_check.words import is_code_shaped, parts_of, spellings

_CUES = (
    "default",
    "require",
    "minimum",
    "at least",
    "msrv",
    "or later",
    "or newer",
    "or higher",
    "or above",
    ">=",
    "+ ",
)
_VAGUE = frozenset("default defaults true false the for and self const let var value return".split())
_REACH = 200
_NAME_TO_VALUE = 80


def stale_values(today: Today, losses: list[Loss]) -> Iterator[Finding]:
    code, history = today.code, today.history
    topics = _stated_values(today.current_docs)
    asked: dict[Step, set[str]] = {}
    seen = set()
    for loss in losses:
        for line in loss.lines:
            stated = [value for literal in literals_in(line) if (value := _plain(literal)) in topics]
            if not stated or line in seen:
                continue
            seen.add(line)
            words = {part for part in parts_of(line) if len(part) > 1 and not part.isdigit()} - _VAGUE
            values = {value for value in stated if _is_near(words.difference(parts_of(value)), topics[value])}
            values = {value for value in values if not _is_still_given(code, line, value)}
            if values and line not in code.text(history.path_today(loss.step.path) or ""):
                asked.setdefault(loss.step, set()).update(values)
    for steps in by_commit(asked).values():
        replay = Replay(today, steps)
        values = set().union(*(asked[step] for step in steps))
        yield from replay.proven(each for each in replay.findings("stale-value") if _plain(each.reference) in values)


def _is_still_given(code: WholeCode, line: str, value: str) -> bool:
    """Another place, such as a flag's own default, still gives the line's name this value."""
    names = [name for name in tokens_in(line) if is_code_shaped(name)][:1]
    forms = {form for name in names for form in spellings(name)}
    pattern = rf"(?s)\b(?:{'|'.join(forms)})\b.{{0,{_NAME_TO_VALUE}}}?[=:(] ?[\"']?(?i:{re.escape(value)})(?![\w.])"
    return any(re.search(pattern, code.text(path)) for path in code.holding(forms))


def _is_near(words: set[str], passages: list[set[str]]) -> bool:
    return any(2 * len(words & passage) >= len(words) > 0 for passage in passages)


def _stated_values(docs: list[Doc]) -> dict[str, list[set[str]]]:
    """Each word on a line that may give a default or a minimum, with the words around that line."""
    topics: dict[str, list[set[str]]] = {}
    for doc in docs:
        for number, line in enumerate(doc.lines, 1):
            lower = f"{line.lower()} "
            if line.startswith("|") or any(cue in lower for cue in _CUES):
                start = doc.line_start(number)
                around = set(parts_of(doc.text[max(start - _REACH, 0) : start + len(line)]))
                for value in set(re.findall(r"\d[\d_,.]*|[a-z][\w./-]*", lower)):
                    topics.setdefault(_plain(value), []).append(around)
    return topics


def _plain(value: str) -> str:
    return re.sub(r"(\.0)+$", "", value.lower().replace("_", "").replace(",", "").strip(".^~>=v"))
