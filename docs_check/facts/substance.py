"""Whether an edit changes what the code does, and not just its comments or its layout."""

import re
from collections import Counter

from docs_check.facts.code import Edit
from docs_check.facts.syntax import SourceFile
from docs_check.words import words_in


def changes_substance(edit: Edit) -> bool:
    return _code_tokens(edit.old, edit.removed_lines) != _code_tokens(edit.new, edit.added_lines)


def _code_tokens(source: SourceFile, lines: dict[int, str]) -> Counter[str]:
    """The tokens of the lines, without comments and what a formatter adds or drops."""
    roles: dict[int, set[str]] = {}
    for each in source.occurrences(words_in("\n".join(lines.values())), lines):
        roles.setdefault(each.line, set()).add(each.role)
    tokens: Counter[str] = Counter()
    for number, line in lines.items():
        found = roles.get(number, set())
        if "comment" in found or not found:
            is_all_comment = found == {"comment"} and not re.search(r"[^\w\s#/*].*\s(#|//) ", line)
            line = "" if is_all_comment else re.split(r"(?:^|\s)(?:#|//|/\*|\*/|\*$)", line)[0]
        tokens.update(re.findall(r"""\w+|[^\w\s,;()'"\\]""", line))
    return tokens
