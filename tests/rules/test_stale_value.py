import json

import pytest


def after_edit(repo, path, code, old, new, doc, doc_path="README.md"):
    """Return each stale value as (reference, replacement)."""
    repo.commit({path: code, doc_path: doc}).write({path: code.replace(old, new)})
    return [(each.reference, each.replacement) for each in repo.findings() if each.rule == "stale-value"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", "POOL_SIZE = 17\n"),
        ("a.py", "def connect(url, pool_size: int = 17):\n    pass\n"),
        ("a.py", '@click.option(\n    "--pool-size",\n    default=17,\n)\ndef main(): ...\n'),
        ("a.py", 'size = int(os.getenv("POOL_SIZE", "17"))\n'),
        ("a.js", "const options = {\n  poolSize: {\n    type: 'number',\n    default: 17,\n  },\n};\n"),
        ("a.go", 'package a\n\nvar size = flag.Int("pool-size", 17, "connections")\n'),
        ("a.rs", "struct Args {\n    #[arg(long, default_value_t = 17)]\n    pool_size: usize,\n}\n"),
        ("defaults.yml", "pool_size: 17\n"),
    ],
)
def test_a_default_is_followed_however_the_code_gives_it(repo, path, code):
    assert after_edit(repo, path, code, "17", "25", "`--pool-size` defaults to 17.") == [("17", "25")]


@pytest.mark.parametrize(
    "doc",
    [
        "`POOL_SIZE` is 17.",
        "By default the pool keeps 17 connections.",
        "The pool holds at most 17 connections.",
        "| Setting | Default |\n|---|---|\n| `pool_size` | `17` |\n| `workers` | 17 |",
        "### pool_size\n\nType: `int`\n\nDefault: `17`\n\n### workers\n\nDefault: `17`",
        "- `pool_size`: how many to keep.\n  (default 17)\n- `workers`: how many to run. (default 17)",
        "```\n  --pool-size N  Connections  [default: 17]\n  --workers N    Processes  [default: 17]\n```",
    ],
)
def test_a_value_counts_where_the_doc_gives_it_as_todays(repo, doc):
    assert after_edit(repo, "a.py", "POOL_SIZE = 17\n", "17", "25", doc) == [("17", "25")]


@pytest.mark.parametrize(
    "doc",
    [
        "```python\nconnect(pool_size=17)\n```",
        "If you set `POOL_SIZE` to 17, it is slower.",
        "The default pool size was changed from 17 to 25.",
        "The pool has been in use for 17 years.",
        "`POOL_SIZE` defaults to 170, or 1.17, or 17.5.",
        "The default port is 17.",
    ],
)
def test_a_number_that_says_something_else_is_left_alone(repo, doc):
    assert after_edit(repo, "a.py", "POOL_SIZE = 17\n", "17", "25", doc) == []


def test_a_boolean_counts_only_as_the_default(repo):
    doc = "### strict\n\nWhen `true`, it stops.\n\nDefault: `true`\n"
    assert after_edit(repo, "a.js", "const o = {\n  strict: true,\n};\n", "true", "false", doc) == [("true", "false")]


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "doc", "expected"),
    [
        ("pyproject.toml", 'requires-python = ">=3.9"\n', "3.9", "3.11", "Requires Python 3.9+.", ("3.9", "3.11")),
        ("package.json", '{"engines": {\n"node": ">=18.0.0"\n}}', "18", "20", "Node.js 18 or later", ("18", "20")),
        ("go.mod", "module a\n\ngo 1.21\n", "1.21", "1.23", "You need Go 1.21.", ("1.21", "1.23")),
        ("Cargo.toml", 'rust-version = "1.70.0"\n', "70", "75", "The minimum Rust version is 1.70.", ("1.70", "1.75")),
        ("pom.xml", "<maven.compiler.release>11</a>\n", "11", "17", "Requires Java 11.", ("11", "17")),
        ("pyproject.toml", 'dependencies = ["httpx>=0.23"]\n', "23", "27", "Needs `httpx>=0.23`.", ("0.23", "0.27")),
    ],
)
def test_a_minimum_version_is_followed(repo, path, code, old, new, doc, expected):
    assert after_edit(repo, path, code, old, new, doc) == [expected]


@pytest.mark.parametrize(
    "doc",
    ["On Python 3.9+ you can write `list[str]`.", "It needs Flask 3.9 and Python.", "Python 3.9+ has `zoneinfo`."],
)
def test_a_version_that_is_no_requirement_of_ours_is_left_alone(repo, doc):
    assert after_edit(repo, "pyproject.toml", 'requires-python = ">=3.9"\n', "3.9", "3.11", doc) == []


def test_a_file_name_that_the_code_spells_differently_is_stale_anywhere(repo):
    found = after_edit(repo, "a.py", 'path = home / "log.db"\n', "log.db", "logs.db", "Delete `log.db` to start over.")
    assert found == [("log.db", "logs.db")]


QUESTION = {
    "id": "pool_size",
    "question": "How many connections does the pool keep by default?",
    "ground_truth": "17, set in db/pool.py by `make_pool`",
    "expect": ["17"],
}


@pytest.mark.parametrize("indent", [None, 2])
def test_a_ground_truth_with_an_old_value_is_stale(repo, indent):
    suite = json.dumps([QUESTION, {"id": "b", "question": "Which port?", "ground_truth": "17"}], indent=indent)
    found = after_edit(repo, "db/pool.py", "SIZE = 17\n", "17", "25", suite, ".docs-check/suites/db.json")
    assert found == [("17", "25"), ("17", "25")]


def test_a_ground_truth_with_an_old_name_or_path_is_stale(repo):
    code = "import os\nimport sys\n\ndef make_pool():\n    return []\n"
    repo.commit({"db/pool.py": code, ".docs-check/suites/db.json": json.dumps([QUESTION])})
    repo.write({"db/pool.py": None, "db/pools.py": code.replace("make_", "open_")})
    assert [each.replacement for each in repo.findings()] == ["db/pools.py", "open_pool"]


def test_a_setting_of_another_owner_is_left_alone(repo):
    doc = "| Option | Default |\n|---|---|\n| `json.indent` | 4 |\n| `xml.indent` | 4 |"
    repo.commit({"xml.py": "def show(text, indent=4): ...\n", "README.md": doc})
    repo.write({"xml.py": "def show(text, indent=2): ...\n"})
    assert [each.line for each in repo.findings()] == [4]


@pytest.mark.parametrize("code", ["if (status === 200) done();\n", "send({ code: check(status, 200) });\n"])
def test_a_number_that_the_code_merely_uses_is_no_default(repo, code):
    assert after_edit(repo, "a.js", code, "200", "0", "By default a status of 200 or more is a success.") == []


@pytest.mark.parametrize(
    ("code", "old", "new", "doc", "expected"),
    [
        ("PORT = 8080\n", "8080", "9090", "It listens on port 8080.", ("8080", "9090")),
        ("TIMEOUT = 30\n", "30", "60", "Requests time out after 30 seconds.", ("30", "60")),
        ("TIMEOUT_MS = 30000\n", "30", "60", "The default timeout is 30 seconds.", ("30 seconds", "60 seconds")),
    ],
)
def test_a_value_is_found_in_everyday_words_and_units(repo, code, old, new, doc, expected):
    assert after_edit(repo, "a.py", code, old, new, doc) == [expected]
