"""Whether a doc asserts something of today's code, or speaks of the past, the future or an example's own."""

import re
from functools import cache, lru_cache

from docs_check.mentions.doc import Doc, Mention
from docs_check.mentions.usage import in_config
from docs_check.words import parts_of

_PAST_OR_FUTURE = (
    r"change ?logs?|changes|changesets?|history|news|releases|release ?notes?|what ?s ?new|breaking"
    r"|migrations?|migrating|migrate|upgrade|upgrading|upgrades|deprecated|deprecations?|removed|legacy"
    r"|adrs?|decisions?|rfcs?|proposals?|plans?|roadmap|todos?|backlog|ideas|postmortems?|retrospectives?"
)
_WORDS_OF_NAME = re.compile(rf"\b({_PAST_OR_FUTURE})\b")
_FOLDER = re.compile(
    rf"(^|/)[._]?({_PAST_OR_FUTURE.replace(' ?', '[-_]?')}|changelog\.d|newsfragments|blog|posts|archived?|archives"
    r"|old|specs|openspec|versioned_docs|version-\d[^/]*|v?\d+\.(\d+|x)(\.(\d+|x))?|\d{4})/"
)
_DATED = re.compile(r"(^|/)(\d{4}-\d\d-\d\d|v?\d+\.\d+[\d.x]*\.\w+$)")
_HEADING = (
    rf"(?i)^\W*(v(ersion)? ?)?\d+\.\d+\.\d+\b|^\W*v\d+\.\d|^\W*({_PAST_OR_FUTURE}|unreleased|future( work)?)\W*$"
    r"|^\W*(\S+ )?(change ?log|release notes)\W*$|breaking change|what.s new|(migration|upgrade) guide|version history"
    r"|\b(migrating|upgrading|migration|changes|changed|new) (from|to|in|since) |^\W*(removed|renamed)\b|\(removed\)"
)
_PAST = (
    r"(?i)\b(was|were|has been|have been|is now|are now|got) (\w+ )?"
    r"(removed|renamed|replaced|dropped|deleted|moved|merged|called)"
    r"|\b(removed|renamed|dropped|replaced) (in|from|to|since|by|as of)\b|^\W*(removed|renamed|dropped|replaced)\b"
    r"|\b(no longer|formerly|previously|used to be|superseded|(older|earlier|previous|prior) (version|release)s?)\b"
    r"|\b(before|prior to|until) (version |v)?\d+\.\d|\(removed\)|\bthe old\b|\b(is|are) gone\b"
)
# Whoever writes one of these words beside a name, in the change that takes the name away, knows it is gone.
_KNOWING = (
    r"(?i)\b(was|were|old|former|deprecated|legacy|removed?|renamed?|replaces?d?"
    r"|instead|historical|not|no|never)\b|→|->"
)
_VERSION_NOTE = r"(?m)^ *(\.\. |```\{|:::\{)(version[a-z]+ed|deprecated)\b.*(\n(?: +\S.*|))*\Z"
_SENTENCE_END = r"[.!?。]\s|\n\s*\n|\n\s*(?:[-*+|#>]|\d+\.|```)"
_REACH = 400


def is_current(path: str) -> bool:
    """The doc is not a changelog, a decision record, a plan, a migration guide or a versioned copy."""
    folder, _, name = path.rpartition("/")
    return _is_current_folder(folder) and _is_current_name(name)


@cache
def _is_current_folder(folder: str) -> bool:
    return not (_FOLDER.search(f"{folder.lower()}/") or _DATED.search(f"{folder}/"))


@cache
def _is_current_name(name: str) -> bool:
    # A guide to database migrations, or to a plan that one can buy, speaks of today.
    words = re.sub(
        r"\b(database|db|schema|data|command|chat|pricing) \w+|\bplan (?=[a-z])",
        "",
        " ".join(parts_of(name.rpartition(".")[0])),
    )
    return not (_WORDS_OF_NAME.search(words) or _DATED.search(name.lower()))


def asserts(mention: Mention, doc_before: Doc | None) -> bool:
    """The mention is a claim about today's code."""
    doc = mention.doc
    if doc.is_suite:
        return True
    if not is_current_section(doc, mention.start):
        return False
    if mention.region and mention.in_example:
        is_old_side = mention.region.language == "diff" and mention.lead.startswith("-")
        return not is_old_side and not _follows_note_of_past(mention)
    sentence = sentence_at(doc, mention.start, mention.end)
    if re.search(_PAST, sentence) or re.search(_VERSION_NOTE, doc.text[max(mention.start - _REACH, 0) : mention.start]):
        return False
    if doc_before is doc or not re.search(_KNOWING, sentence):
        return True
    return doc_before is not None and doc.lines[doc.line_at(mention.start) - 1] in doc_before.text


def is_current_section(doc: Doc, offset: int) -> bool:
    return not any(re.search(_HEADING, heading.text) for heading in doc.headings_above(offset))


def sentence_at(doc: Doc, start: int, end: int) -> str:
    if doc.is_suite:  # a question and its answer are one statement
        first, last = doc.section_at(start)
        return doc.text[first : doc.text.find("}", end, last) + 1 or last]
    before = re.split(_SENTENCE_END, doc.text[max(start - _REACH, 0) : start])[-1]
    after = re.split(_SENTENCE_END, doc.text[end : end + _REACH], maxsplit=1)[0]
    return " ".join((before + doc.text[start:end] + after).split())


def _follows_note_of_past(mention: Mention) -> bool:
    """The example, or this part of it, is labelled as the old way."""
    assert mention.region
    intro = mention.doc.text[max(mention.region.start - 80, 0) : mention.start + len(mention.text + mention.tail)]
    labels = re.findall(r"(?im)(?:^|#|//)[\W_]*(before|old|previously|after|new|now)\b[^\n\w]*(?:\(.*\))?\W*$", intro)
    return bool(labels) and labels[-1].lower() in ("before", "old", "previously")


@lru_cache(maxsize=256)
def defines_itself(doc: Doc, name: str) -> bool:
    """An example in the doc makes its own function, class or variable of this name."""
    keyword = r"\b(?:def|function\*?|func|fn|fun|class|const|let|var|val|struct|interface|as|for)\s+(?:mut\s+)?$"
    for mention in doc.mentions(name):
        if mention.in_example and not in_config(mention):
            opens_line = re.fullmatch(r"(>>> )?\s*(\$|(final )?[A-Z]\w*(<.*>|\[\])? )?", mention.lead)
            is_assigned = opens_line and re.match(r" :?= |\(\) \{", mention.tail)
            if is_assigned or re.search(keyword, mention.lead):
                return True
    return False


def is_for_contributors(mention: Mention) -> bool:
    """The passage speaks of this repository's own files, and not of the reader's project."""
    places = [mention.doc.path, *(heading.text for heading in mention.doc.headings_above(mention.start))]
    topics = r"contribut|develop(ment|ing|er)|hacking|maintain|releas|architecture|agents\.md|claude|gemini\.md"
    topics += r"|copilot-instr|\.cursor|\.agents|(project|repo|repository) (structure|layout)|from source"
    return any(re.search(topics, place.lower()) for place in places)
