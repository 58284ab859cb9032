"""Reads what test runners and linters print."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

# The lines in which each runner sums up. A command may print several, as cargo does.
_SUMMARIES = (
    r"^=* ?(?:\d+ [a-z ]+, )*\d+ [a-z ]+ in [\d.]+s.*",  # pytest
    r"^test result: .*",  # cargo
    r"^\s*Tests:? +\d+ (?:passed|failed|skipped|todo).*",  # jest, vitest
    r"^[#ℹ] (?:pass|fail|cancelled|skipped|todo) \d+$",  # node:test
    r"^\s*\d+ (?:passing|failing|pending)\b.*",  # mocha
)
_WORDS = {
    "passed": "passed pass passing xpassed",
    "failed": "failed fail failing error errors cancelled",
    "skipped": "skipped skip ignored todo pending xfailed",
}
_KIND = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_POSITION = re.compile(r":\d+(?::\d+)?|\(\d+,\d+\)|\bline \d+")


def without_colour(output: str) -> str:
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", output).replace("\r\n", "\n")


def counted_tests(output: str) -> dict[str, int]:
    """Tests passed, failed and skipped. A count that the output does not give is left out."""
    counts = _unittest_counts(output)
    counts.update(_KIND[word.lower()] for word in re.findall(r"^--- (PASS|FAIL|SKIP): ", output, re.MULTILINE))
    for line in re.findall("|".join(_SUMMARIES), output, re.MULTILINE):
        for number, word in re.findall(r"(\d+) ([a-z]+)", line) or [line.split()[:0:-1]]:
            if word in _KIND:
                counts[_KIND[word]] += int(number)
    if list(counts) == ["failed"] and "--- FAIL: " in output and "=== RUN" not in output:
        return dict(counts)  # without -v, go names only the tests that fail
    if counts or re.search(r"^=* ?no tests ran in ", output, re.MULTILINE):
        return {kind: counts[kind] for kind in _WORDS}
    return {}


def _unittest_counts(output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for total, details in re.findall(r"^Ran (\d+) tests? in .*\n\n(.*)", output, re.MULTILINE):
        named = Counter({name.strip(): int(number) for name, number in re.findall(r"([a-z ]+)=(\d+)", details)})
        failed = named["failures"] + named["errors"] + named["unexpected successes"]
        skipped = named["skipped"] + named["expected failures"]
        counts.update(passed=max(int(total) - failed - skipped, 0), failed=failed, skipped=skipped)
    return counts


def lint_issues(output: str, paths: Collection[str], moves: Mapping[str, str]) -> Counter[str]:
    """Each issue that names one of the files, under the file's name after `moves` and without its line number."""
    issues: Counter[str] = Counter()
    heading = previous = ""
    lines = [line.strip() for line in output.split("\n")]
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        words = (word.removeprefix("./") for word in re.findall(r"[^\s:()'\"`,]+", line))
        path = next((word for word in (_POSITION.split(line)[0], *words) if word in paths), None)
        if re.match(r"\d+:\d+\s", line) and heading:  # eslint lists issues below their file
            issues[f"{heading}: {' '.join(line.split()[1:])}"] += 1
        elif path == line and re.match(r"\d+:\d+\s", following):
            heading = moves.get(line, line)
        elif path and not re.match(r"\d* *\|", line):  # a line of quoted code is no issue
            issue = f"{path}: {previous}" if line.startswith("-->") else line  # ruff and rustc name the file second
            issues[_POSITION.sub("", issue).replace(path, moves.get(path, path))] += 1
        previous = line
    return issues
