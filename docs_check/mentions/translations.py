"""A doc and its translations say one thing, so they count as one place."""

import re
from collections.abc import Collection
from functools import cache

_LANGUAGE = (
    r"(?:ar|bn|cs|de|es|fa|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|pl|pt|ru|sv|th|tr|uk|vi|zh|cn)(?:[-_][A-Za-z]{2,4})?"
)
_IN_NAME = rf"(?i)(?<=\w)[._-]{_LANGUAGE}(?=\.\w+$)"
_AS_FOLDER = rf"(?<![^/]){_LANGUAGE}/"


def originals_among(paths: Collection[str]) -> dict[str, str]:
    """For each path that is a translation of another of the paths, that other one."""
    if len(paths) < 2:
        return {}
    guessed = ((path, next((guess for guess in _guesses(path) if guess in paths), None)) for path in paths)
    return {path: original for path, original in guessed if original}


@cache
def _guesses(path: str) -> list[str]:
    """Where the original would lie, if the path is that of a translation."""
    if in_folder := re.search(_AS_FOLDER, path):
        return [path[: in_folder.start()] + each + path[in_folder.end() :] for each in ("en/", "")]
    return [guess for guess in [re.sub(_IN_NAME, "", path)] if guess != path]
