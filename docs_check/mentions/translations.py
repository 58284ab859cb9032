"""A doc and its translations say one thing, so they count as one place."""

import re
from collections.abc import Collection

_LANGUAGE = (
    r"(?:ar|bn|cs|de|es|fa|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|pl|pt|ru|sv|th|tr|uk|vi|zh|cn)(?:[-_][A-Za-z]{2,4})?"
)
_IN_NAME = rf"(?i)(?<=\w)[._-]{_LANGUAGE}(?=\.\w+$)"
_AS_FOLDER = rf"(?<![^/]){_LANGUAGE}/"


def originals_among(paths: Collection[str]) -> dict[str, str]:
    """For each path that is a translation of another of the paths, that other one."""
    if len(paths) < 2:
        return {}
    originals = {}
    for path in paths:
        guesses = (re.sub(_IN_NAME, "", path), *(re.sub(_AS_FOLDER, each, path, count=1) for each in ("en/", "")))
        if original := next((guess for guess in guesses if guess != path and guess in paths), None):
            originals[path] = original
    return originals
