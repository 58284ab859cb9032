"""A question that the code suggests, before the best are picked."""

import re
from typing import NamedTuple

from docs_bench.generate.survey import Name
from docs_check.words import parts_of

_SECRET_PARTS = frozenset(
    "secret secrets password passwd passphrase pass pwd pin token key apikey credential credentials salt"
    " auth bearer dsn webhook signature".split()
)
_SECRET_SHAPE = re.compile(r"://[^/\s]*@|(?=[A-Za-z]*\d)[A-Za-z0-9]{20}|PRIVATE KEY|\b(sk|ghp|xox\w|glpat)[-_]\w")
_NUMBER = re.compile(r"(-?\d[\d_]*\.\d*[1-9])|(-?[1-9][\d_]*)(?:\.0)?")
_PLAIN_STRING = re.compile(r"[\w./~][\w./:-]{1,38}\w")
_SAID_BY_CHANCE = re.compile(r"(?i)-?[12]|[a-z]{1,5}|default|undefined|nullptr")


class Lead(NamedTuple):
    kind: str
    subject: str  # the name that it is about, after its owner; with the kind, it makes the id
    question: str
    answer: str
    truth: str  # a sentence without its end, which says where
    path: str
    appeal: float  # among those of its kind


def looks_secret(text: str) -> bool:
    return _SECRET_SHAPE.search(text) is not None


def names_secret(text: str) -> bool:
    return not _SECRET_PARTS.isdisjoint(parts_of(text))


def askable_value(name: Name, value: str | None, source: str) -> str | None:
    """The value, if there is one way to write it, it cannot be guessed, and it is no secret."""
    if value is None or names_secret(name.word) or looks_secret(value):
        return None
    if number := _NUMBER.fullmatch(value):
        value = (number[1] or number[2]).replace("_", "")
    elif not (_PLAIN_STRING.fullmatch(value) and re.search(rf"""["'`]{re.escape(value)}["'`]""", source)):
        return None
    is_in_name = set(parts_of(value)) <= set(parts_of(name.word))
    return None if _SAID_BY_CHANCE.fullmatch(value) or is_in_name else value
