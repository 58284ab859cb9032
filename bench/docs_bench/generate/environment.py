"""Questions on the environment variables that the code reads."""

import re
from collections import Counter
from collections.abc import Iterator

from docs_bench.generate.lead import Lead, askable_value
from docs_bench.generate.survey import Name, Survey

_READ = r"""(?i:(?:getenv|lookupenv|environ\.get|env::var(?:_os)?|env\.fetch)\(|env(?:iron)?(?:\[|\.))\s*["']?"""
_FALLBACK = r"""["']?\s*(?:,|[)\]]?\s*(?:\?\?|\|\||or\b))\s*(?:["']([^"']*)["']|([\d.]+))\s*(?:[),;]|$)"""


def variables(survey: Survey) -> Iterator[Lead]:
    for path, names in survey.names_by_path.items():
        # Other tools' variables count too: a function that also reads one has no single answer.
        reads = [(name, _function_around(name, names)) for name in names if _is_read(name)]
        counts = Counter(function for _, function in {(name.word, function) for name, function in reads})
        for name, function in reads:
            if name.kind != "variable":
                continue
            word, appeal = name.word, 1 + survey.reach[name.word]
            fallback = re.search(word + _FALLBACK, name.line)
            if fallback and (value := askable_value(name, fallback[1] or fallback[2], name.line)):
                question = f"Which value is used when the environment variable `{word}` is not set?"
                truth = f"`{word}` falls back to `{value}`, set"
                yield Lead("variable", f"default {word}", question, value, truth, path, appeal)
            elif function and counts[function] == 1:
                question = f"Which environment variable does `{function}` in {path} read?"
                yield Lead("variable", word, question, word, f"`{function}` reads `{word}`", path, appeal)


def _is_read(name: Name) -> bool:
    is_candidate = name.occurrence.role in ("string", "member") and name.word.isupper()
    return is_candidate and re.search(rf"""{_READ}{name.word}\b(?!["'\]]*\s*=[^=])""", name.line) is not None


def _function_around(read: Name, names: list[Name]) -> str | None:
    """The last function that starts above it, unless the indentation shows that it has ended."""
    above = [
        name
        for name in names
        if name.occurrence.role in ("function", "method") and name.occurrence.line < read.occurrence.line
    ]
    if not above or above[-1].word.startswith("_") or above[-1].word in ("main", "init"):
        return None
    function = above[-1]
    body = read.lines[function.occurrence.line : read.occurrence.line]
    is_inside = all(_indent(line) > _indent(function.line) for line in body if re.match(r"\s*[\w}@]", line))
    return function.word if is_inside else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
