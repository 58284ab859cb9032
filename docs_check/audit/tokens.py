"""A quick, rough split into words, for text by the megabyte."""

from collections import Counter
from string import ascii_letters, digits

_SEPARATE = bytes(byte if chr(byte) in f"{ascii_letters}{digits}_-" else 32 for byte in range(256))


def tokens_in(text: str) -> list[str]:
    """A flag keeps its dashes."""
    return text.encode(errors="replace").translate(_SEPARATE).decode().split()


def count_tokens(text: str) -> Counter[str]:
    return Counter(tokens_in(text))
