"""Drift in which every name still exists."""

import json

import pytest

CODE = '''
def retry(request):
    """A failed request is never sent again unless the caller asks."""
    return send(request)
'''
CHANGED = '''
def retry(request):
    """A failed request is sent again with a growing delay."""
    return send(request) or send(request)
'''
REPEATS = "# Retries\n\nA failed [request](https://example.com) is\nnever sent again unless the caller asks.\n"


def test_a_phrase_that_left_a_docstring_is_stale_where_a_doc_repeats_it(repo):
    repo.commit({"a.py": CODE, "README.md": REPEATS}).write({"a.py": CHANGED})
    assert [(each.rule, each.line, each.reference) for each in repo.findings()] == [("stale-phrase", 4, "never")]


def test_a_short_help_text_counts_when_the_doc_has_all_of_it(repo):
    code = 'parser.add_argument("--all", help="List only hidden files")\n'
    repo.commit({"a.py": code, "README.md": "```\n--all  List only hidden files\n```"})
    repo.write({"a.py": code.replace("only hidden files", "every file")})
    assert [each.rule for each in repo.findings()] == ["stale-phrase"]


@pytest.mark.parametrize(
    "after",
    [
        {"a.py": CHANGED.replace(" or send(request)", "")},
        {"a.py": CODE.replace("never sent", "never\n    sent") + "x = 1\n"},
        {"a.py": "x = 1\n", "b.py": CODE},
        {"a.py": "def retry(request):\n    return post(request)\n"},
    ],
    ids=["comments alone", "rewrapped", "moved", "deleted whole"],
)
def test_a_phrase_is_left_alone_when_nothing_was_taken_back(repo, after):
    repo.commit({"a.py": CODE, "README.md": REPEATS}).write(after)
    assert repo.findings() == []


COVERING = "# Login\n<!-- docs-check: covers src/auth/ -->\nTokens last an hour.\n\n# Other\nText.\n"
AUTH = "def lifetime(user):\n    # An hour.\n    return hours(user, 1)\n"


@pytest.mark.parametrize(
    ("after", "count"),
    [
        ({"src/auth/a.py": AUTH.replace("1", "2")}, 1),
        ({"src/auth/new.py": "x = 1\n"}, 1),
        ({"src/auth/a.py": AUTH.replace("1", "2"), "README.md": COVERING.replace("Text", "More")}, 1),
        ({"src/auth/a.py": AUTH.replace("1", "2"), "README.md": COVERING.replace("an hour", "longer")}, 0),
        ({"src/auth/a.py": AUTH.replace("# An hour.", '"""One hour."""')}, 0),
        ({"src/auth/a.py": AUTH.replace("(user, 1)", "(\n        user,\n        1,\n    )  # why")}, 0),
        ({"src/other.py": "x = 1\n"}, 0),
    ],
    ids=["edit", "new file", "other section edited", "section edited", "comment", "format", "other code"],
)
def test_a_section_is_raised_when_the_code_that_it_covers_changes_in_substance(repo, after, count):
    repo.commit({"src/auth/a.py": AUTH, "README.md": COVERING}).write(after)
    assert [(each.rule, each.line) for each in repo.findings()] == [("covered-code", 2)] * count


GUIDE = "# Install\n\nUse pip.\n\n# Failures\n\nA request that failed is not tried twice.\n\n# Logs\n\nSee `log_all`.\n"
LOGS = {"logs.py": "def log_all():\n    pass\n"}


@pytest.fixture
def changed(repo):
    return repo.commit({"a.py": CODE, "README.md": GUIDE, **LOGS}).write({"a.py": CHANGED})


def test_review_names_the_likeliest_passage_and_is_no_finding(changed):
    done = changed.run("--review", "--format", "json")
    assert done.returncode == 0
    assert json.loads(done.stdout)["review"] == [
        {"path": "README.md", "line": 5, "end_line": 7, "because": "a.py changed"}
    ]


def test_by_default_a_review_only_rides_along_with_a_nudge(changed):
    assert changed.run("hook", "claude-code", stdin="{}").stdout == ""
    changed.write({"logs.py": "x = 1\n"})
    assert "Also check that these still hold: README.md:5-7" in changed.run("hook", "claude-code", stdin="{}").stdout


def test_a_setting_sends_the_review_after_any_code_change_and_once(changed, monkeypatch):
    monkeypatch.setenv("DOCS_CHECK_REVIEW", "always")
    replies = [changed.run("hook", "claude-code", stdin="{}").stdout for _ in range(3)]
    assert ["README.md:5-7" in reply for reply in replies] == [True, False, False]


def test_a_plain_removal_brings_no_review_along(repo):
    repo.commit({"a.py": CODE + LOGS["logs.py"], "README.md": GUIDE + "\nCall `retry()`.\n"})
    report = repo.write({"a.py": LOGS["logs.py"]}).report()
    assert ([each["reference"] for each in report["findings"]], report["review"]) == (["retry"], [])
