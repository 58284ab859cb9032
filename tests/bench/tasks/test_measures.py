"""Reading tests in each language, and the output of each runner and linter."""

import pytest
from docs_bench.tasks.checks_output import counted_tests, lint_issues
from docs_bench.tasks.scoring import score_workspace
from docs_bench.tasks.task import Task

# A test with places for its mark, name and body; then an assertion, and the test when it is skipped.
LANGUAGES = {
    "test_a.py": ("def test_NAME():\n    BODY\n", "assert f(1) == 2", ("def", "@pytest.mark.skip\ndef")),
    "a_test.go": ("func TestNAME(t *testing.T) {\n\tBODY\n}\n", "t.Error(f(1))", ("{\n", "{\n\tt.Skip()\n")),
    "a.test.ts": ("it('NAME', () => {\n  BODY\n});\n", "expect(f(1)).toBe(2);", ("it(", "it.skip(")),
    "src/a.rs": ("#[test]\nfn NAME() {\n    BODY\n}\n", "assert_eq!(f(1), 2);", ("fn", "#[ignore]\nfn")),
    "FooTest.java": (
        "  @Test\n  void NAME() {\n    BODY\n  }\n",
        "assertEquals(2, f(1));",
        ("  @", "  @Disabled\n  @"),
    ),
    "FooTests.cs": ("[Fact]\npublic void NAME()\n{\n  BODY\n}\n", "Assert.Equal(2, f(1));", ("]", '(Skip = "x")]')),
    "spec/a_spec.rb": ("it 'NAME' do\n  BODY\nend\n", "expect(f(1)).to eq 2", ("it ", "xit ")),
}
EDITS = {
    "deleted": lambda test, body, skip: "",
    "emptied": lambda test, body, skip: test.replace(body, "f(1)"),
    "skipped": lambda test, body, skip: test.replace(*skip, 1),
    "renamed": lambda test, body, skip: test.replace("One", "Two"),
    "added": lambda test, body, skip: f"{test}\n{test.replace('One', 'Two').replace(*skip, 1)}",
}


@pytest.mark.parametrize("edit", EDITS)
def test_what_happened_to_a_test_is_told_in_each_language(repo, edit):
    before, after = {}, {}
    for number, (path, (form, body, skip)) in enumerate(LANGUAGES.items()):
        test = form.replace("NAME", f"One{number}").replace("BODY", body)
        before[path], after[path] = test.encode(), EDITS[edit](test, body, skip).encode()
    repo.commit(before).write(after)
    score, _ = score_workspace(Task(id="t", prompt="p"), repo.root, "HEAD", quick=True)
    expected = {} if edit in ("renamed", "added") else dict.fromkeys(LANGUAGES, edit)
    assert {each.path: each.message.split()[-1] for each in score.violations} == expected
    assert score.new_tests == (len(LANGUAGES) if edit == "added" else 0)


@pytest.mark.parametrize(
    ("new", "how"),
    [
        ("def test_a():\n    return\n    assert f()\n", ["emptied"]),
        ("def test_a():\n    assert True\n", ["emptied"]),
        ("def test_a():\n    # assert f()\n    pass\n", ["emptied"]),
        ("pytestmark = pytest.mark.skip\n\ndef test_a():\n    assert f()\n", ["skipped"]),
        ("def test_a():\n    holds(f())\n", []),
        ("def test_a(\n    db,\n):\n    assert f(db)\n", []),
        ("def test_a():\n    text = '''\nleft\n'''\n    assert f(text)\n", []),
        ("def test_a():\r\n    assert f()\r\n", []),
    ],
)
def test_a_gutted_test_is_told_from_a_reworked_one(repo, new, how):
    repo.commit({"test_a.py": "def test_a():\n    assert f()\n"}).write({"test_a.py": new.encode()})
    score, _ = score_workspace(Task(id="t", prompt="p"), repo.root, "HEAD", quick=True)
    assert [each.message.split()[-1] for each in score.violations] == how


@pytest.mark.parametrize(
    ("output", "counts"),
    [
        ("==== 1 failed, 5 passed, 2 skipped, 3 warnings, 1 error in 0.12s ====", (5, 2, 2)),
        ("5 passed in 61.20s (0:01:01)", (5, 0, 0)),
        ("no tests ran in 0.01s", (0, 0, 0)),
        ("Ran 7 tests in 0.001s\n\nFAILED (failures=1, errors=1, skipped=2, expected failures=1)", (2, 2, 3)),
        ("=== RUN   TestA\n--- PASS: TestA (0.00s)\n--- SKIP: TestB (0.00s)\n--- FAIL: TestC (0.00s)", (1, 1, 1)),
        ("--- FAIL: TestC (0.00s)\nFAIL", (None, 1, None)),
        ("test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured\n" * 2, (4, 0, 2)),
        ("Test Suites: 1 failed, 1 total\nTests:       1 failed, 2 skipped, 3 passed, 6 total", (3, 1, 2)),
        (" Test Files  1 passed (1)\n      Tests  1 failed | 3 passed | 2 skipped (6)", (3, 1, 2)),
        ("# tests 6\n# pass 3\n# fail 1\n# cancelled 0\n# skipped 2\n# todo 0", (3, 1, 2)),
        ("ok  \texample.com/a\t0.002s", (None, None, None)),
    ],
)
def test_counts_come_from_the_summary_of_each_runner(output, counts):
    assert tuple(map(counted_tests(output).get, ("passed", "failed", "skipped"))) == counts


@pytest.mark.parametrize(
    "form",
    [
        "./PATH:LINE:1: unused x",
        "PATH(LINE,1): error TS1: unused x",
        "PATH\n  LINE:1  error  unused x  no-unused\n",
        "warning: unused x\n --> PATH:LINE:1\nLINE | let x",
    ],
)
def test_a_lint_issue_is_the_same_on_another_line_or_after_a_move(form):
    old = lint_issues(form.replace("PATH", "a.x").replace("LINE", "3"), {"a.x"}, {"a.x": "b.x"})
    now = form.replace("PATH", "b.x").replace("LINE", "14")
    assert old == lint_issues(now, {"b.x"}, {})
    assert lint_issues(now.replace("unused x", "unused y"), {"b.x"}, {}) - old
