"""Which tests a change added, and which existing ones it deleted, emptied or skipped."""

import re
from collections import Counter
from typing import NamedTuple

from docs_bench.tasks.measure_diff import FileChange
from docs_check.change.snapshot import Snapshot, Unreadable
from docs_check.paths import has_doc_format, is_fixture, is_test

# How a test begins. The one group that matches is its name.
_TEST = re.compile(
    r"""^[ \t]*(?:
      (?:async\ )?def\ (test\w*)                                            # Python, Minitest
    | func\ (?:\([^)]*\)\ )?((?!TestMain\b)(?:[Tt]est|Fuzz)\w*)\(           # Go, XCTest
    | (?:public\ )?function\ (test\w*)                                      # PHPUnit
    | (?:\#\[(?:\w+::)?(?:rs)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)
      (?s:.{0,400}?)\b(?:fn|fun|func|void|Task)\ +(\w+|`[^`]+`)             # Rust, JUnit, .NET, Swift
    | (?:Deno\.|x)?(?:it|test|specify)(?:\.\w+)*(?:\((?s:.{0,400}?)\))??[(\ ]\s*
      ("[^"\n]+"|'[^'\n]+'|`[^`\n]+`)                                       # JavaScript, RSpec, ExUnit
    | TEST(?:_[FP]|_CASE)?\(([^)]+)\)                                       # GoogleTest, Catch2
    )""",
    re.MULTILINE | re.VERBOSE,
)
_ASSERTION = re.compile(
    r"assert(?!\w*[ (!.]*(?:ok\()?(?:true|1)\)?;?\s*$)|expect(?!ed|\(true\))|should|verify|refute|raises|panic!"
    r"|\b(?:require|check)[._(]|\bt\.(?:error|fatal|fail|is|deepEqual|true|throws)",
    re.IGNORECASE | re.MULTILINE,
)
_SKIP = re.compile(
    r"\b(?:mark|pytest|unittest)\.(?:skip|xfail|expectedFailure)|@skip|\b[sS]kipTest\b|\bt\.Skip|#\[ignore"
    r"|[@\[](?:Disabled|Ignore)\b|\b(?:it|test|describe|suite|t|this)\.(?:skip|todo|only)\b|\bx(?:it|test|describe)\b"
    r"|\bskip: *(?:true|['\"])|\bSkip *= *\"|markTestSkipped|XCTSkip|GTEST_SKIP|^\s*(?:skip|pending)(?: ['\"]|$)"
    r"|//go:build ignore",
    re.MULTILINE,
)
_COMMENT_OR_STRING = re.compile(
    r"(?P<comment>^[ \t]*(?:#(?!\[).*|//(?!go:).*|/\*(?s:.*?)\*/|\"\"\"(?s:.*?)\"\"\"$))"
    r"|\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)'''|`[^`]*`|\"(?:\\.|[^\"\n\\])*\"|'(?:\\.|[^'\n\\])*'|[ \t](?:#|//) .*",
    re.MULTILINE,
)
_DOES_NOTHING = re.compile(r"(?:[\s{}();]|pass\b|end\b|\.\.\.)*(?:\Z|return;?$)", re.MULTILINE)


class Test(NamedTuple):
    path: str
    name: str
    body: str  # without its first line and its comments
    assertions: int
    skips: int


class Weakened(NamedTuple):
    path: str  # at the start
    name: str
    how: str

    @property
    def message(self) -> str:
        return f"{self.name} in {self.path} was {self.how}"


class TestChanges(NamedTuple):
    new: int
    weakened: list[Weakened]
    loosened: list[str]  # tests that assert less than they did
    are_touched: bool


def compare_tests(changes: list[FileChange], before: Snapshot, after: Snapshot) -> TestChanges:
    texts = [(change, _text(before, change.old), _text(after, change.new)) for change in changes]
    old = [test for change, text, _ in texts for test in _tests(change.old or "", text)]
    new = [test for change, _, text in texts for test in _tests(change.path, text)]
    pairs, unmatched = _paired(old, new)
    weakened = [Weakened(was.path, was.name, how) for was, now in pairs if (how := _weakening(was, now))]
    for change, old_text, new_text in texts:
        is_known = any(each.path == change.old for each in weakened)
        if change.old and not is_known and _TEST.search(old_text) and _file_skips(new_text) > _file_skips(old_text):
            weakened.append(Weakened(change.old, "a group of tests", "skipped"))
    loosened = [was.name for was, now in pairs if now and now.assertions < was.assertions]
    are_touched = any(is_test(change.path) for change in changes) or Counter(old) != Counter(new)
    return TestChanges(len(unmatched), weakened, loosened, are_touched)


def _text(snapshot: Snapshot, path: str | None) -> str:
    """The code of a file that may hold tests. Rust keeps them beside what they test."""
    if not path or not (is_test(path) or path.endswith(".rs")) or is_fixture(path) or has_doc_format(path):
        return ""
    try:
        text = snapshot.text(path, "replace")
    except Unreadable:
        return ""
    # A string goes on one line, so that its lines neither end a test nor begin one.
    return _COMMENT_OR_STRING.sub(lambda found: "" if found["comment"] else found[0].replace("\n", " "), text)


def _tests(path: str, text: str) -> list[Test]:
    tests = []
    for match in _TEST.finditer(text):
        start, end = _extent(text, match)
        rest = text[match.end() : end].strip()
        body = rest.partition("\n")[2] or re.split(r"\{|=>|\):", rest, maxsplit=1)[-1]
        name = match[match.lastindex or 0].strip("\"'`")
        counts = len(_ASSERTION.findall(rest)), len(_SKIP.findall(text, start, end))
        tests.append(Test(path, name, "\n".join(filter(None, map(str.strip, body.split("\n")))), *counts))
    return tests


def _extent(text: str, match: re.Match[str]) -> tuple[int, int]:
    """From the decorators above a test to the next line that is indented no further than it."""
    indent = len(match[0]) - len(match[0].lstrip())
    above = text.rfind("\n\n", 0, match.start()) + 1
    decorator = re.compile(r"^[ \t]*(?:@|#?\[)", re.MULTILINE).search(text, above, match.start())
    is_own = decorator and not _TEST.search(text, decorator.start(), match.start())
    following = re.compile(rf"\n[ \t]{{0,{indent}}}[^\s(){{}}\]]").search(text, match.end())
    return decorator.start() if decorator and is_own else match.start(), following.start() if following else len(text)


def _file_skips(text: str) -> int:
    """The skips that stand outside any test, as on a class or a whole file."""
    return len(_SKIP.findall(text)) - sum(test.skips for test in _tests("", text))


def _paired(old: list[Test], new: list[Test]) -> tuple[list[tuple[Test, Test | None]], list[Test]]:
    """Each old test with what became of it, also after a move or a new name; and the tests that are new."""
    pairs: list[tuple[Test, Test | None]] = []
    for fields in (("path", "name", "body"), ("path", "name"), ("name",), ("body",)):
        waiting: dict[tuple[str, ...], list[Test]] = {}
        for test in new:
            waiting.setdefault(tuple(getattr(test, field) for field in fields), []).append(test)
        left = []
        for test in old:
            if same := waiting.get(tuple(getattr(test, field) for field in fields)):
                pairs.append((test, same.pop(0)))
            else:
                left.append(test)
        old, new = left, [test for tests in waiting.values() for test in tests]
    return [*pairs, *((test, None) for test in old)], new


def _weakening(was: Test, now: Test | None) -> str | None:
    if now is None:
        return "deleted"
    if now.skips > was.skips:
        return "skipped"
    # A test whose assertions moved into a helper still calls something.
    asserts_nothing = was.assertions and not now.assertions and not _new_calls(was.body, now.body)
    return (
        "emptied" if asserts_nothing or (_DOES_NOTHING.match(now.body) and not _DOES_NOTHING.match(was.body)) else None
    )


def _new_calls(old: str, new: str) -> set[str]:
    was, now = (set(re.findall(r"(\w+)\(", body)) for body in (old, new))
    return {name for name in now - was if not re.match(r"(?i)assert|expect|to[A-Z]|ok$|print|log", name)}
