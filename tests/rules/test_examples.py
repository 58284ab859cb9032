"""Examples that no longer run, and names that half survive."""

import pytest


def found(repo, before, after):
    repo.commit(before).write(after)
    return [(each.rule, each.reference, each.replacement) for each in repo.findings()]


def example(code, language="python"):
    return f"```{language}\n{code}\n```\n"


FETCH = "def fetch(url, mode='fast'):\n    return url\n\ndef save(path, mode='w'):\n    return path\n"


def test_a_keyword_that_is_gone_is_stale_although_another_function_has_it(repo):
    before = {"app.py": FETCH, "README.md": example("fetch('a', mode='slow')\nsave('a', mode='a')")}
    repo.commit(before).write({"app.py": FETCH.replace("mode='fast'", "speed='fast'")})
    assert [(each.line, each.reference, each.replacement) for each in repo.findings()] == [(2, "mode", "speed")]


def test_a_keyword_that_is_passed_on_still_works(repo):
    before = {"app.py": FETCH, "README.md": example("fetch('a', mode='slow')")}
    assert found(repo, before, {"app.py": FETCH.replace("mode='fast'", "**options")}) == []


def test_another_librarys_call_is_left_alone(repo):
    before = {"app.py": FETCH, "README.md": example("import other\nother.fetch('a', mode='slow')")}
    assert found(repo, before, {"app.py": FETCH.replace(", mode='fast'", "")}) == []


@pytest.mark.parametrize(
    ("path", "code", "added", "call"),
    [
        ("a.py", "def open_db(url%s):\n    pass\n", ", token", "open_db('a, b')"),
        ("a.py", "class OpenDb:\n    def __init__(self, url%s):\n        pass\n", ", *, token", "OpenDb(url='a')"),
        ("a.ts", "export function openDb(o: Map<A, B>%s) {\n}\n", ", token: string", "openDb({a: 1, b: 2})"),
        ("a.go", "package a\n\nfunc OpenDb(url string%s) {\n}\n", ", token string", 'OpenDb("a")'),
        ("a.rs", "fn open_db(&self, url: &str%s) {\n}\n", ", token: &str", 'db.open_db("a")'),
    ],
)
def test_a_call_that_lacks_a_new_required_argument_is_stale(repo, path, code, added, call):
    repo.commit({path: code % "", "README.md": example(call, "")}).write({path: code % added})
    assert [each.message.partition(" ")[2] for each in repo.findings()] == ["now requires `token`"]


@pytest.mark.parametrize("doc", ["Call `open_db()`.", example("open_db(...)"), example("open_db('a', token='b')")])
def test_a_call_that_shows_nothing_or_enough_is_left_alone(repo, doc):
    before = {"a.py": "def open_db(url, token=None):\n    pass\n", "README.md": doc}
    assert found(repo, before, {"a.py": "def open_db(url, token):\n    pass\n"}) == []


LOADER = "import os\n\n\ndef load(path):\n    return open(path).read()\n"


@pytest.mark.parametrize(
    "line", ["from app.config import load", "from app.config import (\n  load,\n)", "app.config.load()"]
)
def test_an_import_from_a_module_that_lost_the_name_is_stale(repo, line):
    before = {"app/__init__.py": "", "app/config.py": LOADER, "README.md": example(line) + "Then call `load`."}
    after = {"app/config.py": "x = 1\n", "app/files.py": LOADER}
    assert found(repo, before, after) == [("stale-import", "load", None)]
    repo.write({"app/config.py": "from app.files import load\n"})
    assert repo.findings() == []


def test_a_dropped_re_export_is_stale(repo):
    before = {"app/__init__.py": "from .config import load\n", "app/config.py": LOADER}
    found_ = found(repo, {**before, "README.md": example("from app import load")}, {"app/__init__.py": "x = 1\n"})
    assert found_ == [("stale-import", "load", None)]


def test_a_moved_module_is_given_its_new_name(repo):
    before = {"src/app/__init__.py": "", "src/app/config.py": LOADER, "README.md": "Run `python -m app.config`."}
    after = {"src/app/config.py": None, "src/app/settings.py": LOADER}
    assert found(repo, before, after) == [("stale-import", "app.config", "app.settings")]


CLASSES = "class Response:\n    protocol = 11\n\nclass Socket:\n    protocol = 2\n"


@pytest.mark.parametrize(
    ("doc", "count"),
    [
        ("`Response.protocol`", 1),
        (example("r = Response()\nr.protocol"), 1),
        ("## Response\n\n- `.protocol`\n\n## Socket\n\n- `.protocol`", 1),
        ("`Socket.protocol` and `protocol`", 0),
    ],
)
def test_a_member_is_stale_for_the_class_that_lost_it(repo, doc, count):
    after = {"a.py": CLASSES.replace("protocol = 1", "version = 1")}
    assert found(repo, {"a.py": CLASSES, "README.md": doc}, after) == [("stale-name", "protocol", "version")] * count


def test_a_member_that_moves_to_a_base_class_still_works(repo):
    after = {"a.py": "class Base:\n    protocol = 1\n\nclass Response(Base):\n    pass\n"}
    assert found(repo, {"a.py": CLASSES, "README.md": "`Response.protocol`"}, after) == []
