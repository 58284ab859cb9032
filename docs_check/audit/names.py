"""The names in today's docs that some commit took out of the code."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from docs_check.audit.code import defines, without_comments
from docs_check.audit.history import UNCOMMITTED, Step
from docs_check.audit.losses import Loss
from docs_check.audit.replay import Replay, Today, by_commit
from docs_check.audit.tokens import tokens_in
from docs_check.facts.code import Code, Edit
from docs_check.facts.renames import successor
from docs_check.findings import Cause, Finding
from docs_check.mentions import usage
from docs_check.mentions.doc import Doc, Mention
from docs_check.paths import is_in_doc_folder, name_of
from docs_check.words import fold, is_code_shaped, is_variable_shaped

_TRIES = 3  # the newest commits that took a word away; older ones only thinned it out
_LOOKS = 40
_MEMBER = re.compile(r"(\w+)(?:\(\))?(?:\.|::|#|->)(?=([A-Za-z_]\w+))")
_MARKED = re.compile(r"(?:\.|::|, |\[)([A-Za-z]\w+)")  # a member, an imported name or an extra
_KEYWORD = re.compile(r"[(,]\s*(\w+) ?[=:](?!=)")
_TASK = re.compile(r"\b(?:run|make|just|pnpm|yarn|bun|composer) (?=([a-z][\w:-]+))")
_SUBCOMMAND = re.compile(r"(?m)^(?:[$>] )? *([\w-]+) ([a-z][\w-]+)(?: ([a-z][\w-]+))?")
_TASK_FILE = r"(?i)(package|composer|deno)\.json|(gnu)?makefile|\.?justfile"


class Suspect(NamedTuple):
    """A word that a doc writes as code, and that today's code seems to lack."""

    word: str
    owner: str = ""  # the function or type that lacks it, where the word lives on elsewhere
    is_task: bool = False


def suspects_in(today: Today) -> set[Suspect]:
    docs, code = today.current_docs, today.code
    regions = [(r.kind, doc.text[r.start : r.end]) for doc in docs for r in doc.markup.regions]
    as_code = "\n".join({text for kind, text in regions if kind in ("span", "example")})
    anywhere = set().union(*(tokens_in(doc.text) for doc in docs)) - code.words
    words = {word for word in anywhere if is_code_shaped(word) or re.match(r"--[A-Za-z]", word)}
    words.update(*(tokens_in(text)[:1] for kind, text in regions if kind == "span"))
    words.update(word for word in set(tokens_in(as_code)) & anywhere if "-" in word or is_variable_shaped(word))
    words.update(_MARKED.findall(as_code))
    commands = [names for program, *names in set(_SUBCOMMAND.findall(as_code)) if today.project.is_own_name(program)]
    words.update(name for names in commands for name in names if name)
    words = {word for word in words - code.words if not (word[0] == "-" and code.may_offer(word.lstrip("-")))}
    pairs = {*_MEMBER.findall(as_code), *(pair for doc in docs for pair in _owned_words(doc))}
    return {
        *(Suspect(word) for word in words),
        *(Suspect(word) for _, word in pairs if word not in code.words),
        *(Suspect(word, owner) for owner, word in pairs if word in code.words and code.lacks(owner, word)),
        *(Suspect(word, is_task=True) for word in _TASK.findall(as_code)),
    }


def _owned_words(doc: Doc) -> Iterator[tuple[str, str]]:
    """A call's keywords, and the members that are listed under a type's heading."""
    for region in doc.markup.regions:
        if region.kind not in ("span", "example"):
            continue
        if entry := re.match(r"(?:def )?\.(\w+)", doc.text[region.start : region.start + 80]):
            yield from ((heading.text, entry[1]) for heading in doc.headings_above(region.start)[:1])
        for match in _KEYWORD.finditer(doc.text, region.start, region.end):
            if call := usage.callee(Mention(doc, *match.span(1), region)):
                yield call[1], match[1]


def stale_names(today: Today, losses: list[Loss], suspects: set[Suspect]) -> Iterator[Finding]:
    takers: dict[str, list[Step]] = {fold(suspect.word.rpartition(":")[2]): [] for suspect in suspects}
    for loss in losses:
        for key in takers.keys() & loss.words.split():
            takers[key].append(loss.step)
    asked: dict[Step, set[Suspect]] = {}
    for suspect in suspects:
        if steps := takers[fold(suspect.word.rpartition(":")[2])]:
            for step in _likely_steps(today, suspect, steps):
                asked.setdefault(step, set()).add(suspect)
    settled: set[Suspect] = set()
    for steps in by_commit(asked).values():
        if not (steps := [step for step in steps if asked[step] - settled]):
            continue
        open_suspects = set().union(*(asked[step] for step in steps)) - settled
        words = {fold(suspect.word) for suspect in open_suspects}
        replay = Replay(today, steps, words)
        found = replay.findings("stale-name", "stale-import")
        renamed: set[str] = set()  # proven once, however many mentions a name has
        for finding in replay.proven(each for each in found if fold(each.reference) in words):
            checked = finding if finding.reference in renamed else _with_proven_successor(today, replay, finding)
            if checked.replacement:
                renamed.add(checked.reference)
            yield checked
        lost = {fold(each.name) for each in replay.lost_names}
        settled.update(suspect for suspect in open_suspects if fold(suspect.word) in lost and not suspect.owner)


def _with_proven_successor(today: Today, replay: Replay, finding: Finding) -> Finding:
    """Today's likeness is not enough: the commit itself must show a rename, if only to a name in between."""
    if not finding.replacement:
        return finding
    history, commit = today.history, finding.cause.commit or UNCOMMITTED
    then = Code(history.files_after(commit))
    names = [lost for lost in replay.lost_names if fold(lost.name) == fold(finding.reference)]
    for lost in names:
        path = lost.edit.path
        edit = Edit(path, history.moves(commit).get(path, path), replay.code_before, then)
        if successor(lost._replace(edit=edit)):
            return finding
    cause = Cause(names[0].edit.path, names[0].occurrence.line, commit or None) if names else finding.cause
    return finding._replace(replacement=None, message=f"`{finding.reference}` was removed", cause=cause)


def _likely_steps(today: Today, suspect: Suspect, steps: list[Step]) -> list[Step]:
    word, text_before = suspect.word, today.history.text_before
    if suspect.is_task:
        task = re.compile(rf'(?m)^(\s*"|@)?{re.escape(word)}(":|[ :])')
        steps = [step for step in steps if re.fullmatch(_TASK_FILE, name_of(step.path))][:_LOOKS]
        steps = [step for step in steps if not task.search(today.code.text(step.path))]
        return [step for step in steps if task.search(text_before(step))][:_TRIES]
    # Code among the docs builds their site or serves their examples.
    steps = [step for step in steps if not is_in_doc_folder(step.path)][:_LOOKS]
    if not steps or not today.testimony.holds(word.lstrip("-"), steps[0].age):
        return []
    if suspect.owner:
        return next(([step] for step in steps if defines(text_before(step), suspect.owner, word)), [])
    in_code = (step for step in steps if fold(word) in fold(without_comments(text_before(step))))
    commits = islice(groupby(in_code, key=lambda step: step.commit), _TRIES)
    return [step for _, group in commits for step in group]
