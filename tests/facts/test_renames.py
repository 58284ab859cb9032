import pytest

BODY = "(path):\n    text = open(path).read()\n    data = parse(text)\n    check(data, strict=True)\n    return data\n"
OTHER_BODY = "(path):\n    for each in walk(path):\n        log.info('saw %s', each)\n    sys.exit(2)\n"


def replacements(repo, name, before, after):
    repo.commit({"README.md": f"Use `{name}`.\n", **before}).write(after)
    return [finding.replacement for finding in repo.findings()]


@pytest.mark.parametrize(
    ("name", "old", "new", "replacement"),
    [
        ("load_config", f"def load_config{BODY}", f"def read{BODY.replace('True', 'False')}", "read"),
        ("MAX_RETRIES", "MAX_RETRIES = 3\n", "MAX_ATTEMPTS = 3\n", "MAX_ATTEMPTS"),
        ("USE_TLS", "USE_TLS = True\nrun(USE_TLS)\n", "SECURE = True\nrun(SECURE)\n", "SECURE"),
        ("--my-tools", 'option("tools")\noption("--my-tools")', 'option("tools")\noption("--tools")', "--tools"),
        ("load_config", f"def load_config{BODY}", f"def scan_config{OTHER_BODY}", None),
        ("load_config", f"def load_config{BODY}", f"def _load_config{BODY}", None),
        ("load_config", f"def load_config{BODY}", f"def load_toml{BODY}\ndef load_json{BODY}", None),
        ("load_toml", f"def load_toml{BODY}\ndef load_json{BODY}", f"def load_any{BODY}", None),
        ("load_it", f"def load_it{BODY}", f"def load_it_now{BODY}\ndef load_it_later{OTHER_BODY}", None),
        ("USE_TLS", "USE_TLS = True\n", "SHOW_COLOR = True\n", None),
        ("MAX_RETRIES", "MAX_RETRIES = 3\n", "MAX_WORKERS = 8\n", None),
        ("ENABLE_CACHE", "ENABLE_CACHE = flag()\n", "DISABLE_CACHE = flag()\n", None),
        ("IS_SAFE", "IS_SAFE = flag()\n", "IS_UNSAFE = flag()\n", None),
        ("WAIT_SECS", "WAIT_SECS = 5\nnap(WAIT_SECS)\n", "WAIT_MS = 5000\nnap(WAIT_MS)\n", None),
        ("--verbose", 'p.add_argument("--verbose", action="count")', 'p.add_argument("--jobs", action="count")', None),
        ("--color", 'p.add_argument("--color")', 'p.add_argument("--no-color")', None),
        ("A_SIZE", "A_SIZE = 10\nB_SIZE = 20\n", "B_SIZE = 10\nC_SIZE = 20\n", None),
    ],
)
def test_a_replacement_is_given_only_where_it_is_certain(repo, name, old, new, replacement):
    assert replacements(repo, name, {"app.py": old}, {"app.py": new}) == [replacement]


def test_a_rename_is_followed_into_another_file(repo):
    before = {"app.py": f"def load_config{BODY}\ndef main{OTHER_BODY}", "files.py": "import os\n"}
    after = {"app.py": f"def main{OTHER_BODY}", "files.py": f"import os\n\ndef read_config{BODY}"}
    assert replacements(repo, "load_config", before, after) == ["read_config"]


LICENCE = "# Copyright the authors\n# All rights reserved\n# Use it freely\n# No warranty\n"


@pytest.mark.parametrize(
    ("old", "new", "replacement"),
    [
        (BODY, {"src/b.py": BODY}, "src/b.py"),
        (BODY, {"src/b.py": BODY, "src/c.py": BODY}, None),
        (f"{LICENCE}x = 1\n", {"src/b.py": f"{LICENCE}y = 2\n"}, None),
    ],
)
def test_a_file_has_a_new_path_only_where_it_is_certain(repo, old, new, replacement):
    assert replacements(repo, "src/a.py", {"src/a.py": old}, {"src/a.py": None, **new}) == [replacement]


def test_a_folder_does_not_follow_one_of_its_many_files(repo):
    before = {f"src/old/{name}.py": f"{name} = 1\n" for name in "abc"}
    assert replacements(repo, "src/old/", before, {**dict.fromkeys(before), "src/new/a.py": "a = 1\n"}) == [None]
