"""Whether a doc gives a replaced value as today's."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from docs_check.facts.values import Revalued
from docs_check.mentions.doc import Doc, Mention
from docs_check.mentions.statement import Statement, statement_at
from docs_check.words import fold, is_code_shaped, parts_of

_SAYS_DEFAULT = r"(?i)default|unless (set|given|specified)|默认|デフォルト"
_SAYS_LIMIT = r"(?i)\b(limit(ed|s)?|at most|at least|up to|max(imum)?|min(imum)?|capped|currently|after|every)\b"
_SAYS_MINIMUM = r"(?i)\b(require[sd]?|requirements?|prerequisites?|needs?|minimum|msrv|at least|supports?|supported)\b"
_OPEN_ENDED = r"(?i:[`*_]*(\.x)?(\+| ?(or|and) (later|newer|higher|above|greater|up)))"
_SUPPOSES = r"(?i)\b(e\.g\.|for example|for instance|such as|if|when|set(ting)?|pass(ing)?|try|say)\b[^.;]*$"
_FILLER = frozenset("default defaults max min num number of the in ms secs seconds value size count limit".split())
_REACH = 1500


def topics_of(change: Revalued) -> set[str]:
    """What a doc must hold, in some spelling, to be speaking of the value."""
    if change.kind == "version":
        return {change.names[0].rpartition("/")[2], *(["nodejs"] if change.names[0] == "Node" else [])}
    stems = {word.removesuffix("s") for name in change.names for word in _topic(name)[:1]}
    spaced = ["time out"] if "timeout" in stems else []
    return {*change.names, *spaced, *stems, *(f"{stem}s" for stem in stems), change.edit.path}


def _topic(name: str) -> list[str]:
    return [part for part in parts_of(name) if part not in _FILLER]


def mentions_of_old(doc: Doc, change: Revalued) -> Iterator[tuple[Mention, str]]:
    """Each place where the old value stands near its topic, with the new value as it would be written there."""
    clues = {fold(topic) for topic in topics_of(change)}
    for old, new in _writings(change).items():
        start = doc.text.find(old)
        while start >= 0:
            end = start + len(old)
            if _stands_whole(doc.text, start, end, change.kind) and _is_near(doc, start, clues):
                region = doc.region_at(start)
                if region is None or region.kind in ("span", "example"):
                    yield Mention(doc, start, end, region), new
            start = doc.text.find(old, end)


def _is_near(doc: Doc, offset: int, clues: set[str]) -> bool:
    around = fold(doc.text[max(offset - _REACH, 0) : offset + 300])
    return any(clue in around for clue in clues)


def _writings(change: Revalued) -> dict[str, str]:
    old, new = change.old, change.new
    if change.kind == "boolean":
        return {old: new, old.title(): new.title()}
    if change.kind == "version":
        olds, news = old.split("."), new.split(".")
        shorter = {".".join(olds[:n]): ".".join(news[:n]) for n in range(1, len(olds)) if not olds[n].strip("0")}
        return {old: new} | {short: value for short, value in shorter.items() if short != value}
    writings = {old: new}
    if change.kind == "number" and old.removesuffix(".0").isdigit() and new.removesuffix(".0").isdigit():
        before, after = int(float(old)), int(float(new))
        writings = {f"{before:{style}}": f"{after:{style}}" for style in ("_", ",", "")} | writings
        if before % 1000 == after % 1000 == 0:  # milliseconds, which a doc gives in seconds
            writings |= {f"{before // 1000}{unit}": f"{after // 1000}{unit}" for unit in ("s", " seconds")}
    return writings


def _stands_whole(text: str, start: int, end: int, kind: str) -> bool:
    before, after = text[max(start - 2, 0) : start], text[end : end + 4]
    if kind in ("string", "boolean"):
        return not re.search(r"(\w|\w[.-])$", before, re.ASCII) and not re.match(r"[./-]?\w", after, re.ASCII)
    if re.search(r"(?:[A-Za-uw-z\d_#]|\wv|\d[.,]|\w-)$", before) or re.match(r"[.,_-]?\d", after):
        return False
    is_list_number = after.startswith((". ", ") ")) and not text[text.rfind("\n", 0, start) + 1 : start].strip()
    return not is_list_number and re.match(r"(?i)(m?s|m|h|d|[kmg]i?b?)?(?![a-z])", after) is not None


def gives_as_current(mention: Mention, new: str, change: Revalued) -> bool:
    statement = statement_at(mention.doc, mention.start, mention.end)
    if change.kind == "version":
        return _gives_as_minimum(mention, statement, change)
    before = statement.sentence.partition(mention.text)[0]
    if change.kind != "boolean" and re.search(rf"(?<![\w.]){re.escape(new)}(?!\.?\w)", statement.sentence):
        return False  # it compares the two
    if _cites_its_file(mention, statement, change):
        return True
    if change.kind == "string" and not mention.region and change.old.isalpha() and mention.lead[-1:] not in "\"'":
        return _follows_default(mention) and _is_about(statement, change, loosely=False)  # or it is just a word
    is_default = _is_given_as_default(mention, statement, change)
    if is_default or change.kind == "boolean" or mention.in_example:
        return is_default and _is_about(
            statement, change, loosely=change.kind == "number" or (change.kind == "string" and change.is_default)
        )
    if re.search(_SUPPOSES, before):
        return False
    if _names_it(statement.sentence, [name for name in change.names if is_code_shaped(name) or "-" in name]):
        return not re.search(r"(\w=|--[\w-]+ )['\"]?$", mention.lead)  # that is somebody setting it
    is_labelled = len(change.old) > 1 and any(
        parts_of(before)[-1:] == _topic(name)[-1:] for name in change.names
    )  # "port 8080"
    is_limit = is_labelled or re.search(_SAYS_LIMIT, before[-40:]) is not None
    return (
        change.kind == "number"
        and change.is_default
        and is_limit
        and _is_about(statement._replace(label="", heading=""), change, loosely=True)
    )


def _cites_its_file(mention: Mention, statement: Statement, change: Revalued) -> bool:
    """It says that the value is in a file that no longer has it, or no longer has it under this name."""
    if change.edit.path not in statement.sentence or mention.in_example:
        return False
    is_gone = not re.search(rf"(?i)(?<![\w.]){re.escape(change.old)}(?!\w)", change.edit.new_text)
    return is_gone or (mention.doc.is_suite and _is_about(statement, change, loosely=True))


def _is_given_as_default(mention: Mention, statement: Statement, change: Revalued) -> bool:
    if re.search(_SAYS_DEFAULT, statement.column):
        return len(statement.sentence.split()) <= 3
    if _follows_default(mention):
        return True
    after = mention.doc.text[mention.end : mention.end + 40]
    if re.match(r"(?i)[\w%]{0,3}[\s*_`\"']*(\w+ )?(by default|\((the )?default\)|is the default)", after):
        return not re.search(r"\w[:=] ?$", mention.lead)
    is_telling = change.is_default and change.kind != "boolean" and not change.old.isalpha()
    says_default = re.search(_SAYS_DEFAULT, f"{statement.sentence} {statement.heading}") is not None
    return is_telling and says_default and not mention.in_example


def _follows_default(mention: Mention) -> bool:
    before = mention.doc.text[max(mention.start - 30, 0) : mention.start]
    if not re.search(r"(?i)default(s| value)?( is| to| of)?[\s:=*_`\"'(\[]*(<\w+>)?$", before):
        return False
    return not (mention.in_example and re.search(r"\w=['\"]?$", before))  # an example's own `default=5`


def _is_about(statement: Statement, change: Revalued, *, loosely: bool) -> bool:
    """It names the setting, or, `loosely`, has every word of the setting's name."""
    text = f"{statement.sentence} {statement.label}"
    owners = re.findall(rf"(\w+)\.{re.escape(change.names[0])}\b", text)
    if owners and not any(fold(owner) in fold(change.edit.path + change.edit.new_text) for owner in owners):
        return False  # `json.indent` is not the `indent` of a file that knows no JSON
    if _names_it(text, change.names):
        return True
    # Under a heading that names it, an entry with a name of its own speaks of something else.
    has_own_name = re.match(r"\W*(<dt|--\w|[-*|] *[*_]*`)", statement.label) is not None
    if not has_own_name and _names_it(statement.heading, change.names):
        return True
    words = {part.removesuffix("s") for part in parts_of(f"{statement.sentence} {statement.label} {statement.heading}")}
    words |= {"".join(pair) for pair in pairwise(parts_of(statement.sentence))}  # "time out"
    topics = [{word.removesuffix("s") for word in _topic(name)} for name in change.names]
    return loosely and any(topic and topic <= words for topic in topics)


def _names_it(text: str, names: Iterable[str]) -> bool:
    words = {fold(word) for word in re.findall(r"[\w-]+", text)}
    return any(fold(name) in words for name in names)


def _gives_as_minimum(mention: Mention, statement: Statement, change: Revalued) -> bool:
    text = mention.doc.text
    name = "|".join(map(re.escape, topics_of(change)))
    before = re.sub(r"\]\([^)]*\)", "", text[max(mention.start - 200, 0) : mention.start])
    # Nothing that could be another product's name or number may stand between the two.
    link = r"(?:\.?js|lang)?(?:[\s`*_\[\]():|,]|>=?|≥|\^|v|versions?|is|of|at least|minimum|supported|\(MSRV\))*$"
    if not re.search(rf"(?i)\b(?:{name}){link}", before) and not re.search(rf"(?i)\b({name})\b", statement.column):
        return False
    if re.search(r"(?i)\b(if|since|as of|starting|before|on|for|in|under|with|using)\s+\S*\s*\S*$", before[-40:]):
        return re.search(r"(?i)\b(works|runs|compatible|tested|built)\b", before[-50:]) is not None
    if re.match(
        rf"{_OPEN_ENDED}? (also )?(supports|has|have|ships|includes|provides|comes|adds|can)\b",
        text[mention.end :][:50],
    ):
        return False  # a fact about that version, and no requirement of ours
    is_open_ended = re.match(_OPEN_ENDED, text[mention.end : mention.end + 20]) or re.search(r"(>=|≥)[\s`]*v?$", before)
    context = f"{statement.sentence} {statement.heading}"
    return bool(is_open_ended or (not mention.in_example and re.search(_SAYS_MINIMUM, context)))
