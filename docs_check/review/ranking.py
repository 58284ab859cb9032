"""Rank the docs' passages against a change."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from docs_check.facts.code import Edit
from docs_check.findings import Finding, Review
from docs_check.mentions.doc import Doc
from docs_check.mentions.instructions import silenced_lines
from docs_check.mentions.passages import Passage, PassageIndex, Terms, passages_of
from docs_check.mentions.translations import originals_among
from docs_check.mentions.voice import is_current_section
from docs_check.paths import is_agent_file, is_generated, is_vendored, stem_of
from docs_check.review.query import changed_lines, search_words, stem, stems_and_pairs, terms_of
from docs_check.subject import Subject

SHOWN = 3
_FILES = 40
_WORDS = 150
_DOC_CHARACTERS = 300_000  # how much of the likeliest docs is cut into passages
_LIMITATION = r"(?i)\b(not|only|currently|yet|must|cannot|never|no)\b"


def review(subject: Subject, findings: Sequence[Finding]) -> list[Review]:
    """What the findings already explain is left out of the query, so a plain rename asks for no review."""
    explained = {
        name.lstrip("-") for each in findings if each.replacement for name in (each.reference, each.replacement)
    }
    edits = _edits(subject)
    terms = {edit.new_path: terms_of(edit, explained, is_code=subject.code.has(edit.new_path)) for edit in edits}
    code = {path: found for path, found in terms.items() if found and subject.code.has(path)}
    if not code:
        return []
    totals: defaultdict[str, float] = defaultdict(float)
    for found in terms.values():
        for term, weight in found.items():
            totals[term] += weight
    query = {term: math.log(1 + total) for term, total in totals.items()}
    words = {word for edit in edits for line, _ in changed_lines(edit, explained) for word in search_words(line)}
    docs = _likely_docs(subject, {word: query.get(stem(word), 0) for word in words})
    passages = [passage for doc in docs for passage in _open_passages(subject, doc, findings)]
    ranked = PassageIndex(passages, lambda passage: _counts(subject, passage, query)).rank(query)
    subjects = {word for path in code for word in search_words(stem_of(path))}
    best = sorted(ranked, key=lambda pair: -pair[0] * _prior(pair[1], subjects))[:SHOWN]
    return [
        Review(
            each.path, each.line, each.end_line, f"{_nearest_file(each, code)} changed", each.text.partition("\n")[0]
        )
        for _, each in best
    ]


def goes_beyond(subject: Subject, findings: Sequence[Finding]) -> bool:
    """The change wrote code besides renaming or removing what the findings name."""
    names = {each.reference.lstrip("-") for each in findings}
    return any(
        len(edit.added_lines) > sum(any(name in line for name in names) for line in edit.removed_lines.values())
        for edit in _edits(subject)
        if subject.code.has(edit.new_path)
    )


def _edits(subject: Subject) -> list[Edit]:
    """Tests and changelogs count too: they say in words what changed."""
    paths = [path for path in subject.change.earlier if not (is_generated(path) or is_vendored(path))]
    paths = [path for path in paths if path not in subject.change.origins and not subject.is_excluded(path)]
    return list(map(subject.edit_of, sorted(paths, key=lambda path: not subject.code.has(path))[:_FILES]))


def _likely_docs(subject: Subject, words: Mapping[str, float]) -> Iterator[Doc]:
    """The docs that hold the change's rarer words, as many as can be read quickly."""
    scores: defaultdict[str, float] = defaultdict(float)
    for word, paths in subject.docs.holding(sorted(words, key=lambda word: (-words[word], word))[:_WORDS]).items():
        weight = words[word] * math.log(1 + len(subject.docs.paths) / len(paths))
        for path in paths:
            scores[path] += weight
    room, translations = _DOC_CHARACTERS, originals_among(scores)
    for path in sorted(scores.keys() - translations, key=lambda path: (-scores[path], path)):
        if room > 0 and (doc := subject.docs.get(path)) and not doc.is_suite and len(doc.text) <= _DOC_CHARACTERS:
            room -= len(doc.text)
            yield doc


def _open_passages(subject: Subject, doc: Doc, findings: Sequence[Finding]) -> Iterator[Passage]:
    """Those that speak of today, and that the change has not edited, a finding named or a comment silenced."""
    old = subject.doc_before(doc)
    named = [each.line for each in findings if each.path == doc.path]
    silenced = silenced_lines(doc)
    for passage in passages_of(doc):
        is_named = any(passage.line <= line <= passage.end_line for line in named)
        is_silenced = any(passage.end_line in lines and passage.line + 1 in lines for lines in silenced)
        is_edited = old is None or (old is not doc and passage.text not in old.text)
        if not (is_named or is_silenced or is_edited) and is_current_section(doc, doc.line_start(passage.end_line)):
            yield passage


def _counts(subject: Subject, passage: Passage, query: Terms) -> Terms:
    """Prose counts for more than examples, and the headings above a passage count as part of it."""
    doc = subject.docs.get(passage.path)
    assert doc
    headings = [heading.text for heading in doc.headings_above(doc.line_start(passage.end_line))]
    pieces = re.sub(r"\]\([^)]*\)|</?\w[^>]*>", " ", passage.text).split("```")
    counts: defaultdict[str, float] = defaultdict(float)
    for texts, weight in ((pieces[::2], 1), (pieces[1::2], 0.5), (headings, 1)):
        for term, count in Counter(filter(query.__contains__, stems_and_pairs(" ".join(texts)))).items():
            counts[term] += count * weight
    return counts


def _prior(passage: Passage, subjects: set[str]) -> float:
    """A stated limitation ages fastest; so does a doc that is named after the changed file. Working notes age least."""
    is_limitation = re.search(_LIMITATION, passage.text) is not None
    is_namesake = not subjects.isdisjoint(search_words(stem_of(passage.path)))
    is_note = passage.path.startswith(".") or is_agent_file(passage.path) or "contribut" in passage.path.lower()
    return 1.2**is_limitation * 1.2**is_namesake * 0.7**is_note


def _nearest_file(passage: Passage, terms: Mapping[str, Terms]) -> str:
    own = set(stems_and_pairs(passage.text))
    return max(terms, key=lambda path: len(own & terms[path].keys()))
