"""What a report is made of. All of it is plain text, which each layout escapes in its own way."""

from typing import NamedTuple


class Lead(NamedTuple):
    text: str


class Lines(NamedTuple):
    lines: list[str]
    title: str = ""


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


Block = Lead | Lines | Table


def one_line(text: str) -> str:
    """No line break or terminal code survives."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in " ".join(text.split()))
