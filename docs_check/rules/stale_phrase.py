"""A doc repeats a phrase that the change took out of a comment, a docstring or a help text.

The doc has seven words of it in a row, or all of a shorter help text, and the code no longer says them
anywhere. Rewrapping, a changed article, a comment that is deleted whole, and a change to comments alone
take nothing back.

To mend it, compare the sentence with what the code says and does now.
"""

import re
from collections.abc import Iterator

from docs_check.facts.code import Edit
from docs_check.facts.phrases import MARKUP, Phrase, dropped_phrases, is_taken_back, is_telling, tokens_of
from docs_check.findings import Cause, Finding
from docs_check.mentions import usage
from docs_check.mentions.doc import Doc, Mention
from docs_check.mentions.voice import asserts
from docs_check.subject import Subject

_RUN = 7
_TELLING = 3  # of a run's words
_SHARED = 0.8  # of the words around the dropped one
_QUERIES = 2000

Run = tuple[str, ...]


def check(subject: Subject) -> Iterator[Finding]:
    runs = {
        " ".join(run): (edit, phrase)
        for edit in subject.edits
        if edit.new_text
        for phrase in dropped_phrases(edit)
        for run in _runs(phrase)
    }
    repeats = list(_repeats(subject, dict(list(runs.items())[:_QUERIES])))
    if not repeats or not _changes_behaviour(subject):
        return
    said = _still_said(subject, {run for _, run in repeats})
    told = set()
    for mention, run in repeats:
        edit, phrase = runs[run]
        place = (mention.doc.path, mention.doc.line_at(mention.start))
        if run not in said and place not in told and is_taken_back(edit, phrase):
            told.add(place)
            yield mention.finding(
                "stale-phrase", None, f'the code no longer says "{run}"', Cause(edit.path, phrase.line)
            )


def _runs(phrase: Phrase) -> Iterator[Run]:
    length = len(phrase.before) + len(phrase.after) + 1
    runs = phrase.runs(min(length, _RUN) if phrase.is_whole else _RUN)
    return (run for run in runs if sum(map(is_telling, run)) >= _TELLING)


def _repeats(subject: Subject, runs: dict[str, tuple[Edit, Phrase]]) -> Iterator[tuple[Mention, str]]:
    """Where a doc has a run, at its dropped word."""
    # The index joins the parts of `max_size`, so ask only for words that stood alone.
    queries = {run: " ".join(word for word in run.split() if f" {word} " in runs[run][0].old_text) for run in runs}
    holders = subject.docs.holding(filter(None, queries.values()))
    flattened: dict[str, str] = {}
    for run, query in queries.items():
        for doc in filter(None, map(subject.docs.get, holders.get(query, ()))):
            if doc.path not in flattened:
                flattened[doc.path] = _flat(doc.text)
            if f" {run} " in flattened[doc.path]:
                yield from ((mention, run) for mention in _places(subject, doc, run, runs[run][1]))


def _flat(text: str) -> str:
    return f" {' '.join(tokens_of(text))} "


def _places(subject: Subject, doc: Doc, run: str, phrase: Phrase) -> Iterator[Mention]:
    pattern = rf"(?:{MARKUP}|[\W_])++".join(f"({word})" if word == phrase.word else word for word in run.split())
    old_doc = subject.doc_before(doc)
    for match in re.finditer(rf"(?i)(?<![^\W_]){pattern}(?![^\W_])", doc.text):
        mention = Mention(doc, *match.span(1), doc.region_at(match.start(1)))
        is_rendered = mention.region is None or mention.in_span or (mention.in_example and not usage.is_quoted(mention))
        if is_rendered and old_doc and match[0] in old_doc.text and asserts(mention, old_doc):
            # A sentence that shares a turn of phrase and then goes its own way is no copy.
            around = set(tokens_of(doc.text[max(match.start() - 150, 0) : match.end() + 150]))
            words = set(filter(is_telling, (*phrase.before, *phrase.after)))
            if len(words & around) >= _SHARED * len(words):
                yield mention


def _changes_behaviour(subject: Subject) -> bool:
    from docs_check.facts.substance import changes_substance

    return any(changes_substance(subject.edit_of(path)) for path in subject.change.earlier if subject.code.has(path))


def _still_said(subject: Subject, runs: set[str]) -> set[str]:
    pairs = {max((" ".join(run.split()[n : n + 2]) for n in range(len(run.split()) - 1)), key=len) for run in runs}
    paths = {*subject.code.holding(pairs), *filter(subject.code.has, subject.change.earlier)}
    texts = [_flat(subject.code.text(path)) for path in paths - subject.docs.paths]
    return {run for run in runs if any(f" {run} " in text for text in texts)}
