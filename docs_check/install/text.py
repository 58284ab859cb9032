"""Edits a user's text file without changing how it was saved."""

from codecs import BOM_UTF8
from collections.abc import Callable


def edit_text(content: bytes, edit: Callable[[str], str]) -> bytes:
    """`edit` sees no byte-order mark, and LF in place of a CRLF file's line ends. Both are put back."""
    mark = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
    text = content.decode("utf-8-sig")
    newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
    return mark + edit(text.replace(newline, "\n")).replace("\n", newline).encode()
