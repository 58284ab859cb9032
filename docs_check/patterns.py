"""Gitignore-style patterns, as people type them."""

import re

from pathspec import GitIgnoreSpec


def spec_of(*patterns: str) -> GitIgnoreSpec | None:
    """None if one of them is malformed."""
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error):
        return None
